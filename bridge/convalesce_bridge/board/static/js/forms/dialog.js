import { button, focus, h, uniqueId } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { clearRefusal } from "./attempt.js";

/**
 * Open a dialog in place of any other. Changes to the campaign never redraw it, and a stray
 * click outside does not close it, so what is typed there is safe.
 * @param {{title: string, about?: string, wide?: boolean}} heading `about` names the characters.
 * @param {(dialog: {close: () => void, closed: AbortSignal}) => Child} draw
 */
export function openDialog({ title, about, wide = false }, draw) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  clearRefusal();
  const id = uniqueId();
  const life = new AbortController();
  const dialog = h("dialog", { class: wide && "wide", "aria-labelledby": id });
  const close = () => dialog.close();
  const body = h("div", { class: "dialog-body" }, draw({ close, closed: life.signal }));
  dialog.append(
    h(
      "div",
      { class: "dialog-head" },
      h("h2", { id }, about && h("span", { class: "eyebrow" }, about, " "), title),
      button(icon("close"), close, { class: "quiet square", "aria-label": t("Close") }),
    ),
    body,
  );
  dialog.addEventListener("close", () => {
    life.abort();
    dialog.remove();
  });
  document.body.prepend(dialog);
  dialog.showModal();
  const first = body.querySelector("[autofocus]");
  focus(first);
  if (first instanceof HTMLInputElement) first.select();
}
