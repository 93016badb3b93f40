// The way back to the home page, for the tab that came from there. No link ever holds it.

import { localEngine } from "../connection.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/** @returns {string | null} */
export function homeAddress() {
  if (localEngine()) return null; // The page around the board has its own way back.
  try {
    return sessionStorage.getItem("convalesce.home");
  } catch {
    return null; // A browser may forbid storage altogether.
  }
}

/** A link to the home page, or null. @param {Child} [picture] It stands for the link's words. */
export function homeLink(picture) {
  const [href, name] = [homeAddress(), t("All campaigns")];
  const named = picture ? { class: "home-link", title: name, "aria-label": name } : {};
  return href ? h("a", { href, ...named }, picture ?? name) : null;
}

/** The home page says it, but with no socket, and this file's words are known without one. */
export const staleHomeAdvice = () =>
  t("The home page has a new link at each start. Use the one that “convalesce start” printed.");
