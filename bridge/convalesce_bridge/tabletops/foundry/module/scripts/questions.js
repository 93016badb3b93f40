// Rolls, choices and numbers that the rules ask of the table.

import { ask, labelled, radios } from "./dialogs.js";
import { h, notify, reasonOf, say } from "./text.js";

/** Sends the event `change`. */
export class Questions extends EventTarget {
  /** @type {Map<string, {question: Json, dialog?: AbortController}>} By id. */
  #open = new Map();
  #relay;

  /** @param {import("./relay.js").Relay} relay */
  constructor(relay) {
    super();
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
    }
    for (const { dialog } of before.values()) dialog?.abort();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Ask until the answer is accepted. If the dialog is dismissed, the sheet's panel reopens it.
   * @param {string} id
   */
  async put(id) {
    const open = this.#open.get(id);
    if (!open) return;
    open.dialog?.abort();
    open.dialog = new AbortController();
    const { question, dialog } = open;
    while (!dialog.signal.aborted) {
      const args = await askFor(question, dialog.signal);
      if (!args) return;
      try {
        await this.#relay.request({
          type: "act",
          command: "answer",
          uuids: question.uuid ? [question.uuid] : [],
          // A question with no character is the GM's own.
          args: { ...args, character: question.character && { id: question.character }, question: id },
        });
        return;
      } catch (error) {
        notify("warn", reasonOf(error));
      }
    }
  }
}

/**
 * The arguments of `answer`, or null if the dialog is dismissed.
 * @param {Json} question
 * @param {AbortSignal} signal
 */
async function askFor(question, signal) {
  const { controls, read } = FORMS[question.kind](question);
  const buttons = {
    answer: say("Answer"),
    ...(question.kind === "dice" && { auto: say("RollForMe") }),
    ...(question.withdrawable && { withdraw: say("Withdraw") }),
  };
  const lines = [...question.so_far, question.text].map((line) => h("p", {}, line));
  const reply = await ask({ content: [...lines, ...controls], buttons, signal });
  if (!reply) return null;
  return reply.action === "answer" ? read(reply.values) : { [reply.action]: true };
}

/** @type {Record<string, (question: Json) => {controls: Node[], read: (values: Json) => object}>} */
const FORMS = {
  dice: ({ count }) => ({
    // Unbounded, as a d10 is printed with a 0 and a d100 read as 00 or 100. The server knows the die.
    controls: Array.from({ length: count }, (_, index) =>
      labelled(say("Die", { number: index + 1 }), h("input", { type: "number", name: `die${index}`, min: 0 })),
    ),
    read: (values) => ({ dice: Object.values(values).filter(Boolean).map(Number) }),
  }),
  choice: ({ choices, default: usual }) => ({
    controls: radios("choice", choices, usual ?? choices[0].value),
    read: ({ choice }) => ({ choice }),
  }),
  number: ({ lowest: min, highest: max, default: value }) => ({
    controls: [labelled(say("Number"), h("input", { type: "number", name: "number", min, max, value }))],
    read: ({ number }) => ({ number: number ? Number(number) : null }),
  }),
};
