// One input for each kind of field. None knows what its field means.

import { Refusal } from "../connection.js";
import { button, h, uniqueId } from "../dom.js";
import { readableSpan, shortSpans, spanInWords, usualSpans } from "../time.js";
import { capitalised, t } from "../words.js";

/**
 * @typedef {object} Input
 * @property {Field} field
 * @property {HTMLElement} element
 * @property {() => any} read The value for the wire; null if blank. It may throw a refusal.
 * @property {(value: any) => void} write
 * @typedef {{value: any, label: string}} Choice
 * @typedef {Omit<Input, "field">} Parts
 *
 * @typedef {object} Settings
 * @property {Card[]} [cast] The characters to choose among.
 * @property {boolean} [brisk] A few choices are all in view, even if they may be left blank.
 * @property {boolean} [turns] A duration is likely to be a few turns.
 * @property {boolean} [changes] A number with a sign is a change to what the character has.
 */

const SEGMENTS_AT_MOST = 3;
const CROWD = 6;

/**
 * @param {Field} field
 * @param {any} initial With null, a choice or a switch can be left blank.
 * @param {Settings} settings
 * @returns {Input}
 */
export function inputFor(field, initial, settings = {}) {
  const parts = partsFor(field, initial === null || field.nullable, settings);
  parts.element.classList.add("field", `field-${field.kind}`);
  parts.element.dataset.field = field.name;
  parts.write(initial);
  return { field, ...parts };
}

/** @param {Field} field @param {boolean} blank @param {Settings} settings @returns {Parts} */
function partsFor(field, blank, { cast = [], brisk, turns, changes = false }) {
  const people = cast.map(({ id, name }) => ({ value: { id }, label: name }));
  const choices = field.choices.map(({ value, label }) => ({ value, label: capitalised(label) }));
  const yesOrNo = [true, false].map((value) => ({ value, label: value ? t("Yes") : t("No") }));
  const few = choices.length <= SEGMENTS_AT_MOST;
  switch (field.kind) {
    case "switch":
      return blank && !field.required ? menu(field, yesOrNo, true) : checkbox(field);
    case "choice":
      if (few && (field.required || !blank)) return segments(field, choices);
      if (few && brisk) return segments(field, [{ value: null, label: t("Usual") }, ...choices]);
      return menu(field, choices, blank);
    case "tabs":
      return segments(field, choices);
    case "choices":
      return checklist(field, choices);
    case "character":
      return characterMenu(field, people);
    case "characters":
      return withCrowds(characterList(field, people), cast);
    case "number":
      if (field.rolled || field.all) return amount(field, changes);
      // A phone's numeric keypad has no minus sign.
      return line(field, (text) => wholeNumber(field, text), field.minimum >= 0);
    case "faces":
      return line(field, (text) => facesIn(field, text));
    case "duration":
      return duration(field, turns ? shortSpans() : usualSpans());
    case "amount":
      return amount(field, false);
    case "dice":
      return line(field, (text) => (/^\d+$/.test(text) ? Number(text) : text));
    case "any":
      return line(field, jsonOrText);
    default:
      return withShortcuts(
        line(field, (text) => text),
        field.shortcuts ?? [],
      );
  }
}

/** A field of the page's own. @param {string} name @param {string} kind @param {string} label */
export function ownField(name, kind, label, /** @type {Partial<Field>} */ settings = {}) {
  const plain = { plugin: "core", required: false, nullable: false, default: null, choices: [] };
  return { ...plain, minimum: 0, maximum: Infinity, target: false, name, kind, label, ...settings };
}

/** @param {Field} field @param {HTMLElement} control */
function withLabel(field, control) {
  control.id = uniqueId();
  if (field.required) control.setAttribute("aria-required", "true");
  return h("div", {}, h("label", { for: control.id }, field.label || field.name), control);
}

/** @param {Field} field @param {(text: string) => any} parse @returns {Parts} */
function line(field, parse, numeric = false) {
  const input = h("input", { type: "text", inputmode: numeric && "numeric" });
  return {
    element: withLabel(field, input),
    read: () => (input.value.trim() ? parse(input.value.trim()) : null),
    write: (value) => (input.value = value ?? ""),
  };
}

/** A number, or what the server works one out from: dice, a sum, `all`. @returns {Parts} */
function amount(/** @type {Field} */ field, /** @type {boolean} */ changes) {
  const plain = changes ? /^\d+$/ : /^[+-]?\d+$/;
  /** @type {any} */
  let written = null;
  const parts = line(field, (text) => {
    // A −2 that the form put there is no change of −2.
    if (text === String(written)) return written;
    if (field.nullable && [t("none"), "none"].includes(text.toLowerCase())) return null;
    return plain.test(text) ? wholeNumber(field, text) : text;
  });
  parts.element.classList.add("field-number");
  parts.element.querySelector("input")?.setAttribute("autocapitalize", "off");
  return { ...parts, write: (value) => parts.write((written = value)) };
}

/** @param {Field} field @param {Map<string, string>} offered @returns {Parts} */
function duration(field, offered) {
  const parts = line(field, readableSpan);
  parts.element.querySelector("input")?.setAttribute("placeholder", t("6h30, 3d, 2 weeks…"));
  const write = (/** @type {any} */ span) => parts.write(spanInWords(span));
  return withShortcuts({ ...parts, write }, [...offered.keys()]);
}

/** Buttons that fill in a box. @param {Parts} parts @param {string[]} words @returns {Parts} */
function withShortcuts(parts, words) {
  const choose = (/** @type {string} */ word) => {
    parts.write(word);
    for (const name of ["change", "shortcut"]) {
      parts.element.dispatchEvent(new Event(name, { bubbles: true }));
    }
  };
  const buttons = words.map((word) => button(word, () => choose(word), { class: "small" }));
  if (buttons.length) parts.element.append(h("div", { class: "row shortcuts" }, buttons));
  return parts;
}

/** @param {Field} field @returns {Parts} */
function checkbox(field) {
  const input = h("input", { type: "checkbox" });
  return {
    element: h("div", {}, h("label", { class: "tick" }, input, field.label || field.name)),
    read: () => input.checked,
    write: (value) => (input.checked = Boolean(value)),
  };
}

/** @param {Field} field @param {Choice[]} choices @param {boolean} blank @returns {Parts} */
function menu(field, choices, blank) {
  const all = blank ? [{ value: null, label: "—" }, ...choices] : choices;
  const select = h(
    "select",
    {},
    all.map(({ label }) => h("option", {}, label)),
  );
  const element = withLabel(field, select);
  element.classList.add("menu");
  return {
    element,
    read: () => all[select.selectedIndex]?.value ?? null,
    write: (wanted) => (select.selectedIndex = all.findIndex(({ value }) => same(value, wanted))),
  };
}

/** @param {Field} field @param {Choice[]} people @returns {Parts} */
function characterMenu(field, people) {
  const parts = menu(field, people, true);
  return { ...parts, write: (reference) => parts.write(referredTo(reference, people)) };
}

/** A plugin's action may give a character by name, by id or as `{id}`. */
function referredTo(/** @type {any} */ reference, /** @type {Choice[]} */ people) {
  const wanted = reference?.id ?? reference;
  return people.find(({ value, label }) => [value.id, label].includes(wanted))?.value ?? null;
}

/** @param {Field} field @param {Choice[]} choices @returns {Parts} */
function segments(field, choices) {
  const { element, inputs } = group(field, choices, "radio", "segments");
  return {
    element,
    read: () => choices[inputs.findIndex((input) => input.checked)]?.value ?? null,
    write: (value) => inputs.forEach((input, at) => (input.checked = choices[at].value === value)),
  };
}

/** @param {Field} field @param {Choice[]} choices @returns {Parts} */
function checklist(field, choices) {
  const { element, inputs } = group(field, choices, "checkbox", "checklist");
  return {
    element,
    read() {
      const ticked = choices.filter((_, at) => inputs[at].checked).map(({ value }) => value);
      return ticked.length ? ticked : null;
    },
    write(/** @type {any[] | null} */ values) {
      inputs.forEach((input, at) => (input.checked = Boolean(values?.includes(choices[at].value))));
    },
  };
}

/** @param {Field} field @param {Choice[]} people @returns {Parts} */
function characterList(field, people) {
  const parts = checklist(field, people);
  const write = (/** @type {any[] | null} */ references) =>
    parts.write(references?.map((reference) => referredTo(reference, people)));
  return { ...parts, write };
}

/** A long list of characters can be ticked by the group. @param {Parts} parts @param {Card[]} cast */
function withCrowds(parts, cast) {
  if (cast.length < CROWD) return parts;
  const present = cast.filter(({ facts }) => !facts.shelved);
  const crowds = new Map([
    [t("Everyone"), present],
    [t("The party"), present.filter(({ facts }) => !facts.npc)],
    [t("NPCs"), present.filter(({ facts }) => facts.npc)],
  ]);
  const shortcuts = [...crowds]
    .filter(([, members]) => members.length)
    .map(([label, members]) => button(label, () => parts.write(members), { class: "small" }));
  parts.element.append(h("div", { class: "row shortcuts" }, shortcuts));
  return parts;
}

/** @param {Field} field @param {Choice[]} choices @param {string} type @param {string} look */
function group(field, choices, type, look) {
  const name = uniqueId();
  const inputs = choices.map(() => h("input", { type, name }));
  const labels = choices.map(({ label }, at) => h("label", {}, inputs[at], h("span", {}, label)));
  const legend = h("legend", {}, field.label || field.name);
  return { inputs, element: h("fieldset", {}, legend, h("div", { class: look }, labels)) };
}

/** @param {Field} field @param {string} text */
function wholeNumber({ name, minimum, maximum }, text) {
  if (!/^[+-]?\d+$/.test(text)) throw new Refusal(t("Type a whole number."), name);
  const number = Number(text);
  if (number < minimum) throw new Refusal(t("At least {minimum}.", { minimum }), name);
  if (number > maximum) throw new Refusal(t("At most {maximum}.", { maximum }), name);
  return number;
}

/** @param {Field} field @param {string} text */
function facesIn(field, text) {
  return text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((face) => wholeNumber(field, face));
}

/** @param {string} text */
function jsonOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The arguments that some inputs give. An optional field is sent only if it differs from its
 * baseline, so that a form never overwrites what it did not touch.
 * @param {Input[]} inputs @param {(field: Field) => any} baseline
 */
export function readArgs(inputs, baseline = (field) => field.default) {
  /** @type {Args} */
  const args = {};
  for (const { field, read } of inputs) {
    const given = read();
    if (given === null && field.required) throw new Refusal(t("This is needed."), field.name);
    // With every box unticked, the choices that were there are taken away.
    const value = given ?? (field.kind === "choices" && baseline(field)?.length ? [] : null);
    const untouched = same(value, baseline(field)) || (value === null && !field.nullable);
    if (field.required || !untouched) args[field.name] = value;
  }
  return args;
}
