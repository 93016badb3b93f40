// World time and the combat tracker, which are reported together so that neither counts twice.

import { whisperToGMs } from "./chat.js";
import { decide } from "./dialogs.js";
import { settleDelay } from "./settings.js";
import { ours } from "./writes.js";

export class ClockSync {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #settling;
  #stale = false;
  /** @type {number | null} The time that we set, until the server has heard of it. */
  #written = null;
  /** @type {{question: string, dialog: AbortController} | null} */
  #asking = null;
  #lastReasons = "";
  #writer;

  /** @param {import("./writer.js").Writer} writer */
  constructor(writer) {
    this.#writer = writer;
  }

  /** The timer is not restarted, or a calendar that runs by itself would never be heard. */
  touch() {
    this.#settling ??= setTimeout(() => this.settle(), settleDelay());
  }

  settle() {
    if (this.#settling === undefined) return;
    clearTimeout(this.#settling);
    this.#settling = undefined;
    this.refresh();
  }

  refresh() {
    this.#stale = true;
    this.#writer.inTurn(async () => {
      if (this.#stale && this.#settling === undefined) await this.#report();
    });
  }

  pause() {
    this.#asking?.dialog.abort();
    this.#asking = null;
  }

  /** @param {object} [decision] */
  async #report(decision = {}) {
    if (!this.#writer.writing) return;
    this.#stale = false;
    const time = Math.floor(game.time.worldTime);
    const started = game.combats.filter((combat) => combat.started);
    const combats = Object.fromEntries(started.map((combat) => [combat.id, combat.round]));
    const order = orderOf(started.find((combat) => combat.active) ?? started[0]);
    const params = { time, combats, order, written: this.#written, ...decision };
    const reply = await this.#writer.call("foundry.time", params);
    this.#written = null;
    if (reply.ask) return this.#ask(reply.ask);
    this.pause();
    if (reply.set !== null) {
      // By the difference, so that time which passed meanwhile is kept.
      await game.time.advance(reply.set - time, ours());
      this.#written = reply.set;
      if (Math.floor(game.time.worldTime) !== time) this.refresh();
    }
    await this.#tell(reply.reasons);
  }

  /**
   * A clock that is held up says why once, not at every tick of the calendar.
   * @param {string[]} reasons
   */
  async #tell(reasons) {
    const told = reasons.join(" ");
    if (told && told !== this.#lastReasons) await whisperToGMs(told);
    if (told) this.#lastReasons = told;
  }

  /** Our clock has moved, so a reason that comes again is news. */
  moved() {
    this.#lastReasons = "";
    this.refresh();
  }

  /** @param {Json} asked */
  #ask(asked) {
    // Ticks change the span in the question, and must not keep reopening the dialog.
    const question = JSON.stringify([asked.choices, asked.days]);
    if (this.#asking?.question === question) return;
    this.pause();
    const dialog = new AbortController();
    this.#asking = { question, dialog };
    decide(asked, dialog.signal).then((decision) => {
      if (dialog.signal.aborted) return;
      this.#asking = null;
      this.#writer.inTurn(() => this.#report(decision));
    });
  }
}

/**
 * By the uuid of each actor. A combatant that has none goes by its own, which is linked to nobody.
 * @param {Combat | undefined} combat
 */
function orderOf(combat) {
  /** @param {Combatant} combatant */
  const key = (combatant) => combatant.actor?.uuid ?? combatant.uuid;
  // Systems break ties with decimals. An actor that is in twice is listed by its first go.
  const numbers = (combat?.turns ?? [])
    .map((each) => [key(each), each.initiative === null ? null : Math.floor(each.initiative ?? 0)])
    .reverse();
  return { numbers: Object.fromEntries(numbers), acting: combat?.combatant ? key(combat.combatant) : null };
}
