// Words and elements. Everything that a user typed goes through here, and stays text.

import { h } from "./elements.js";

export { h };

export const ID = "convalesce";

/**
 * Options for writing one of our flags. Drawing a sheet again would discard what is being typed.
 * @returns {Json}
 */
export const quietly = () => ({ [ID]: true, render: false });

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const pattern = game.i18n.localize(`CONVALESCE.${key}`);
  return pattern.replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
}

/**
 * @param {string | Node} label
 * @param {() => unknown} action
 * @param {Record<string, string>} [attributes]
 */
export function button(label, action, attributes = { class: "convalesce-button" }) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", (event) => {
    event.stopPropagation();
    reporting(action);
  });
  return element;
}

/** @param {[string, string][]} pairs */
export function rows(pairs) {
  const cells = pairs.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
  return h("dl", { class: "convalesce-rows" }, ...cells);
}

/**
 * Foundry turns `[[1d6]]`, `@UUID[…]` and addresses into links, even in escaped text.
 * An invisible word joiner inside each stops that.
 * @param {string} text
 */
export function inert(text) {
  return text.replace(/[@&[]|:(?=\/\/)|www(?=\.)/gi, "$&\u2060");
}

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications?.[level](h("span", {}, text).innerHTML);
}

/**
 * Run something that a user asked for, and tell them if it fails.
 * @param {() => unknown} action
 */
export async function reporting(action) {
  try {
    await action();
  } catch (error) {
    notify("warn", reasonOf(error));
  }
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
