// A roll that the rules ask of the table.

import { focus, h } from "../dom.js";
import { form } from "../forms/attempt.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { t } from "../words.js";

// A phone's keypad has no comma, so each die gets a box, unless there are too many.
const BOXES_AT_MOST = 20;

/** @param {import("../game.js").Game} game @param {Question} question */
export function questionView(game, question) {
  const { id, character, name, dice, why, against } = question;
  const inputs = fieldsFor(question).map((field) => inputFor(field, null));
  const auto = h("button", {}, icon("die"), game.gm ? t("Roll for them") : t("Roll for me"));
  const answer = async (/** @type {HTMLElement | null} */ submitter) => {
    const how =
      submitter === auto ? { auto: true } : { dice: Object.values(readArgs(inputs)).flat() };
    await game.command("answer", { character: { id: character }, question: id, ...how });
    // This form is gone, and its focus with it. Whoever was typing can go on to the next roll.
    if (submitter !== auto && document.activeElement === document.body) {
      focus(document.querySelector(".question input"));
    }
  };
  const title = t("{name} rolls {dice}", { name, dice });
  return form(
    { class: "notice question", "aria-label": title },
    answer,
    h(
      "div",
      {},
      h("h2", {}, icon("die"), title),
      h("p", {}, why, against && ` · ${against}`),
      h("p", { class: "hint" }, facesHint(question)),
    ),
    h(
      "div",
      { class: "row faces" },
      inputs.map((input) => input.element),
    ),
    h("div", { class: "row" }, h("button", { class: "primary" }, t("Answer")), auto),
  );
}

/** @param {Question} question */
function fieldsFor({ count, lowest, highest }) {
  const range = { required: true, minimum: lowest, maximum: highest };
  if (count > BOXES_AT_MOST)
    return [ownField("dice", "faces", t("Dice rolled at the table"), range)];
  return Array.from({ length: count }, (_, at) =>
    ownField(
      `die${at}`,
      "number",
      count > 1 ? t("Die {number}", { number: at + 1 }) : t("Your roll"),
      range,
    ),
  );
}

/** @param {Question} question */
function facesHint({ lowest, highest, step }) {
  return step > 1
    ? t("From {lowest} to {highest}, in steps of {step}", { lowest, highest, step })
    : t("From {lowest} to {highest}", { lowest, highest });
}
