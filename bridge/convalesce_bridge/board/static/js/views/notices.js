// What needs the viewer now: a lost connection, rolls to make, a skip that halted.

import { titleOf } from "../catalogue.js";
import { button, fill, h, keyedList, region } from "../dom.js";
import { attempt } from "../forms/attempt.js";
import { icon } from "../icons.js";
import { actionButton } from "../panels/command.js";
import { t } from "../words.js";
import { questionView } from "./question.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game */
export function noticesView(game) {
  const connection = h("div", { role: "alert" });
  const lostNotice = t("Connection lost. Reconnecting…");
  // A dialog covers the notice, so the style sheet repeats it there.
  document.body.style.setProperty("--offline-notice", JSON.stringify(lostNotice));
  game.on("status", (status) => {
    const lost = status !== "online";
    if (lost === document.body.classList.contains("offline")) return;
    document.body.classList.toggle("offline", lost);
    fill(connection, lost && alarm(lostNotice));
  });

  const [missing, questions, skip] = [1, 2, 3].map(() => h("div", { "aria-live": "polite" }));
  const drawMissing = region(missing, (/** @type {string[]} */ plugins) =>
    plugins.map((plugin) =>
      alarm(
        t("The rule module {plugin} is on but missing. Install it, or switch it off under Rules.", {
          plugin,
        }),
      ),
    ),
  );
  const drawQuestions = keyedList(questions, JSON.stringify, (/** @type {Question} */ question) =>
    questionView(game, question),
  );
  const drawSkip = region(skip, (/** @type {Halt | null} */ halt) => halt && haltView(game, halt));
  const draw = () => {
    drawMissing(game.overview.missing_plugins ?? []);
    drawQuestions(game.overview.questions);
    drawSkip(haltOf(game));
  };
  game.watch(draw);
  game.on("history", draw);
  game.on("outcome", ({ result }) => result?.halted && skip.scrollIntoView({ block: "nearest" }));
  // A halt may stand for a whole scene, so it scrolls away. The rest stays in view.
  return [h("div", { class: "notices" }, connection, missing, questions), skip];
}

/** @param {string} text */
const alarm = (text) => h("p", { class: "notice alarm" }, icon("danger"), text);

/** @typedef {NonNullable<ReturnType<typeof haltOf>>} Halt */

/** The skip, with what befell each character who stopped it, and what they can do. */
function haltOf(/** @type {Game} */ { overview: { skip, questions, time }, recent, cards }) {
  if (!skip || (skip.state === "waiting" && questions.length)) return null;
  const reasons = skip.reasons.map((reason) => ({
    ...reason,
    story: recent
      .filter((entry) => entry.character === reason.character && entry.time === time)
      .map((entry) => entry.text)
      .filter((text) => !text.includes(reason.text)),
    actions: cards.get(reason.character)?.actions ?? [],
  }));
  return { ...skip, reasons };
}

/** @param {Game} game @param {Halt} halt */
function haltView(game, { state, left, remaining, reasons }) {
  const resume = (/** @type {boolean} */ through) => (/** @type {HTMLElement} */ pressed) =>
    attempt(pressed, () => game.command("resume", { through }));
  const waits = state === "waiting" && !game.gm;
  return h(
    "section",
    { class: "notice halt", "data-refusals": true },
    h(
      "div",
      { class: "row" },
      h(
        "h2",
        {},
        icon("due"),
        waits ? t("Time waits for a roll") : t("Time has stopped"),
        remaining > 0 && h("small", {}, t("{span} to go", { span: left })),
      ),
      game.gm && [
        button(titleOf("resume"), resume(false), { class: "primary", "data-key": "resume" }),
        button(t("Go on to the end"), resume(true), { "data-key": "through" }),
      ],
    ),
    reasons.map(({ character, name, text, story, actions }) =>
      h(
        "div",
        { class: "reason" },
        h("p", {}, h("b", {}, name), " ", text),
        h("p", { class: "hint" }, story.join(" ")),
        h(
          "div",
          { class: "row" },
          actions.map((action) => actionButton(game, character, action)),
        ),
      ),
    ),
  );
}
