// What needs the viewer now: a lost connection or file, their go, questions, a command that
// was taken back, a skip that halted.

import { button, fill, h, keyedList, region } from "../dom.js";
import { attempt } from "../forms/attempt.js";
import { icon } from "../icons.js";
import { actionButton } from "../panels/command.js";
import { giveOrAsk } from "../panels/endings.js";
import { labelled, t } from "../words.js";
import { buttonsOf } from "./card.js";
import { dismissals } from "./dismissal.js";
import { ownActor } from "./fight.js";
import { lineView, paragraphsOf } from "./lines.js";
import { questionsView } from "./question.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game */
export function noticesView(game) {
  const connection = h("div", { role: "alert" });
  const lostNotice = t("Connection lost. Reconnecting…");
  game.on("status", (status) => {
    const lost = status !== "online";
    if (lost === document.body.classList.contains("offline")) return;
    document.body.classList.toggle("offline", lost);
    fill(connection, lost && alarm(lostNotice));
  });

  const file = h("div", { role: "alert" });
  const drawFile = region(file, (/** @type {string} */ text) => text && alarm(text));

  const [missing, go, questions, skip] = [1, 2, 3, 4].map(() =>
    h("div", { "aria-live": "polite" }),
  );
  const drawGo = region(go, (/** @type {string} */ name) =>
    name ? h("p", { class: "notice go" }, icon("combat"), t("Your go, {name}", { name })) : null,
  );
  const drawMissing = region(missing, (/** @type {string[]} */ plugins) =>
    plugins.map((plugin) =>
      alarm(
        t("The rule module {plugin} is on but missing. Install it, or switch it off under Rules.", {
          plugin,
        }),
      ),
    ),
  );
  const drawQuestions = questionsView(game, questions);
  const count = h("p", { class: "question-count", role: "status" });
  const drawCount = region(count, (/** @type {number} */ open) =>
    open > 1 ? [icon("die"), t("{count} questions are open", { count: open })] : null,
  );
  const drawSkip = region(skip, (/** @type {Halt | null} */ halt) => halt && haltView(game, halt));
  const draw = () => {
    drawFile(game.fileLost);
    drawMissing(game.overview.missing_plugins ?? []);
    drawGo(ownActor(game)?.name ?? "");
    drawQuestions(game.overview.questions);
    drawCount(game.overview.questions.length);
    drawSkip(haltOf(game));
  };
  game.watch(draw);
  game.on("outcome", ({ result }) => result?.halted && skip.scrollIntoView({ block: "nearest" }));
  // A halt may stand for a whole scene, so it scrolls away. The rest stays in view.
  const urgent = [connection, file, missing, go, count, questions, takenBackView(game)];
  return [h("div", { class: "notices" }, urgent), skip];
}

/** @param {Game} game */
function takenBackView(game) {
  const list = h("div", { "aria-live": "polite" });
  const dismissed = dismissals(game, draw);
  const keyOf = (/** @type {Entry[]} */ [{ revision, character }]) => `${character} ${revision}`;
  const drawNotices = keyedList(list, keyOf, (/** @type {Entry[]} */ paragraph) =>
    h(
      "div",
      { class: "notice taken-back" },
      icon("undo"),
      lineView(paragraph),
      dismissed.buttonFor(keyOf(paragraph)),
    ),
  );
  function draw() {
    // One undo may drop several commands of a player, with another's in between.
    const sorted = [...game.takenBack].sort(
      (a, b) => a.revision - b.revision || String(a.character).localeCompare(String(b.character)),
    );
    drawNotices(paragraphsOf(sorted).filter((paragraph) => !dismissed.has(keyOf(paragraph))));
  }
  game.watch(draw);
  return list;
}

/** @param {string} text */
const alarm = (text) => h("p", { class: "notice alarm" }, icon("danger"), text);

/** @typedef {NonNullable<ReturnType<typeof haltOf>>} Halt */

/** Those that the state calls for, or if none is marked so all of them. */
function actionsFor(/** @type {Description | null | undefined} */ card) {
  const all = card ? buttonsOf(card) : [];
  return all.some((action) => action.pressing) ? all.filter((action) => action.pressing) : all;
}

/** The skip, with each character who stopped it: why, and what they can do. */
function haltOf(/** @type {Game} */ { overview, cards, gm }) {
  const { skip, table, questions } = overview;
  if (!skip) return null;
  const names = new Map(skip.reasons.map(({ character, name }) => [character, name]));
  const reasons = [...names].map(([character, name]) => ({
    character,
    name,
    text: skip.reasons.flatMap((told) => (told.character === character ? told.text : [])).join(" "),
    actions: actionsFor(character ? cards.get(character) : table),
  }));
  // The GM sees every question: with none left, as after an undo, the skip waits for them.
  return { ...skip, reasons, asked: skip.state === "waiting" && (!gm || questions.length > 0) };
}

/** @param {Game} game @param {Halt} halt */
function haltView(game, { asked, left, remaining, orders, reasons }) {
  const resume = (/** @type {boolean} */ through) => (/** @type {HTMLElement} */ pressed) =>
    giveOrAsk(game, pressed, "resume", { through }, attempt);
  return h(
    "section",
    { class: `notice ${asked ? "waiting" : "halt"}`, "data-refusals": true },
    h(
      "div",
      { class: "row" },
      h(
        "h2",
        {},
        icon("due"),
        asked ? t("Time waits for an answer") : t("Time has stopped"),
        remaining > 0 && h("small", {}, t("{span} to go", { span: left })),
      ),
      game.gm &&
        !asked && [
          button(t("Go on"), resume(false), { class: "primary", "data-key": "resume" }),
          button(t("Go on to the end"), resume(true), { "data-key": "through" }),
        ],
    ),
    orders.length > 0 &&
      h(
        "p",
        { class: "hint" },
        labelled(t("Orders until it ends"), orders.map(({ text }) => text).join(" · ")),
      ),
    reasons.map(({ character, name, text, actions }) =>
      h(
        "div",
        { class: "reason" },
        h("p", {}, character && [h("b", {}, name), " "], text),
        h(
          "div",
          { class: "row" },
          actions.map((action) => actionButton(game, character, action)),
        ),
      ),
    ),
  );
}
