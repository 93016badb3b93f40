// Dialogs, and the controls that go in them.

import { h, say } from "./text.js";

/**
 * Resolves to null if the dialog is dismissed, or withdrawn through `signal`.
 * @param {object} dialog
 * @param {(Node | false)[]} dialog.content
 * @param {string} [dialog.title]
 * @param {Record<string, string>} [dialog.buttons] Labels by action; the first is the default.
 * @param {AbortSignal} [dialog.signal]
 * @param {(element: HTMLElement) => void} [dialog.onRender]
 * @returns {Promise<{action: string, values: Record<string, string>} | null>}
 */
export async function ask({ content, title = "Convalesce", buttons, signal, onRender }) {
  const answer = await foundry.applications.api.DialogV2.wait({
    window: { title },
    classes: ["convalesce-dialog"],
    position: { width: 460 },
    content: /** @type {HTMLDivElement} */ (h("div", {}, ...content)),
    buttons: Object.entries(buttons ?? { ok: say("Confirm") }).map(([action, label], index) => ({
      action,
      label,
      default: index === 0,
      callback: (/** @type {Event} */ _, /** @type {HTMLButtonElement} */ pressed) => ({
        action,
        values: valuesOf(pressed.form),
      }),
    })),
    rejectClose: false,
    render: (_, dialog) => {
      if (signal?.aborted) dialog.close();
      signal?.addEventListener("abort", () => dialog.close());
      onRender?.(dialog.element);
    },
  });
  return signal?.aborted ? null : /** @type {Json} */ (answer);
}

/**
 * @param {HTMLFormElement | null} form
 * @returns {Record<string, string>}
 */
export function valuesOf(form) {
  const entries = form ? [...new FormData(form)] : [];
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value).trim()]));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  control.id = `convalesce-${foundry.utils.randomID()}`;
  const fields = h("div", { class: "form-fields" }, control);
  return h("div", { class: "form-group" }, h("label", { for: control.id }, label), fields);
}

/** @typedef {{value: string, label: string}} Choice */

/**
 * @param {string} name
 * @param {Choice[]} choices
 * @param {string | null | undefined} chosen
 */
export function select(name, choices, chosen) {
  const options = choices.map(({ value, label }) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", { name }, ...options);
}

/**
 * Unless one is `chosen`, none is: a hasty Enter must not decide anything.
 * @param {string} name
 * @param {Choice[]} choices
 * @param {string} [chosen]
 */
export function radios(name, choices, chosen) {
  return choices.map(({ value, label }) => {
    const radio = h("input", { type: "radio", name, value, required: true, checked: value === chosen });
    return h("label", { class: "convalesce-choice" }, radio, label);
  });
}

/**
 * Put one of the server's questions to the GM. Null if it is dismissed.
 * @param {{question: string, choices: Choice[]}} asked
 * @param {AbortSignal} signal
 * @returns {Promise<{answer: string} | {amount: number} | null>}
 */
export async function decide({ question, choices }, signal) {
  const amount = h("input", { type: "number", name: "amount", min: 0, step: 1, value: 0 });
  const controls = choices.length ? radios("answer", choices) : [labelled(say("Amount"), amount)];
  const reply = await ask({ content: [h("p", {}, question), ...controls], signal });
  if (!reply) return null;
  if (choices.length) return { answer: reply.values.answer };
  const typed = reply.values.amount || "0";
  return /^\d{1,6}$/.test(typed) ? { amount: Number(typed) } : decide({ question, choices }, signal);
}

/**
 * Ask which side to keep of each value that both changed.
 * @param {string} name
 * @param {{name: string, label: string, ours: string, theirs: string}[]} conflicts
 * @param {AbortSignal} [signal]
 */
export async function chooseSides(name, conflicts, signal) {
  const groups = conflicts.map((conflict) => {
    const sides = [
      { value: "ours", label: say("KeepOurs", { value: conflict.ours }) },
      { value: "theirs", label: say("KeepTheirs", { value: conflict.theirs }) },
    ];
    return h("fieldset", {}, h("legend", {}, conflict.label), ...radios(conflict.name, sides));
  });
  const reply = await ask({ content: [h("p", {}, say("Conflict", { name })), ...groups], signal });
  return reply?.values ?? null;
}
