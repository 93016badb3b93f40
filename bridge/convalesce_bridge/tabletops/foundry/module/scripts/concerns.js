// Whatever keeps something out of sync, shown to the GM until it is put right.

import { button } from "./text.js";

/**
 * @typedef {object} Concern
 * @property {string} label
 * @property {() => unknown} act What a click does about it.
 * @property {(actor: Actor) => boolean} [isAbout] Whether it shows on this actor's sheet and token.
 * @property {boolean} [unlisted] Whether it is left off the list above the players.
 */

/** Sends the event `change`. */
export class Concerns extends EventTarget {
  /** @type {Map<unknown, Concern>} */
  #byKey = new Map();

  get listed() {
    return [...this.#byKey.values()].filter(({ unlisted }) => !unlisted);
  }

  /** @param {Actor} actor */
  about(actor) {
    return [...this.#byKey.values()].filter(({ isAbout }) => isAbout?.(actor));
  }

  /**
   * @param {unknown} key
   * @param {Concern | null} concern Null once there is none.
   */
  put(key, concern) {
    const before = this.#byKey.get(key);
    if (concern) this.#byKey.set(key, concern);
    else this.#byKey.delete(key);
    if (before?.label !== concern?.label) this.dispatchEvent(new Event("change"));
  }

  /**
   * Closing a dialog decides nothing: it waits as a concern, and a click opens it again.
   * @template Answer
   * @param {() => Promise<Answer | null>} ask
   * @param {Omit<Concern, "act">} waiting
   * @param {AbortSignal} signal
   * @returns {Promise<Answer | null>} Null if the question is withdrawn through `signal`.
   */
  async untilAnswered(ask, waiting, signal) {
    while (!signal.aborted) {
      const answer = await ask();
      if (answer || signal.aborted) return answer;
      await new Promise((act) => {
        this.put(waiting, { ...waiting, act: () => act(null) });
        signal.addEventListener("abort", act);
      });
      this.put(waiting, null);
    }
    return null;
  }
}

/** @param {Concern} concern */
export function concernButton({ label, act }) {
  return button(label, act, { class: "convalesce-concern" });
}
