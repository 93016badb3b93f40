// Small pieces that several of the home's dialogs share.

import { Refusal } from "../connection.js";
import { button, h } from "../dom.js";
import { base64Of, saveFile } from "../files.js";
import { attempt } from "../forms/attempt.js";
import { copyButton } from "../forms/copy.js";
import { inputFor, ownField } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { language, t } from "../words.js";

// In base64, this is what fits in one message.
const MEGABYTES_AT_MOST = 23;
const NAMES_SHOWN = 6;

/** A button whose refusal is shown. @param {Child} label @param {() => unknown} work @param {Args} [look] */
export const action = (label, work, look) =>
  button(label, (pressed) => attempt(pressed, work), look);

/** @param {string} label */
export const submitRow = (label) =>
  h("div", { class: "row submit" }, h("button", { class: "primary" }, label));

/** @param {string} text */
export const hint = (text) => h("p", { class: "hint" }, text);

/** @param {string} text */
export const caution = (text) => h("p", { class: "caution" }, icon("warning"), text);

/** @param {string} link @param {string} label */
export function linkRow(link, label) {
  const box = h("input", { type: "text", readonly: true, value: link, "aria-label": label });
  return h("div", { class: "row link-row", "data-refusals": true }, box, copyButton(box));
}

/** @param {string} initial */
export function nameInput(initial) {
  const input = inputFor(ownField("name", "text", t("Name"), { required: true }), initial || null);
  input.element.querySelector("input")?.setAttribute("autofocus", "");
  return { element: input.element, read: () => input.read() ?? "" };
}

/** @param {{name: string}[]} party */
export function spellParty(party) {
  const names = party.slice(0, NAMES_SHOWN).map(({ name }) => name);
  if (party.length > NAMES_SHOWN) names.push("…");
  return names.join(", ") || t("No player character yet");
}

/** @param {Date} date @param {"short" | "medium"} [timeStyle] */
export const spellDate = (date, timeStyle = "short") =>
  new Intl.DateTimeFormat(localeOfDates(), { dateStyle: "long", timeStyle }).format(date);

/** The browser's own variety of the page's language, such as British English. */
const localeOfDates = () =>
  navigator.language.startsWith(language()) ? navigator.language : language();

/** @param {File} file */
export async function upload(file) {
  if (file.size > MEGABYTES_AT_MOST * 2 ** 20) {
    const values = { size: MEGABYTES_AT_MOST };
    throw new Refusal(
      t(
        "This file is over {size} MB. A campaign that large must be put in the folder by hand.",
        values,
      ),
    );
  }
  return { name: file.name, base64: await base64Of(file) };
}

/** Save the file, if there is one, and give what the GM should read. @param {Delivery} delivery */
export function receive({ file, notes }) {
  if (!file) return notes;
  const bytes = Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0));
  saveFile(file.name, new Blob([bytes]));
  return [t("{file} is in your downloads.", { file: file.name }), ...notes];
}
