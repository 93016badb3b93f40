// The fast path for a blow: pick targets, type a number or dice, press Enter.

import { subjectArgs } from "../catalogue.js";
import { Refusal } from "../connection.js";
import { button, fill, focus, h, region } from "../dom.js";
import { announce } from "../forms/announce.js";
import { clearRefusal, form, sayOnItsWay } from "../forms/attempt.js";
import { recallAudiences, SEEN_BY, withAudienceUnderName } from "../forms/audience.js";
import { explainFaces, facesField } from "../forms/faces.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { baselineFor, eachField } from "../panels/command.js";
import { openPalette } from "../panels/palette.js";
import { t } from "../words.js";

const CROWD = 6;

/** @param {import("../game.js").Game} game @param {import("../targets.js").Targets} targets */
export function dockView(game, targets) {
  const amount = inputFor(
    ownField("amount", "number", t("Amount"), { required: true, minimum: 1, rolled: true }),
    null,
  );
  const amountBox = amount.element.querySelector("input");
  amountBox?.setAttribute("placeholder", "1d10+2");
  const faces = inputFor(facesField(), null);
  const names = h("p", { class: "dock-names" });
  const [usual, rare] = [h("div", { class: "dock-usual" }), h("div", { class: "fields" })];
  const heal = h("button", {}, icon("heal"), t("Heal"));
  const baseline = baselineFor("damage", []);
  const small = { class: "quiet small" };
  /** The fields that plugins add to a blow. @type {import("../forms/inputs.js").Input[]} */
  let extras = [faces];
  /** @type {Element | null} */
  let cameFrom = null;
  /** Counts the GM's choices of targets, so that a late answer leaves a newer one alone. */
  let picks = 0;
  /** The card of someone who is removed goes before they are missed. @type {Map<string, string>} */
  const lastNames = new Map();

  const dock = form(
    { class: "dock", "aria-label": t("Hit / heal"), hidden: true, repeatable: true },
    (submitter) => give(submitter === heal ? "heal" : "damage"),
    h(
      "div",
      { class: "row dock-head" },
      names,
      h(
        "div",
        { class: "dock-extras" },
        button(t("Whole party"), () => targets.pick(game.party.map(({ id }) => id)), small),
        button(t("Other command…"), () => openPalette(game, targets.ids), small),
      ),
      button(icon("close"), () => targets.pick([]), {
        class: "quiet square",
        "aria-label": t("Close"),
      }),
    ),
    h(
      "div",
      { class: "dock-main" },
      amount.element,
      usual,
      h("div", { class: "row" }, h("button", { class: "harm" }, icon("blow"), t("Hit")), heal),
    ),
    h("details", {}, h("summary", {}, t("More options")), rare),
  );

  /** @param {string} name */
  function read(name) {
    const command = game.catalogue.command(name);
    const taken = new Set(["dice", "each", ...(command?.fields ?? []).map((field) => field.name)]);
    const inputs = extras.filter(({ field, element }) => taken.has(field.name) && !element.hidden);
    const subject = command && subjectArgs(command, targets.ids);
    return { name, args: { ...subject, ...readArgs([amount, ...inputs], baseline) } };
  }

  /** The GM may go on to the next blow before this one has its answer. @param {string} name */
  async function give(name) {
    if (targets.spent) return sayOnItsWay(dock);
    const [{ args }, whom, mine] = [read(name), names.textContent, picks];
    if (name === "damage") audiences.keep();
    targets.spent = true;
    leave(cameFrom instanceof HTMLInputElement ? cameFrom : null);
    try {
      await game.command(name, args);
      if (mine === picks) targets.pick([]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (mine !== picks || dock.hidden) {
        const blow = { names: whom, amount: args.amount, reason: error.message };
        return announce(t("Not done to {names} ({amount}): {reason}", blow));
      }
      targets.spent = false;
      // Unless the next blow is being typed, the GM will want to correct this one.
      if (!(document.activeElement instanceof HTMLInputElement && document.activeElement.value)) {
        focus(amountBox);
      }
      throw error;
    }
  }

  const drawExtras = region(rare, (/** @type {Field[]} */ fields) => {
    const known = new Map(extras.map((input) => [input.field.name, input]));
    extras = fields.map(
      (field) => known.get(field.name) ?? inputFor(field, baseline(field), { brisk: true }),
    );
    const isUsual = (/** @type {Field} */ field) =>
      field.required ||
      field.name === "hits" ||
      (["choice", "switch"].includes(field.kind) && field.name !== SEEN_BY);
    fill(
      usual,
      extras.filter(({ field }) => isUsual(field)).map(({ element }) => element),
    );
    return extras.filter(({ field }) => !isUsual(field)).map(({ element }) => element);
  });

  function draw() {
    const { catalogue } = game;
    const cards = targets.ids.flatMap((id) => game.cards.get(id) ?? []);
    for (const { id, name } of cards) lastNames.set(id, name);
    const added = catalogue
      .command("damage")
      ?.fields.filter((field) => field.plugin !== "core" || !field.required);
    drawExtras([...withAudienceUnderName(added ?? []), eachField(), facesField()]);
    for (const { field, element } of extras) {
      const concerned = cards.some((card) => catalogue.concerns(field.plugin, card));
      element.hidden = field.name === "each" ? cards.length < 2 : !field.required && !concerned;
    }
    // All of them, since their cards may be out of sight.
    names.textContent = cards.map((card) => card.name).join(", ");
    names.classList.toggle("crowd", cards.length > CROWD);
    dock.hidden = !cards.length;
  }

  /** The next blow starts plain: what is left over from the last one would go unnoticed. */
  function reset() {
    for (const { field, write } of [amount, ...extras]) write(baseline(field));
    audiences.reset();
  }

  /** A box that is hidden, or whose blow has gone, would swallow the next keys. */
  function leave(/** @type {Element | null} */ next) {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && dock.contains(focused)) focused.blur();
    if (document.activeElement === document.body) focus(next);
  }

  function follow() {
    picks++;
    if (dock.querySelector(".refusal")) clearRefusal();
    if (targets.spent || !targets.ids.length) reset();
    if (!targets.ids.length) return leave(cameFrom);
    if (!dock.contains(document.activeElement)) cameFrom = document.activeElement;
    focus(amountBox);
    listRolls();
  }

  /** Someone else removed or killed a target. @param {Event} event */
  function lose(event) {
    /** @type {string[]} */
    const ids = /** @type {CustomEvent} */ (event).detail;
    const lost = ids.map((id) => lastNames.get(id)).join(", ");
    if (!targets.spent) announce(t("No longer a target: {names}.", { names: lost }));
    if (targets.ids.length) return;
    reset();
    leave(null);
  }

  const audiences = recallAudiences(game, "damage", dock, () => extras);
  const listRolls = explainFaces(game, dock, faces.element, () => read("damage"));
  game.watch(draw);
  // Targets serve one command. If they outlived it, the next click would add to them unnoticed.
  game.on("command", () => !targets.spent && targets.ids.length > 0 && targets.pick([]));
  targets.addEventListener("change", draw);
  targets.addEventListener("pick", follow);
  targets.addEventListener("lose", lose);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !dock.hidden && !document.querySelector("dialog[open]"))
      targets.pick([]);
  });
  return dock;
}
