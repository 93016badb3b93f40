// A roll, a choice or a number that the rules ask of someone at the table.

import { button, focus, h, keyedList } from "../dom.js";
import { attempt, form } from "../forms/attempt.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { capitalised, t } from "../words.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {object} Asking
 * @property {string} title
 * @property {string} [hint]
 * @property {Child} controls
 * @property {(submitter: HTMLElement | null) => Args} read The arguments of `answer`.
 */

// A phone's keypad has no comma, so each die gets a box, unless there are too many.
const BOXES_AT_MOST = 20;

/** @param {Game} game @param {Question} question */
function questionView(game, question) {
  const { id, kind, character, why, against, about, withdrawable } = question;
  const { title, hint, controls, read } = ASKING[kind](question, game);
  const answer = (/** @type {Args} */ how) =>
    game.command("answer", { character: character && { id: character }, question: id, ...how });
  const submit = async (/** @type {HTMLElement | null} */ submitter) => {
    const how = read(submitter);
    const earlier = new Set(document.querySelectorAll(".question"));
    await answer(how);
    // This form is gone, and its focus with it.
    if (!how.auto && document.activeElement === document.body) goOnFrom(character, earlier);
  };
  const withdraw = (/** @type {HTMLElement} */ pressed) =>
    attempt(pressed, () => answer({ withdraw: true }));
  return form(
    { class: "notice question", "aria-label": title, "data-asked": character ?? "", tabindex: -1 },
    submit,
    h(
      "div",
      {},
      h("h2", {}, icon(kind === "dice" ? "die" : "choice"), title),
      question.so_far.map((line) => h("p", { class: "hint so-far" }, line)),
      h("p", {}, [why, against, about].filter(Boolean).join(" · ")),
      hint && h("p", { class: "hint" }, hint),
    ),
    controls,
    withdrawable && button(t("Withdraw"), withdraw, { class: "quiet" }),
  );
}

/** @param {Element} view */
const boxesOf = (view) => [...view.querySelectorAll("input")];

/**
 * The open questions, with those that hold the clock first. A wound may change a roll while its
 * faces are being typed, and these then move to the question that takes its place.
 * @param {Game} game @param {HTMLElement} list @returns {(questions: Question[]) => void}
 */
export function questionsView(game, list) {
  /** @type {Map<Element, Question>} */
  const drawn = new Map();
  const draw = keyedList(list, JSON.stringify, (/** @type {Question} */ question) => {
    const view = questionView(game, question);
    drawn.set(view, question);
    return view;
  });
  const matterOf = (/** @type {Question} */ { character, plugin, kind, about }) =>
    JSON.stringify([character, plugin, kind, about]);
  return (questions) => {
    const [before, focused] = [new Set(drawn.keys()), document.activeElement];
    draw([...questions].sort((a, b) => Number(b.holds_the_clock) - Number(a.holds_the_clock)));
    const fresh = [...drawn].filter(([view]) => !before.has(view));
    for (const [old, question] of [...drawn].filter(([view]) => !view.isConnected)) {
      drawn.delete(old);
      const heir = fresh.find(
        ([, other]) => matterOf(other) === matterOf(question) && other.why === question.why,
      );
      if (!heir || old.hasAttribute("aria-busy") || question.kind !== "dice") continue;
      const typed = boxesOf(old);
      boxesOf(heir[0]).forEach((box, at) => {
        box.value = typed[at]?.value ?? "";
        if (typed[at] === focused) focus(box);
      });
    }
  };
}

/**
 * The cursor enters only a question that an answer has raised for the same character. What is
 * typed next may be meant for one that never came, so any other question is left a Tab away.
 * @param {string | null} character @param {Set<Element>} earlier The questions before that answer.
 */
function goOnFrom(character, earlier) {
  const open = [...document.querySelectorAll(".question")];
  const sequel = open.find(
    (one) => !earlier.has(one) && one.getAttribute("data-asked") === (character ?? ""),
  );
  const next = sequel ?? open[0];
  focus(sequel?.querySelector("input") ?? next);
  next?.scrollIntoView({ block: "nearest" });
}

/** @type {Record<Question["kind"], (question: Question, game: Game) => Asking>} */
const ASKING = { dice: askForDice, choice: askForChoice, number: askForNumber };

const answerButton = () => h("button", { class: "primary" }, t("Answer"));

/** @param {Question} question @param {Game} game @returns {Asking} */
function askForDice(question, game) {
  const { name, dice, character, in_skip } = question;
  const inputs = facesFields(question).map((field) => inputFor(field, null));
  const forAnother = game.gm && character;
  const auto = h("button", {}, icon("die"), forAnother ? t("Roll for them") : t("Roll for me"));
  const all = in_skip && h("button", { class: "quiet" }, t("Roll all until the skip ends"));
  const boxes = inputs.map((input) => input.element);
  return {
    title: t("{name} rolls {dice}", { name, dice }),
    hint: rangeOf(question),
    controls: [
      h("div", { class: "row faces", "data-field": "dice" }, boxes),
      h("div", { class: "row" }, answerButton(), auto, all),
    ],
    read: (submitter) =>
      submitter === auto || (all && submitter === all)
        ? { auto: true, ...(submitter === all && { rest_of_skip: true }) }
        : { dice: Object.values(readArgs(inputs)).flat() },
  };
}

/** The server judges each face, since real dice print 10 as 0, and 100 as 00. */
function facesFields(/** @type {Question} */ { count, lowest }) {
  const range = { required: true, minimum: Math.min(0, lowest) };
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

/** @param {Question} question @returns {Asking} */
function askForChoice({ name, choices = [], default: usual }) {
  const buttons = choices.map(({ value, label }) =>
    h("button", { value, class: value === usual && "primary" }, capitalised(label)),
  );
  return {
    title: t("{name} chooses", { name }),
    controls: h("div", { class: "row" }, buttons),
    read: (submitter) => ({ choice: submitter?.getAttribute("value") }),
  };
}

/** @param {Question} question @returns {Asking} */
function askForNumber(question) {
  const range = { required: true, minimum: question.lowest, maximum: question.highest };
  const input = inputFor(ownField("number", "number", t("Number"), range), question.default);
  input.element.addEventListener("focusin", () => input.element.querySelector("input")?.select());
  return {
    title: t("{name} chooses", { name: question.name }),
    hint: rangeOf(question),
    controls: [h("div", { class: "row faces" }, input.element), answerButton()],
    read: () => readArgs([input]),
  };
}

/** @param {Question} question */
function rangeOf({ lowest, highest, step }) {
  return step > 1
    ? t("From {lowest} to {highest}, in steps of {step}", { lowest, highest, step })
    : t("From {lowest} to {highest}", { lowest, highest });
}
