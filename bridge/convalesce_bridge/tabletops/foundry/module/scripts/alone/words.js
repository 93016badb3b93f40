// The words of lang/alone-*.json.

import { say } from "../text.js";

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function tell(key, values) {
  return say(`Alone.${key}`, values);
}

/** Foundry's, if the module speaks it. */
export function language() {
  return game.i18n.lang === "fr" ? "fr" : "en";
}

/** @param {number} time In milliseconds since 1970. */
export function dated(time) {
  return new Date(time).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "medium" });
}
