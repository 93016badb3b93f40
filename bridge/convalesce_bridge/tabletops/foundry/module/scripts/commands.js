// Giving a command for some actors. Its form is drawn from what the server declares.

import { ask, labelled, select } from "./dialogs.js";
import { uuidOf } from "./snapshot.js";
import { link } from "./strays.js";
import { h, notify, reasonOf, say } from "./text.js";

/** @typedef {{command: string, label: string, args?: object, suggested?: object, asks?: boolean}} Order */

/**
 * @param {import("./relay.js").Relay} relay
 * @param {Actor[]} chosen
 * @param {Order} order
 */
export async function give(relay, chosen, { command, label, args = {}, suggested = {}, asks }) {
  if (asks) [args, suggested] = [{}, args];
  const actors = await link(relay, [...new Set(chosen)]);
  if (!actors) return;
  const uuids = [...new Set(actors.map(uuidOf))];
  const { summary, fields, standing } = await relay.request({ type: "form", uuids, command, args });
  const names = actors.map((actor) => actor.token?.name ?? actor.name).join(", ");
  const defaults = Object.fromEntries(fields.map((/** @type {Json} */ f) => [f.name, f.default]));
  /** @type {Record<string, Json>} */
  let given = suggested;
  for (;;) {
    if (fields.length) {
      const shown = { ...defaults, ...given };
      const controls = fields.map((/** @type {Json} */ field) => control(field, shown[field.name]));
      const content = [h("p", {}, h("strong", {}, names), ` · ${summary}`), ...controls];
      const reply = await ask({ title: label, content });
      if (!reply) return;
      given = readFields(fields, reply.values);
      // A form of standing values, such as care orders, that was left as it was.
      if (standing && !Object.keys(given).length) return;
    }
    try {
      return await run(relay, uuids, command, { ...given, ...args });
    } catch (error) {
      // The form comes back as it was filled in.
      if (!fields.length) throw error;
      notify("warn", reasonOf(error));
    }
  }
}

/**
 * @param {import("./relay.js").Relay} relay
 * @param {string[]} uuids
 * @param {string} command
 * @param {object} [args]
 */
export async function run(relay, uuids, command, args = {}) {
  const { told } = await relay.request({ type: "act", uuids, command, args });
  if (told.length) notify("info", told.join(" "));
}

/**
 * An amount may be dice or a sum as well as a number, and the server reads those.
 * @param {Json} field
 * @returns {string}
 */
const kindOf = ({ kind, rolled }) => (rolled ? "amount" : kind);

/**
 * @param {Json} field
 * @param {Json} value
 */
function control(field, value) {
  const { name, label, choices, nullable, required, minimum, maximum } = field;
  const kind = kindOf(field);
  if (kind === "choice") {
    const blank = nullable ? [{ value: "", label: "" }] : [];
    return labelled(label, select(name, [...blank, ...choices], value));
  }
  if (kind === "choices") {
    const boxes = choices.map((/** @type {Json} */ each) =>
      labelled(each.label, h("input", { type: "checkbox", name: `${name}.${each.value}`, checked: value?.includes(each.value) })),
    );
    return h("fieldset", {}, h("legend", {}, label), ...boxes);
  }
  const attributes = {
    switch: { type: "checkbox", checked: Boolean(value) },
    number: { type: "number", value, min: minimum, max: maximum, step: 1 },
    duration: { type: "text", value, placeholder: say("DurationExample") },
  }[kind] ?? { type: "text", value };
  return labelled(label, h("input", { name, required, ...attributes }));
}

/**
 * The values that differ from their defaults. Emptying a field that may be null makes it so.
 * @param {Json[]} fields
 * @param {Record<string, string>} values
 */
function readFields(fields, values) {
  /** @type {Record<string, Json>} */
  const read = {};
  for (const field of fields) {
    const { name, nullable, default: usual } = field;
    const kind = kindOf(field);
    const ticked = field.choices.flatMap((/** @type {Json} */ { value }) => (values[`${name}.${value}`] ? [value] : []));
    const value = kind === "choices" ? ticked : valueOf(kind, values[name]);
    const unchanged = JSON.stringify(value) === JSON.stringify(usual ?? { switch: false, choices: [] }[kind] ?? null);
    if (!unchanged && (value !== null || nullable)) read[name] = value;
  }
  return read;
}

/**
 * @param {string} kind
 * @param {string | undefined} typed
 */
function valueOf(kind, typed) {
  if (kind === "switch") return Boolean(typed);
  if (!typed) return null;
  if (kind === "number" || (kind === "amount" && /^\d+$/.test(typed))) return Number(typed);
  return kind === "characters" ? [typed] : typed;
}
