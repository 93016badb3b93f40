// A form for any command, drawn from its declaration.

import { subjectArgs, subjectOf } from "../catalogue.js";
import { Refusal } from "../connection.js";
import { button, fill, h } from "../dom.js";
import { attemptAgain, form } from "../forms/attempt.js";
import { recallAudiences, SEEN_BY, withAudienceUnderName } from "../forms/audience.js";
import { openDialog } from "../forms/dialog.js";
import { explainFaces, facesField } from "../forms/faces.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { offerIfPossible } from "../offers.js";
import { t } from "../words.js";
import { endingsView, giveOrAsk } from "./endings.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {import("../forms/inputs.js").Input} Input
 */

// Past this many fields, a form is split by family of rules.
const UNGROUPED_AT_MOST = 8;

export const eachField = () => ownField("each", "switch", t("Roll for each"), { default: false });

/** A button of a card, or with no id of the table: it acts at once, or asks for what is missing. */
export function actionButton(
  /** @type {Game} */ game,
  /** @type {string | null} */ id,
  /** @type {Action} */ action,
) {
  // An action that gives its character a part, such as the healer's, leaves the others to ask.
  const cast = Object.values(action.args).flat();
  const ids = id && !cast.some((reference) => reference?.id === id) ? [id] : [];
  const propose = () => {
    const command = game.catalogue.command(action.command);
    if (!command) return;
    const args = { ...subjectArgs(command, ids), ...action.args };
    const form =
      Boolean(action.asks) ||
      command.fields.some((field) => field.required && !(field.name in args));
    return { name: command.name, args, form };
  };
  const act = async (/** @type {HTMLElement} */ pressed) => {
    if (!propose()) await game.rulesKnown;
    // Of a command that the catalogue lacks, the server will say why.
    const { name = action.command, args = action.args, form = false } = propose() ?? {};
    if (form) openCommand(game, name, { ids, args: action.args, title: action.label });
    else giveOrAsk(game, pressed, name, args);
  };
  const names = { "data-key": `${id} ${action.label}`, "data-action": action.command };
  const control = button(h("span", {}, action.label), act, {
    class: "small",
    title: action.label,
    ...names,
  });
  offerIfPossible(control, propose);
  return control;
}

/**
 * A small button beside a number. Every press counts, however quick.
 * @param {Game} game @param {string | null} id @param {Action} action @param {string} about
 */
export function stepper(game, id, action, about) {
  const give = () => {
    const command = game.catalogue.command(action.command);
    const subject = command && subjectArgs(command, id ? [id] : []);
    return game.command(action.command, { ...subject, ...action.args });
  };
  const label = `${about} ${action.label}`;
  const names = { "aria-label": label, "data-key": `${id} ${label}` };
  return button(action.label, (pressed) => attemptAgain(pressed, give), {
    class: "stepper",
    ...names,
  });
}

/**
 * @param {Game} game @param {string} name
 * @param {{ids?: string[], args?: Args, title?: string}} given Whom it is about, and what to fill in.
 */
export function openCommand(game, name, { ids = [], args = {}, title: label } = {}) {
  const command = game.catalogue.command(name);
  if (!command) return;
  const title = label ?? command.title;
  const subject = subjectArgs(command, ids);
  const cards = ids.flatMap((id) => game.cards.get(id) ?? []);
  const baseline = baselineFor(name, cards);
  // A target stays in the form, so that a player may name someone other than their own character.
  const fields = command.fields.filter((field) => field.target || !(field.name in subject));
  const present = game.characters.filter((card) => command.on_dead || !card.facts.dead);
  const inputOf = (/** @type {Field} */ field) => {
    const cast = present.filter((card) => card.own || field.target);
    const isNeeded = field.required || !field.target;
    const obvious = isNeeded && !game.gm && cast.length === 1 && referenceTo(cast[0], field);
    const oldName = name === "rename" && field.name === "name" && cards[0]?.name;
    const given = args[field.name] ?? subject[field.name] ?? (obvious || oldName || null);
    const turns = game.overview.combat && command.plugin !== "core";
    const changes = name === "set" || Boolean(field.signed);
    const settings = { cast, turns, changes, brisk: field.name === SEEN_BY };
    return inputFor(field, given ?? baseline(field), settings);
  };
  const inputs = [
    ...withAudienceUnderName(fields),
    ...(game.gm && command.each && ids.length !== 1 ? [eachField()] : []),
    ...(game.gm && !command.query ? [facesField()] : []),
  ].map(inputOf);
  offerEitherEnd(inputs);
  const foremost = inputs.filter(({ field }) => isForemost(game, command, field, cards));
  const others = inputs.filter((input) => !foremost.includes(input));
  const first = foremost.find(
    ({ field }) => field.kind !== "characters" && !(field.name in subject),
  );
  const submit = h(
    "button",
    { class: name === "remove" ? "harm" : "primary", autofocus: !first },
    title,
  );
  first?.element.querySelector("input, select")?.setAttribute("autofocus", "");
  const answer = h("div", { class: "answer", role: "status" });

  const read = () => {
    const typed = readArgs(inputs, baseline);
    return {
      name,
      args: { ...subject, ...(name === "set" ? withEmptied(command, typed) : typed) },
    };
  };

  const about = cards.map((card) => card.name).join(", ");
  openDialog({ title, about }, ({ close, closed }) => {
    const send = async () => {
      // The last answer must not stand under a query that is refused.
      fill(answer);
      audiences.keep();
      const { log } = await game.command(name, read().args);
      // A query changes nothing, so its form stays for another try.
      if (!command.query) return close();
      fill(
        answer,
        log.map((entry) => h("p", {}, entry.text)),
      );
    };
    const made = form(
      { repeatable: command.query },
      send,
      h("p", { class: "hint" }, command.summary, " ", game.gm && amountsHint(command)),
      endingsView(game, name, { ...subject, ...args }, closed),
      fieldsView(game, foremost),
      others.length > 0 &&
        h("details", {}, h("summary", {}, t("More options")), fieldsView(game, others)),
      answer,
      h("div", { class: "row submit" }, submit),
    );
    const audiences = recallAudiences(game, name, made, () => inputs);
    if (!(SEEN_BY in args)) audiences.recall();
    for (const { field, element } of inputs) {
      if (field.shortcuts) element.addEventListener("shortcut", () => made.requestSubmit());
    }
    const faces = inputs.find(({ field }) => field.kind === "faces");
    if (faces) explainFaces(game, made, faces.element, read);
    return made;
  });
}

/** A fact cannot be unset, so a box that was wiped out means what its field says, if anything. */
function withEmptied(/** @type {Command} */ { fields }, /** @type {Args} */ args) {
  const emptied = fields.filter(({ name }) => args[name] === null);
  const needed = emptied.find(({ empty }) => empty === undefined);
  if (needed) throw new Refusal(t("This cannot be left empty."), needed.name);
  return { ...args, ...Object.fromEntries(emptied.map(({ name, empty }) => [name, empty])) };
}

/** What makes a field name this character; null if it names none. */
function referenceTo(/** @type {Card} */ { id }, /** @type {Field} */ { kind }) {
  return kind === "character" ? { id } : kind === "characters" ? [{ id }] : null;
}

/** Time passes for a span or `until` a moment, so filling in one empties the other. */
function offerEitherEnd(/** @type {Input[]} */ inputs) {
  const at = inputs.findIndex(({ field }) => field.name === "until");
  const [span, end] = [inputs[at - 1], inputs[at]];
  if (span?.field.kind !== "duration") return;
  for (const event of ["input", "change"]) {
    span.element.addEventListener(event, () => span.read() && end.write(null));
    end.element.addEventListener(event, () => end.read() && span.write(null));
  }
}

/** @param {Command} command */
function amountsHint({ name, fields }) {
  if (!fields.some((field) => field.rolled || field.kind === "amount")) return null;
  return name === "set"
    ? t("A number with a sign is a change: +1, -1d4.")
    : t("An amount may be dice or a sum: 1d10+2, 7/2.");
}

/**
 * What a field stands at if it is not sent. Corrections and orders stand at the character's
 * own values, which a form about several characters cannot show, and so leaves blank. So
 * is a choice about a blow: the rules may make it, from the other fields, unless one is sent.
 * @param {string} name The command's. @param {Card[]} cards @returns {(field: Field) => any}
 */
export function baselineFor(name, cards) {
  const only = cards.length === 1 ? cards[0] : null;
  if (name === "set") return (field) => only?.facts[field.name] ?? null;
  if (name === "care") return (field) => only?.orders[field.name] ?? null;
  if (name === "downtime") return (field) => (field.plugin === "core" ? field.default : null);
  if (name === "damage") return (field) => (field.kind === "choice" ? null : field.default);
  return (field) => field.default;
}

/** @param {Game} game @param {Command} command @param {Field} field @param {Card[]} cards */
function isForemost(game, command, field, cards) {
  if (field.required || field === subjectOf(command)) return true;
  if (field.kind === "faces") return false;
  if (!cards.length || [command.plugin, "core"].includes(field.plugin)) return true;
  if (command.name === "care") return cards.some((card) => field.name in card.orders);
  return cards.some((card) => game.catalogue.concerns(field.plugin, card));
}

/** @param {Game} game @param {Input[]} inputs */
function fieldsView(game, inputs) {
  const grid = (/** @type {Input[]} */ some) =>
    some.length > 0 &&
    h(
      "div",
      { class: "fields" },
      some.map((input) => input.element),
    );
  if (inputs.length <= UNGROUPED_AT_MOST) return grid(inputs);
  const familyOf = (/** @type {Input} */ { field }) => game.catalogue.family(field.plugin);
  const members = (/** @type {string} */ id) => inputs.filter((input) => familyOf(input) === id);
  // After the command's own fields, the family that asks most is likely the one that matters.
  const [own, ...added] = new Set(inputs.map(familyOf));
  added.sort((a, b) => members(b).length - members(a).length);
  return [own, ...added].map((id) => {
    const title = game.catalogue.plugin(id)?.title;
    return [title && h("h3", { class: "rule" }, title), grid(members(id))];
  });
}
