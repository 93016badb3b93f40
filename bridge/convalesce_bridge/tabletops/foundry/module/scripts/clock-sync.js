// World time and the combat tracker, which are reported together so that neither counts twice.

import { whisperToGMs } from "./chat.js";
import { decide } from "./dialogs.js";
import { settleDelay } from "./settings.js";
import { notify, say } from "./text.js";
import { calendarOfWorld, combatsOfWorld, orderOf, scenesOf } from "./world-time.js";
import { ours } from "./writes.js";

export class ClockSync {
  /** Whether the campaign's clock is behind, and waits to be allowed to follow. */
  held = false;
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

  /** The server is away: it will say again whatever still matters. */
  pause() {
    this.#withdrawQuestion();
    this.#showHold(null);
    this.#showLeft([]);
  }

  #withdrawQuestion() {
    this.#asking?.dialog.abort();
    this.#asking = null;
  }

  /** @param {object | null} [decision] */
  async #report(decision) {
    if (!this.#writer.writing) return;
    this.#stale = false;
    const time = Math.floor(game.time.worldTime);
    const { played, left } = combatsOfWorld();
    this.#showLeft(left);
    const reply = await this.#writer.call("foundry.time", {
      time,
      calendar: calendarOfWorld(),
      combats: Object.fromEntries(played.map((combat) => [combat.id, combat.round])),
      order: orderOf(played.find((combat) => combat.active) ?? played[0]),
      written: this.#written,
      ...decision,
    });
    this.#written = null;
    this.#showHold(reply.held ? reply.reasons.join(" ") : null);
    if (reply.ask) return this.#ask(reply.ask);
    this.#withdrawQuestion();
    // "Ignore" gives the campaign's days other dates.
    if (decision) this.refresh();
    if (reply.set !== null) {
      // By the difference, so that time which passed meanwhile is kept.
      await game.time.advance(reply.set - time, ours());
      this.#written = reply.set;
      if (Math.floor(game.time.worldTime) !== time) this.refresh();
    }
    await this.#tell(reply.reasons);
  }

  /** @param {string | null} reason */
  #showHold(reason) {
    this.held = reason !== null;
    const concern = { label: say("ClockHeld"), act: () => notify("warn", reason ?? "") };
    this.#writer.concerns.put("clock", this.held ? concern : null);
  }

  /** @param {Combat[]} combats */
  #showLeft(combats) {
    const scenes = combats.flatMap(scenesOf);
    const label = say("CombatLeft", { scenes: [...new Set(scenes.map(({ name }) => name))].join(", ") });
    this.#writer.concerns.put("combats", scenes.length ? { label, act: () => scenes[0].view() } : null);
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
    this.#withdrawQuestion();
    const dialog = new AbortController();
    this.#asking = { question, dialog };
    const ask = () => decide(asked, dialog.signal);
    this.#writer.concerns.untilAnswered(ask, { label: say("ClockWaits") }, dialog.signal).then((decision) => {
      if (dialog.signal.aborted) return;
      this.#asking = null;
      this.#writer.inTurn(() => this.#report(decision));
    });
  }
}
