import { button, focus, h, uniqueId } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { placeStrip } from "./announce.js";
import { clearRefusal, form } from "./attempt.js";

/**
 * @typedef {object} Heading
 * @property {string} title
 * @property {string} [about] Names the characters.
 * @property {boolean} [wide]
 * @property {() => Promise<boolean>} [mayClose] Asked when Close is pressed. Esc always closes.
 */

/**
 * Open a dialog in place of any other. Changes to the campaign never redraw it, and a stray
 * click outside does not close it, so what is typed there is safe.
 * @param {Heading} heading
 * @param {(dialog: {close: () => void, closed: AbortSignal}) => Child} draw
 */
export function openDialog({ title, about, wide = false, mayClose }, draw) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  clearRefusal();
  const id = uniqueId();
  const life = new AbortController();
  const dialog = h("dialog", { class: wide && "wide", "aria-labelledby": id });
  const close = () => dialog.close();
  const leave = async () => (!mayClose || (await mayClose())) && close();
  const body = h("div", { class: "dialog-body" }, draw({ close, closed: life.signal }));
  dialog.append(
    h(
      "div",
      { class: "dialog-head" },
      h("h2", { id }, about && h("span", { class: "eyebrow" }, about, " "), title),
      button(icon("close"), leave, { class: "quiet square", "aria-label": t("Close") }),
    ),
    body,
  );
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    // A search box would keep this key for itself, and the page would drop its targets too.
    event.preventDefault();
    event.stopPropagation();
    close();
  });
  dialog.addEventListener("close", () => {
    life.abort();
    placeStrip();
    dialog.remove();
  });
  document.body.prepend(dialog);
  dialog.showModal();
  placeStrip();
  const first = body.querySelector("[autofocus]");
  focus(first);
  if (first instanceof HTMLInputElement) first.select();
}

/**
 * Say exactly what will be replaced or ended, and do it only once that is agreed.
 * @param {{title: string, about?: string, verb: string}} words @param {string[]} losses
 * @param {() => unknown} work
 * @param {() => void} [back] Shows what this dialog replaces, after either button.
 */
export function confirmFirst({ verb, ...heading }, losses, work, back) {
  openDialog(heading, ({ close, closed }) => {
    const leave = () => closed.aborted || (back ?? close)();
    return form(
      {},
      async () => {
        await work();
        leave();
      },
      h(
        "ul",
        { class: "losses" },
        losses.map((loss) => h("li", {}, loss)),
      ),
      h(
        "div",
        { class: "row submit" },
        button(t("Cancel"), leave, { autofocus: true }),
        h("button", { class: "harm" }, verb),
      ),
    );
  });
}
