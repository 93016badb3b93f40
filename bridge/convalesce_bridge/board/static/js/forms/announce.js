// A strip for what must be read wherever the viewer is: over the page, or in the open dialog.

import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";

const standing = h("div", { "aria-live": "polite" });
const refusals = h("div", { "aria-live": "assertive" });
const strip = h("div", { class: "strip" }, standing, refusals);

/** A dialog makes all else inert, so the strip moves into it, and back out. */
export function placeStrip() {
  const place = document.querySelector("dialog[open] .dialog-head") ?? document.body;
  if (strip.parentElement !== place) place.prepend(strip);
}

/** Tell of something that was not done, when its form is no longer there. It stays until read. */
export function announce(/** @type {string} */ text) {
  const dismiss = button(icon("close"), () => line.remove(), {
    class: "quiet square",
    "aria-label": t("Dismiss"),
  });
  const line = h("p", { class: "grave" }, icon("danger"), h("span", {}, text), dismiss);
  placeStrip();
  refusals.append(line);
}

/** Say how things stand, until this is called again. @param {Child} line */
export function stand(line) {
  placeStrip();
  fill(standing, line);
}
