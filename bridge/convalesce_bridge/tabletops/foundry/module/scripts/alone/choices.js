// What the GM is asked about a campaign that has no server. A dismissed dialog gives null.

import { ask, labelled, radios } from "../dialogs.js";
import { h, notify, say } from "../text.js";
import { shelf } from "./memory.js";
import { dated, tell } from "./words.js";

/** @typedef {import("./memory.js").Copy} Copy */

/**
 * @param {{name: string, title: string, summary: string}[]} games
 * @param {AbortSignal} signal
 * @returns {Promise<import("./copies.js").Source | null>}
 */
export async function chooseGame(games, signal) {
  const choices = games.map(({ name, title, summary }) => {
    const radio = h("input", { type: "radio", name: "preset", value: name });
    return h("label", { class: "convalesce-choice" }, radio, h("span", {}, h("b", {}, title), h("br"), summary));
  });
  /** @type {HTMLInputElement | null | undefined} */
  let picker;
  const reply = await ask({
    content: [
      h("p", {}, tell(shelf().copy ? "ChooseAnother" : "ChooseGame")),
      ...choices,
      labelled(tell("OrFile"), h("input", { type: "file", accept: ".campaign,.backup" })),
    ],
    buttons: { play: tell("Play") },
    onRender: (dialog) => (picker = /** @type {HTMLInputElement} */ (dialog.querySelector("[type=file]"))),
    signal,
  });
  if (!reply) return null;
  const file = picker?.files?.[0];
  if (file) return { name: file.name.replace(/\.campaign$/i, ""), file: new Uint8Array(await file.arrayBuffer()) };
  if (reply.values.preset) return { preset: reply.values.preset };
  notify("warn", tell("NothingChosen"));
  return chooseGame(games, signal);
}

/**
 * @param {{revision: number, storedAt: number}} own
 * @param {string} reason Why the GM must choose.
 * @param {AbortSignal} signal
 */
export async function chooseCopy(own, reason, signal) {
  const copies = [
    { value: "world", label: tell("WorldsCopy", { copy: describe(/** @type {Copy} */ (shelf().copy)) }) },
    { value: "browser", label: tell("BrowsersCopy", { when: dated(own.storedAt), revision: own.revision }) },
  ];
  const content = [h("p", {}, reason), ...radios("copy", copies), h("p", {}, tell("OtherIsKept"))];
  const reply = await ask({ content, buttons: { play: tell("Play") }, signal });
  return reply?.values.copy ?? null;
}

/** @param {boolean} playable Whether this tab could play one. */
export async function chooseAside(playable) {
  const copies = shelf().aside.toReversed();
  const choices = copies.map((copy, index) => ({ value: String(index), label: describe(copy) }));
  const reply = await ask({
    content: [h("p", {}, tell("AsideHint")), ...radios("copy", choices, "0")],
    buttons: { download: tell("DownloadCopy"), ...(playable && { play: tell("PlayCopy") }) },
  });
  return reply && { action: reply.action, copy: copies[Number(reply.values.copy)] };
}

/**
 * @param {Node[]} content
 * @param {import("./alone.js").Actions} actions
 */
export async function chooseAction(content, actions) {
  const labels = Object.entries(actions).map(([action, { label }]) => [action, label]);
  const reply = await ask({ content, buttons: { close: say("Close"), ...Object.fromEntries(labels) } });
  if (reply) await actions[reply.action]?.act();
}

export async function confirmLeaving() {
  return !!(await ask({ content: [h("p", {}, tell("LeaveHint"))], buttons: { ok: say("Confirm") } }));
}

/** @param {Copy} copy */
function describe({ by, at, revision }) {
  return tell("Copy", { by, when: dated(at), revision });
}
