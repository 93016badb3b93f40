import { Refusal } from "../connection.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { attempt } from "./attempt.js";

const CONFIRMATION_MS = 2000;

/**
 * A button that copies a box's text.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {() => unknown} [filled] Settles once the box is up to date.
 */
export function copyButton(box, filled) {
  const face = h("span", { class: "face", "aria-live": "polite" });
  const rest = () => fill(face, icon("copy"), t("Copy"));
  const copy = async () => {
    await filled?.();
    await copyFrom(box);
    fill(face, icon("check"), t("Copied"));
    setTimeout(rest, CONFIRMATION_MS);
  };
  rest();
  return button(face, (pressed) => attempt(pressed, copy), { class: "primary" });
}

/** @param {HTMLInputElement | HTMLTextAreaElement} box */
async function copyFrom(box) {
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // A page served over plain http on a local network has no clipboard API.
    box.select();
    if (!document.execCommand("copy")) throw new Refusal(t("Copy the selected text by hand."));
  }
}
