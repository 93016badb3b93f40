// The way back to the home page, for the tab that came from there. No link ever holds it.

import { h } from "../dom.js";
import { t } from "../words.js";

/** @returns {string | null} */
export function homeAddress() {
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
