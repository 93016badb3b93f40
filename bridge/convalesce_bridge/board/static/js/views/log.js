// What happened, newest first, with every die.

import { arrange, button, h, keyedList } from "../dom.js";
import { untilReconnected } from "../game.js";
import { icon } from "../icons.js";
import { openRecap } from "../panels/recap.js";
import { capitalised, t } from "../words.js";

const PAGE = 100;
const MOST_THE_SERVER_SENDS = 1000;

/** @param {import("../game.js").Game} game */
export function logView(game) {
  /** Oldest first. @type {Entry[]} */
  let entries = [];
  let limit = PAGE;
  const list = h("ol", { class: "entries" });
  const filter = h("select", { "aria-label": t("Whose log"), onchange: () => load(PAGE) });
  const older = button(t("Show older"), () => load(limit + 3 * PAGE), { class: "quiet small" });
  const empty = h("p", { class: "empty" }, t("Nothing has happened yet."));
  const scrollable = { class: "log-scroll", tabindex: 0, role: "group", "aria-busy": "true" };
  const scroller = h("div", { ...scrollable, "aria-label": t("Entries") }, list, empty, older);
  empty.hidden = older.hidden = true;

  /** @type {WeakMap<Entry, HTMLElement>} */
  const drawn = new WeakMap();
  function draw() {
    // The sort is stable, so what happened at one stroke still reads from cause to effect.
    const newestFirst = [...entries].sort((a, b) => b.revision - a.revision || b.time - a.time);
    const items = newestFirst.map((entry, at) => {
      const item = drawn.get(entry) ?? entryView(entry);
      drawn.set(entry, item);
      item.classList.toggle("dated", entry.when !== newestFirst[at - 1]?.when);
      return item;
    });
    arrange(list, items);
    empty.hidden = entries.length > 0;
    older.hidden = entries.length < limit || limit >= MOST_THE_SERVER_SENDS;
  }

  /** @param {number} count */
  function load(count) {
    limit = Math.min(count, MOST_THE_SERVER_SENDS);
    const show = (/** @type {{log: Entry[]}} */ { log }) => {
      entries = log;
      scroller.removeAttribute("aria-busy");
      draw();
    };
    game.call("log", { character: filter.value || null, limit }).then(show, untilReconnected);
  }

  const drawChoices = keyedList(filter, JSON.stringify, (/** @type {string[]} */ [value, name]) =>
    h("option", { value }, name),
  );
  game.watch(() => {
    const chosen = filter.value;
    drawChoices([["", t("Everyone")], ...game.characters.map(({ id, name }) => [id, name])]);
    filter.value = game.cards.has(chosen) ? chosen : "";
    if (filter.value !== chosen) load(PAGE);
  });
  game.on("history", () => load(limit));
  game.on("entries", (added) => {
    const wanted = added.filter((entry) => !filter.value || entry.character === filter.value);
    entries = [...entries, ...wanted].slice(-limit);
    draw();
  });

  return h(
    "section",
    { class: "log", "aria-label": t("Log") },
    h(
      "div",
      { class: "row log-head" },
      h("h2", {}, t("Log")),
      filter,
      button([icon("recap"), t("Recap")], () => openRecap(game), { class: "quiet small" }),
    ),
    scroller,
  );
}

/** @param {Entry} entry */
function entryView(entry) {
  return h(
    "li",
    { class: entry.weight },
    h("p", { class: "when" }, capitalised(entry.when)),
    lineView(entry),
  );
}

/** @param {Entry} entry */
export function lineView({ name, text, dice }) {
  const rolls = dice.map(({ dice, faces }) =>
    h(
      "span",
      { class: "roll" },
      dice,
      faces.map((face) => [" ", h("span", { class: "die" }, face)]),
    ),
  );
  return h(
    "p",
    { class: "line" },
    name && [h("b", {}, name), " "],
    text,
    rolls.map((roll) => [" ", roll]),
  );
}
