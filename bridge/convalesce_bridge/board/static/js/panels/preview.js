// What was read from a spreadsheet or from stat blocks, to correct before anyone is added.

import { Refusal } from "../connection.js";
import { button, fill, h, region } from "../dom.js";
import { attemptAgain, form } from "../forms/attempt.js";
import { openDialog } from "../forms/dialog.js";
import { counterName } from "../house/counter.js";
import { icon } from "../icons.js";
import { stateView } from "../views/card.js";
import { t } from "../words.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {(place: number, change: Args) => void} Correct
 */

const MOST_OF_A_KIND = 999;

/** @param {Game} game @param {Args} request @param {Preview} first */
export function openPreview(game, request, first) {
  /** By each draft's place. @type {Record<number, Args>} */
  const corrections = {};
  /** The headings that become counters. @type {Set<string>} */
  const kept = new Set();
  let [shown, asked] = [first, 0];

  const review = () => ({ corrections, entries: countersFor(game, kept) });
  const [cards, notes] = [h("div", { class: "drafts" }), h("div", { class: "hint" })];
  const submit = h("button", { class: "primary" });

  async function refresh() {
    const mine = ++asked;
    const { preview } = await game.import({ ...request, review: review() });
    if (preview && mine === asked) draw((shown = preview));
  }

  /** @type {Correct} */
  function correct(place, change) {
    const earlier = corrections[place] ?? {};
    corrections[place] = { ...earlier, ...change, cells: { ...earlier.cells, ...change.cells } };
    attemptAgain(cards, refresh);
  }

  /** Each card is redrawn alone, so that the box which has the cursor stays. @type {Map<number, (draft: Draft) => void>} */
  const drawers = new Map();

  /** @param {Preview} preview */
  function draw({ drafts, total, notes: told }) {
    for (const draft of drafts) {
      if (!drawers.has(draft.place)) {
        const view = draftView(game, draft, correct);
        drawers.set(draft.place, view.draw);
        cards.append(view.element);
      }
      drawers.get(draft.place)?.(draft);
    }
    fill(
      notes,
      told.map((note) => h("p", {}, note)),
    );
    fill(
      submit,
      total === 1 ? t("Import 1 character") : t("Import {count} characters", { count: total }),
    );
  }

  async function bringIn() {
    await refresh();
    const faulty = shown.drafts.find((draft) => draft.problem);
    if (faulty) {
      cards.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
      throw new Refusal(t("Correct {name}, or leave them out.", { name: faulty.name || "?" }));
    }
    await game.import({ ...request, review: review(), reviewed: true });
  }

  /** @param {string} heading */
  function counterBox(heading) {
    const box = h("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      if (box.checked) kept.add(heading);
      else kept.delete(heading);
      attemptAgain(cards, refresh);
    });
    return h("label", {}, box, h("span", {}, heading));
  }

  /** @param {boolean} npc */
  function everyone(npc) {
    for (let place = 0; place < shown.size; place++)
      corrections[place] = { ...corrections[place], npc };
    attemptAgain(cards, refresh);
  }

  draw(first);
  openDialog({ title: t("What was read"), wide: true }, ({ close }) =>
    form(
      {},
      () => bringIn().then(close),
      first.size > 1 &&
        h(
          "div",
          { class: "row" },
          button(t("All are NPCs"), () => everyone(true), { class: "small" }),
          button(t("All are player characters"), () => everyone(false), { class: "small" }),
        ),
      cards,
      first.unused.length > 0 &&
        h(
          "fieldset",
          { class: "field" },
          h("legend", {}, t("No rule keeps these. Tick any to keep as a counter")),
          h("div", { class: "checklist" }, first.unused.map(counterBox)),
        ),
      notes,
      h("div", { class: "row submit" }, submit),
    ),
  );
}

/** Counters that have these headings as their labels. @param {Game} game @param {Set<string>} headings */
function countersFor({ catalogue, characters }, headings) {
  const fields = ["add", "set"].flatMap((name) => catalogue.command(name)?.fields ?? []);
  const taken = new Set([
    ...fields.map(({ name }) => name),
    ...characters.flatMap(({ facts }) => Object.keys(facts)),
  ]);
  const counters = [...headings].map((label) => {
    const name = counterName(label, (wish) => taken.has(wish));
    taken.add(name);
    return [name, { label }];
  });
  return counters.length ? { counters: Object.fromEntries(counters) } : {};
}

/** @param {Game} game @param {Draft} first @param {Correct} correct */
function draftView(game, { place, name, count, cells }, correct) {
  /** @param {string} label @param {Args} attributes @param {(box: HTMLInputElement) => Args} change */
  function input(label, attributes, change) {
    const box = h("input", { type: "text", ...attributes });
    // Not on "change", which would move the cards under the click that leaves a box.
    box.addEventListener("input", () => correct(place, change(box)));
    const look = { class: box.type === "checkbox" ? "tick" : "field" };
    return {
      box,
      element: h("label", look, box.type === "checkbox" ? [box, label] : [label, box]),
    };
  }
  const naming = input(t("Name"), { value: name }, (box) => ({ name: box.value }));
  const several = input(t("How many"), { inputmode: "numeric", value: count }, (box) => ({
    count: Math.min(MOST_OF_A_KIND, Math.max(1, Math.floor(Number(box.value)) || 1)),
  }));
  const npc = input(t("NPC"), { type: "checkbox" }, (box) => ({ npc: box.checked }));
  const out = input(t("Leave out"), { type: "checkbox" }, (box) => ({ left_out: box.checked }));
  const boxes = Object.entries(cells).map(([heading, value]) =>
    input(heading, { value }, (box) => ({ cells: { [heading]: box.value } })),
  );
  const printed = h(
    "details",
    {},
    h("summary", {}, t("Correct the numbers")),
    h(
      "div",
      { class: "cells" },
      boxes.map(({ element }) => element),
    ),
  );
  const [state, remarks] = [h("div", { class: "state" }), h("div", { class: "remarks" })];
  const drawState = region(state, (/** @type {Card | null} */ card) =>
    card ? stateView(game, null, { ...card, actions: [] }) : null,
  );
  const element = h(
    "section",
    { class: "card draft", "aria-label": name || t("Name") },
    h("div", { class: "draft-head" }, naming.element, several.element),
    h("div", { class: "row" }, npc.element, out.element),
    state,
    remarks,
    printed,
  );

  /** @param {Draft} draft */
  function draw({ card = null, problem, present, notes = [], left_out, npc: isNpc }) {
    drawState(card);
    npc.box.checked = Boolean(isNpc);
    // Where the file is unclear, the box must not look as if it had said "player character".
    npc.box.indeterminate = isNpc === null && Boolean(problem);
    element.classList.toggle("faulty", Boolean(problem));
    element.classList.toggle("absent", left_out);
    if (problem) printed.open = true;
    fill(
      remarks,
      problem && h("p", { class: "problem" }, icon("danger"), problem),
      [...(present ? [t("Already here. Give another name to add a new one.")] : []), ...notes].map(
        (note) => h("p", { class: "hint" }, note),
      ),
    );
  }
  return { element, draw };
}
