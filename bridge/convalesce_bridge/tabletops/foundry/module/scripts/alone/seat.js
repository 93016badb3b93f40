// Which one tab runs the engine: one of the active GM's. A world setting names it, so that
// Foundry's server decides between two that ask at once.

import { ID, reporting } from "../text.js";
import { changes, holder, seatHolder } from "./memory.js";

const CHANNEL = `module.${ID}`;
// A tab that was closed is still named, and only its silence shows that it is gone.
const PATIENCE = 3_000;
// How long a tab that is cut off from Foundry plays on, if no other GM could take its place.
const GRACE = 10_000;

/**
 * @typedef {object} Occupant
 * @property {() => boolean} needsSeat
 * @property {() => void} seated
 * @property {() => Promise<void>} packUp Its last chance to save, before another tab's turn.
 * @property {() => void} unseated
 */

export class Seat {
  held = false;
  #tab = foundry.utils.randomID();
  #online = true;
  #passing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #silence;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #grace;
  #occupant;

  /** @param {Occupant} occupant */
  constructor(occupant) {
    this.#occupant = occupant;
    changes.addEventListener("seat", () => this.review());
    Hooks.on("userConnected", () => this.review());
    game.socket.on(CHANNEL, (/** @type {Json} */ message, /** @type {string} */ sender) => {
      if (message?.seat && game.users.get(sender)?.isGM) this.#hear(message, sender);
    });
    game.socket.on("disconnect", () => this.#loseFoundry());
    game.socket.on("connect", () => this.#setOnline(true));
    addEventListener("pagehide", () => this.held && this.#announce("free"));
  }

  review() {
    clearTimeout(this.#silence);
    const named = holder().tab === this.#tab;
    if (named && !this.#wanted) return void this.#pass({});
    this.#hold(named);
    if (!named && this.#wanted) this.#ask("ask");
  }

  /** Have the seat from another tab of this same GM. */
  insist() {
    this.#ask("insist");
  }

  get #wanted() {
    return this.#online && game.user.isActiveGM && this.#occupant.needsSeat();
  }

  #loseFoundry() {
    const isOnlyGM = !game.users.some((user) => user.isGM && user.active && !user.isSelf);
    clearTimeout(this.#grace);
    if (this.held && isOnlyGM) this.#grace = setTimeout(() => this.#setOnline(false), GRACE);
    else this.#setOnline(false);
  }

  /** @param {boolean} online */
  #setOnline(online) {
    clearTimeout(this.#grace);
    // Foundry does not replay what a tab missed, so one that was cut off must ask as a stranger.
    if (!online) this.#tab = foundry.utils.randomID();
    this.#online = online;
    this.review();
    if (this.held) this.#announce("held"); // Another tab may have asked meanwhile.
  }

  /** @param {"ask" | "insist"} how */
  #ask(how) {
    clearTimeout(this.#silence);
    if (!game.users.get(holder().user ?? "")?.active) return this.#take();
    this.#announce(how);
    this.#silence = setTimeout(() => this.#take(), PATIENCE);
  }

  #take() {
    if (this.#wanted) void reporting(() => seatHolder({ user: game.user.id, tab: this.#tab }));
  }

  /**
   * @param {{seat: string, tab: string}} message
   * @param {string} user
   */
  #hear({ seat, tab }, user) {
    if (tab === holder().tab) {
      clearTimeout(this.#silence);
      if (seat === "free") this.#take();
    } else if (this.held && (seat === "ask" || seat === "insist")) {
      this.#announce("held");
      if (seat === "insist") void this.#pass({ user, tab });
    }
  }

  /** @param {import("./memory.js").Holder} next */
  async #pass(next) {
    if (this.#passing) return;
    this.#passing = true;
    try {
      if (this.held) await this.#occupant.packUp();
      this.#hold(false);
      if (holder().tab === this.#tab) await seatHolder(next);
    } finally {
      this.#passing = false;
    }
  }

  /** @param {boolean} held */
  #hold(held) {
    if (held === this.held) return;
    this.held = held;
    if (held) this.#occupant.seated();
    else this.#occupant.unseated();
  }

  /** @param {"ask" | "insist" | "held" | "free"} seat */
  #announce(seat) {
    game.socket.emit(CHANNEL, { seat, tab: this.#tab });
  }
}
