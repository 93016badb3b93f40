// The fast path for a blow: pick targets, type a number or dice, press Enter.

import { subjectArgs, titleOf } from "../catalogue.js";
import { button, fill, focus, h, region } from "../dom.js";
import { clearRefusal, form } from "../forms/attempt.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { baselineFor, eachField, facesField } from "../panels/command.js";
import { openPalette } from "../panels/palette.js";
import { t } from "../words.js";

const NAMES_SHOWN = 6;

/** @param {import("../game.js").Game} game @param {import("../targets.js").Targets} targets */
export function dockView(game, targets) {
  const amount = inputFor(
    ownField("amount", "number", t("Amount"), { required: true, minimum: 1, rolled: true }),
    null,
  );
  amount.element.querySelector("input")?.setAttribute("placeholder", "1d10+2");
  const names = h("p", { class: "dock-names" });
  const [usual, rare] = [h("div", { class: "dock-usual" }), h("div", { class: "fields" })];
  const heal = h("button", {}, icon("heal"), titleOf("heal"));
  const baseline = baselineFor("damage", []);
  const small = { class: "quiet small" };
  /** The fields that plugins add to a blow. @type {import("../forms/inputs.js").Input[]} */
  let extras = [];
  /** @type {Element | null} */
  let cameFrom = null;

  const dock = form(
    { class: "dock", "aria-label": t("Hit / heal"), hidden: true },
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
      h(
        "div",
        { class: "row" },
        h("button", { class: "harm" }, icon("blow"), titleOf("damage")),
        heal,
      ),
    ),
    h("details", {}, h("summary", {}, t("More options")), rare),
  );

  /** @param {string} name */
  async function give(name) {
    const command = game.catalogue.command(name);
    if (!command) return;
    const taken = new Set(["dice", "each", ...command.fields.map((field) => field.name)]);
    const inputs = extras.filter(({ field, element }) => taken.has(field.name) && !element.hidden);
    await game.command(name, {
      ...subjectArgs(command, targets.ids),
      ...readArgs([amount, ...inputs], baseline),
    });
    targets.pick([]);
  }

  const drawExtras = region(rare, (/** @type {Field[]} */ fields) => {
    const known = new Map(extras.map((input) => [input.field.name, input]));
    extras = fields.map(
      (field) => known.get(field.name) ?? inputFor(field, baseline(field), { brisk: true }),
    );
    const isUsual = (/** @type {Field} */ field) =>
      field.required || ["choice", "switch"].includes(field.kind);
    fill(
      usual,
      extras.filter(({ field }) => isUsual(field)).map(({ element }) => element),
    );
    return extras.filter(({ field }) => !isUsual(field)).map(({ element }) => element);
  });

  function draw() {
    const { catalogue } = game;
    const cards = targets.ids.flatMap((id) => game.cards.get(id) ?? []);
    const added = catalogue.command("damage")?.fields.filter((field) => field.plugin !== "core");
    drawExtras([...(added ?? []), eachField(), facesField()]);
    for (const { field, element } of extras) {
      const concerned = cards.some((card) => catalogue.concerns(field.plugin, card));
      element.hidden = field.name === "each" ? cards.length < 2 : !field.required && !concerned;
    }
    const others = cards.length - NAMES_SHOWN;
    const shown = cards.slice(0, NAMES_SHOWN).map((card) => card.name);
    names.textContent = shown.join(", ") + (others > 0 ? ` +${others}` : "");
    dock.hidden = !cards.length;
  }

  function follow() {
    clearRefusal();
    if (targets.ids.length) {
      if (!dock.contains(document.activeElement)) cameFrom = document.activeElement;
      focus(amount.element.querySelector("input"));
    } else {
      // The next blow starts plain: a type left over from the last one would go unnoticed.
      for (const { field, write } of [amount, ...extras]) write(baseline(field));
      // A hidden box keeps the focus until the next frame, and would swallow the next key.
      const focused = document.activeElement;
      if (focused instanceof HTMLElement && dock.contains(focused)) focused.blur();
      focus(cameFrom);
    }
  }

  game.watch(draw);
  targets.addEventListener("change", draw);
  targets.addEventListener("pick", follow);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !dock.hidden && !document.querySelector("dialog[open]"))
      targets.pick([]);
  });
  return dock;
}
