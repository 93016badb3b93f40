// Rolls that the rules ask of the table.

import { ask, labelled } from "./dialogs.js";
import { findActor } from "./snapshot.js";
import { el, notify, reasonOf, say } from "./text.js";

export class Questions {
  /** @type {Map<string, {question: Json, dialog?: AbortController}>} By id. */
  #open = new Map();
  #relay;

  /** @param {import("./relay.js").Relay} relay */
  constructor(relay) {
    this.#relay = relay;
  }

  get all() {
    return [...this.#open.values()].map(({ question }) => question);
  }

  /** @param {Json[]} questions All those that this user may answer now. */
  update(questions) {
    const before = this.#open;
    this.#open = new Map();
    for (const question of questions) {
      const known = before.get(question.id);
      const unchanged = known?.question.asked === question.asked;
      this.#open.set(question.id, unchanged && known ? known : { question });
      if (unchanged) before.delete(question.id);
      else if (question.asked === game.user.id) this.put(question.id);
      if (!unchanged) redrawSheet(question);
    }
    for (const { question, dialog } of before.values()) {
      dialog?.abort();
      redrawSheet(question);
    }
  }

  /**
   * Ask until the faces are accepted. If the dialog is dismissed, the sheet's panel reopens it.
   * @param {string} id
   */
  async put(id) {
    const open = this.#open.get(id);
    if (!open) return;
    open.dialog?.abort();
    open.dialog = new AbortController();
    const { question, dialog } = open;
    while (!dialog.signal.aborted) {
      const args = await askFaces(question, dialog.signal);
      if (!args) return;
      try {
        await this.#relay.request({
          type: "act",
          command: "answer",
          uuids: question.uuid ? [question.uuid] : [],
          args: { ...args, character: { id: question.character }, question: id },
        });
        return;
      } catch (error) {
        notify("warn", reasonOf(error));
      }
    }
  }
}

/** @param {Json} question */
function redrawSheet({ uuid }) {
  const sheet = uuid && findActor(uuid)?.sheet;
  if (sheet?.rendered) sheet.render();
}

/**
 * @param {Json} question
 * @param {AbortSignal} signal
 */
async function askFaces({ text, count, lowest, highest, step }, signal) {
  const dice = Array.from({ length: count }, (_, index) => {
    const face = el("input", { type: "number", name: `die${index}`, min: lowest, max: highest, step });
    return labelled(say("Die", { number: index + 1 }), face);
  });
  const buttons = { faces: say("Answer"), auto: say("RollForMe") };
  const reply = await ask({ content: [el("p", {}, text), ...dice], buttons, signal });
  if (!reply) return null;
  if (reply.action === "auto") return { auto: true };
  return { dice: Object.values(reply.values).filter(Boolean).map(Number) };
}
