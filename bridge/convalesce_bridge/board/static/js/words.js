// The page's own words. Whatever concerns the game comes from the server, already translated.

import { FRENCH } from "./french.js";
import { recall, remember } from "./preferences.js";

const root = document.documentElement;

/**
 * The viewer's language, or null to take the campaign's. Many French speakers leave their
 * browser in English, so only a browser in French counts as a choice.
 * @returns {string | null}
 */
export function preferredLanguage() {
  const browser = navigator.language.startsWith("fr") ? "fr" : null;
  const choices = [new URLSearchParams(location.search).get("lang"), recall("language"), browser];
  return choices.find((choice) => choice === "en" || choice === "fr") ?? null;
}

export const language = () => root.lang;

/** @param {string} code */
export function speak(code) {
  root.lang = code;
}

/** Load the page again in another language. @param {string} code */
export function switchLanguage(code) {
  remember("language", code);
  const address = new URL(location.href);
  address.searchParams.set("lang", code);
  location.replace(address);
}

/** Translate, then fill in each `{name}`. @param {string} english @param {Args} values */
export function t(english, values = {}) {
  const text = (language() === "fr" && FRENCH[english]) || english;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} label @param {string | number} value */
export const labelled = (label, value) => t("{label}: {value}", { label, value });

/** A fact's or a field's value, for reading. @param {unknown} value @returns {string} */
export function spell(value) {
  if (value === null || value === undefined) return "—";
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (Array.isArray(value)) return value.map(spell).join(", ");
  return typeof value === "number" ? String(value).replace("-", "−") : String(value);
}

/** Whether a search finds this text, whatever its case or accents. */
export function matches(/** @type {string} */ text, /** @type {string} */ search) {
  return fold(text).includes(fold(search.trim()));
}

/** Whether a search spells this text in full. @param {string} text @param {string} search */
export const spells = (text, search) => fold(text) === fold(search.trim());

/** @param {string} text */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
