// Requests from any browser to the writing tab, over Foundry's own socket.

import { ID, reasonOf, say } from "./text.js";

const CHANNEL = `module.${ID}`;
const PATIENCE = 5_000;

/**
 * @typedef {object} Desk
 * @property {() => boolean} isOpen Whether this tab is the one that answers.
 * @property {(request: Json, user: User) => Promise<Json>} answer
 */

/** Sends the event `announcement`, with its `detail`, for what a GM's tab announces. */
export class Relay extends EventTarget {
  /** @type {Map<string, (message: Json) => void>} */
  #waiting = new Map();
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    super();
    this.#desk = desk;
    game.socket.on(CHANNEL, (/** @type {Json} */ message, /** @type {string} */ sender) => {
      // Foundry's server supplies the sender. A name inside the message could be anyone's.
      const user = game.users.get(sender);
      if (user && message) this.#receive(message, user);
    });
  }

  /**
   * @param {Json} request
   * @returns {Promise<Json>}
   */
  request(request) {
    if (this.#desk.isOpen()) return this.#desk.answer(request, game.user);
    const id = foundry.utils.randomID();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#waiting.get(id)?.({ error: say("NoWriter") }), PATIENCE);
      this.#waiting.set(id, ({ taken, error, result }) => {
        clearTimeout(timer);
        if (taken) return;
        this.#waiting.delete(id);
        if (error) reject(new Error(error));
        else resolve(result);
      });
      this.#send({ id, request }, game.users.filter((user) => user.isGM));
    });
  }

  /**
   * @param {Json} announcement
   * @param {User} user
   */
  announce(announcement, user) {
    if (user.isSelf) this.dispatchEvent(new CustomEvent("announcement", { detail: announcement }));
    else this.#send({ announcement }, [user]);
  }

  /**
   * @param {Json} message
   * @param {User[]} users
   */
  #send(message, users) {
    const recipients = users.map((user) => user.id);
    game.socket.emit(CHANNEL, { ...message, recipients }, { recipients });
  }

  /**
   * @param {Json} message
   * @param {User} sender
   */
  async #receive({ id, request, announcement, recipients, ...reply }, sender) {
    if (!recipients?.includes(game.user.id)) return;
    if (request) {
      if (!this.#desk.isOpen()) return;
      this.#send({ id, taken: true }, [sender]);
      const outcome = await this.#desk.answer(request, sender).then(
        (result) => ({ result }),
        (error) => ({ error: reasonOf(error) }),
      );
      this.#send({ id, ...outcome }, [sender]);
    } else if (sender.isGM) {
      if (announcement) this.announce(announcement, game.user);
      else this.#waiting.get(id)?.(reply);
    }
  }
}
