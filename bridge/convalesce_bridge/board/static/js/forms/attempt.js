// Doing what a control asks: once at a time, with any refusal shown beside it.

import { Refusal } from "../connection.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";

const REFUSAL_ID = "refusal";

/**
 * Run some work for a button or a form, unless its last work is still under way.
 * @param {HTMLElement} control @param {() => unknown} work
 * @returns {Promise<boolean>} Whether the work was done.
 */
export async function attempt(control, work) {
  if (control.hasAttribute("aria-busy")) return false;
  control.setAttribute("aria-busy", "true"); // Disabling it would take its focus away.
  try {
    return await attemptAgain(control, work);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * Run work that is harmless to repeat, and whose latest run must not be dropped. A refusal
 * appears in the field that it names, or else in the nearest element marked `data-refusals`.
 * @type {typeof attempt}
 */
export async function attemptAgain(control, work) {
  clearRefusal();
  // Found now, because a change may redraw the control before the answer comes.
  const zone = control.closest("[data-refusals]") ?? control;
  try {
    await work();
    return true;
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (error instanceof Refusal) showRefusal(zone, error);
    else if (!cancelled) throw error;
    return false;
  }
}

/** @param {Element} zone @param {Refusal} refusal */
function showRefusal(zone, refusal) {
  clearRefusal();
  const attributes = { id: REFUSAL_ID, class: "refusal", role: "alert" };
  const note = h("p", attributes, icon("danger"), refusal.message);
  const field = zone.querySelector(
    `[data-field="${CSS.escape(refusal.field ?? "")}"]:not([hidden])`,
  );
  (field ?? zone).append(note);
  field?.closest("details")?.setAttribute("open", "");
  const input = field?.querySelector("input, select");
  if (input instanceof HTMLElement) {
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-errormessage", REFUSAL_ID);
    if (zone.contains(document.activeElement)) input.focus();
  }
  note.scrollIntoView({ block: "nearest" });
}

export function clearRefusal() {
  document.getElementById(REFUSAL_ID)?.remove();
  const input = document.querySelector("[aria-invalid]");
  input?.removeAttribute("aria-invalid");
  input?.removeAttribute("aria-errormessage");
}

/**
 * A form that attempts its work when submitted.
 * @param {Args} attributes With `repeatable`, it may be submitted again before the answer comes.
 * @param {(submitter: HTMLElement | null) => unknown} work
 * @param {...Child} children
 */
export function form({ repeatable, ...attributes }, work, ...children) {
  const settings = { novalidate: true, autocomplete: "off", "data-refusals": true };
  const made = h("form", { ...settings, ...attributes }, children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    (repeatable ? attemptAgain : attempt)(made, () => work(event.submitter));
  });
  return made;
}

/**
 * The server often answers between the two clicks of a double click, and a held key repeats.
 * Either would act again, perhaps on whatever has taken the control's place.
 */
export function ignoreDoubleClicks() {
  const ignore = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
  addEventListener("mousedown", (event) => {
    // Outside a text box, the second press would only take the focus from what the first opened.
    const selectable =
      event.target instanceof Element && event.target.closest("input, textarea, .log");
    if (event.detail > 1 && !selectable) event.preventDefault();
  });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), {
    capture: true,
  });
}
