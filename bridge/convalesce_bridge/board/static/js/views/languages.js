// The viewer's way to another language.

import { button, h } from "../dom.js";
import { openDialog } from "../forms/dialog.js";
import { capitalised, switchLanguage, t, tagOf } from "../words.js";

/** With one other language it goes there, and with more it opens their list. */
export function languageButton(
  /** @type {{languages: string[], language: string}} */ { languages, language },
) {
  const others = languages.filter((code) => code !== language);
  if (others.length === 1) {
    const [code] = others;
    return shortButton(code, nameOf(code), () => switchLanguage(code), tagOf(code));
  }
  const choices = () =>
    others.map((code) => button(nameOf(code), () => switchLanguage(code), { lang: tagOf(code) }));
  const choose = () =>
    openDialog({ title: t("Language") }, () => h("div", { class: "row" }, choices()));
  return shortButton(language, t("Language"), choose);
}

/** @param {string} code @param {string} title @param {() => void} act @param {string} [lang] */
function shortButton(code, title, act, lang) {
  const short = code.split("_")[0].toUpperCase();
  const names = { "aria-label": `${short}, ${title}`, title, lang };
  return button(short, act, { class: "quiet square", ...names });
}

/** A language's name for itself. @param {string} code */
export function nameOf(code) {
  const tag = tagOf(code);
  const known = tag !== "en" || code === "en";
  return capitalised((known && new Intl.DisplayNames(tag, { type: "language" }).of(tag)) || code);
}
