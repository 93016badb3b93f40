// One linked actor: its edits go to the server in order, and the answers come back to its sheet.

import { whisperToGMs } from "./chat.js";
import { Disconnected } from "./connection.js";
import { chooseSides, decide } from "./dialogs.js";
import { settleDelay } from "./settings.js";
import { findActor, snapshot } from "./snapshot.js";
import { notify, reasonOf, reporting, say } from "./text.js";
import { applyWrite, writeCard } from "./writes.js";

// While the server is away, edits past this many are merged into the last.
const MOST_QUEUED = 200;
const MOST_TRIES = 3;

/** @typedef {{actor: ReturnType<typeof snapshot>, signals: string[], unheard: boolean, keep?: object | null}} Report */

export class ActorSync {
  /** @type {Json} The last one that the server sent. */
  panel = null;
  /** @type {Report[]} Kept apart, so that two blows never pass for one heavy one. */
  #queue = [];
  /** @type {Set<string>} */
  #signals = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #settling;
  #stale = false;
  /** What changed before the first report was done with nobody listening. */
  #unheard = true;
  /** @type {AbortController | null} */
  #asking = null;
  #conflict = { about: "[]", dialog: new AbortController() };
  #lastWrites = { spelt: "", tries: 0 };
  #lastComplaint = "";
  #isAbout = (/** @type {Actor} */ actor) => actor.uuid === this.uuid;
  #writer;

  /**
   * @param {import("./writer.js").Writer} writer
   * @param {string} uuid
   * @param {string} character
   */
  constructor(writer, uuid, character) {
    this.#writer = writer;
    this.uuid = uuid;
    this.character = character;
  }

  get actor() {
    return findActor(this.uuid);
  }

  /**
   * The actor was edited. Quick clicks, and a system's follow-up writes, settle into one change.
   * @param {string[]} [signals]
   */
  touch(signals = []) {
    for (const signal of signals) this.#signals.add(signal);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.settle(), settleDelay());
  }

  /** Stop waiting for more edits. */
  settle() {
    if (this.#settling === undefined) return;
    clearTimeout(this.#settling);
    this.#settling = undefined;
    // An open question is about a sheet that has changed since.
    const outdated = this.#asking !== null && this.#queue.length === 1;
    if (outdated) this.#withdrawQuestion();
    if (outdated || this.#queue.length >= MOST_QUEUED) {
      for (const signal of this.#queue.pop()?.signals ?? []) this.#signals.add(signal);
    }
    this.#capture();
    this.#schedule();
  }

  /** The character may have changed. */
  refresh() {
    this.#lastWrites.tries = 0;
    this.#schedule();
  }

  /** The server is away: it will ask again whatever still matters. */
  pause() {
    this.#withdrawQuestion();
    this.#showConflicts([]);
    this.#showTrouble();
  }

  /** Forget everything that was not reported. */
  stop() {
    this.pause();
    clearTimeout(this.#settling);
    this.#settling = undefined;
    this.#queue = [];
    this.#stale = false;
  }

  #schedule() {
    this.#stale = true;
    this.#writer.inTurn(() => this.#flush());
  }

  /** @param {Partial<Report>} [more] */
  #capture(more = {}) {
    const actor = this.actor;
    if (!actor) return;
    // Signals that come with an edit stay until that edit has settled.
    const signals = this.#settling === undefined ? [...this.#signals] : [];
    for (const signal of signals) this.#signals.delete(signal);
    this.#queue.push({ actor: snapshot(actor), signals, unheard: this.#unheard, ...more });
  }

  #isQuiet() {
    return this.#settling === undefined && !this.#queue.length;
  }

  async #flush() {
    while (this.#writer.writing && !this.#asking) {
      if (this.#stale && this.#isQuiet()) {
        this.#capture();
        if (!this.#queue.length) return this.#reportDeletion();
      }
      if (!this.#queue.length) return;
      await this.#send(this.#queue[0]);
    }
  }

  async #reportDeletion() {
    this.stop();
    await this.#writer.call("foundry.deleted", { uuid: this.uuid });
  }

  /** @param {Report} report */
  async #send(report) {
    const latest = this.#queue.length === 1 && this.#settling === undefined && !!this.actor;
    this.#stale = !latest;
    const reply = await this.#writer.call("foundry.report", { ...report, latest }).catch((error) => {
      if (error instanceof Disconnected) throw error;
      return { refused: reasonOf(error) };
    });
    if (this.#queue[0] !== report) return;
    if (reply.ask) return this.#ask(report, reply.ask);
    this.#queue.shift();
    this.#unheard = false;
    this.#showTrouble(reply.refused);
    if (reply.refused) return this.#complain(reply.refused);
    this.panel = reply.panel ?? null;
    const actor = this.actor;
    if (latest && actor && this.#isQuiet()) await this.#write(actor, reply);
    else this.#stale = true;
    for (const notice of reply.notices ?? []) await whisperToGMs(notice);
  }

  /**
   * @param {Actor} actor
   * @param {Json} reply
   */
  async #write(actor, { writes = [], conflicts = [] }) {
    this.#showConflicts(conflicts);
    const spelt = JSON.stringify(writes);
    const tries = spelt === this.#lastWrites.spelt ? this.#lastWrites.tries + 1 : 1;
    this.#lastWrites = { spelt, tries };
    if (!writes.length) {
      this.#lastComplaint = "";
    } else if (tries > MOST_TRIES) {
      const reason = say("SheetRefuses", { name: actor.name });
      this.#showTrouble(reason);
      await this.#complain(reason);
    } else {
      await reporting(async () => {
        for (const write of writes) await applyWrite(actor, write, this.#writer.campaign.time);
      });
      // The server takes a write for done only when it sees it on the sheet.
      this.#queue = [];
      this.#capture();
    }
    await writeCard(actor, this.panel);
  }

  /**
   * @param {Report} report
   * @param {Json} question
   */
  #ask(report, question) {
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#untilAnswered(() => decide(question, signal), signal).then((decision) => {
      if (signal.aborted) return;
      this.#asking = null;
      Object.assign(report, decision);
      this.#schedule();
    });
  }

  /**
   * @template Answer
   * @param {() => Promise<Answer | null>} ask
   * @param {AbortSignal} signal
   */
  #untilAnswered(ask, signal) {
    const label = say("ActorWaits", { name: this.panel?.name ?? this.actor?.name });
    return this.#writer.concerns.untilAnswered(ask, { label, isAbout: this.#isAbout }, signal);
  }

  #withdrawQuestion() {
    this.#asking?.abort();
    this.#asking = null;
  }

  /** @param {Json[]} conflicts */
  async #showConflicts(conflicts) {
    const about = JSON.stringify(conflicts);
    if (about === this.#conflict.about) return;
    this.#conflict.dialog.abort();
    this.#conflict = { about, dialog: new AbortController() };
    if (!conflicts.length) return;
    const { signal } = this.#conflict.dialog;
    const { name } = this.panel;
    const keep = await this.#untilAnswered(() => chooseSides(name, conflicts, signal), signal);
    if (signal.aborted) return;
    this.#conflict.about = "[]";
    this.settle();
    this.#capture({ keep });
    this.#schedule();
  }

  /** @param {string} [reason] Why this actor is out of sync, if it is. */
  #showTrouble(reason) {
    const label = say("ActorStuck", { name: this.panel?.name ?? this.actor?.name });
    const concern = { label, act: () => notify("warn", reason ?? ""), isAbout: this.#isAbout };
    this.#writer.concerns.put(this, reason ? concern : null);
  }

  /** @param {string} text */
  async #complain(text) {
    if (text === this.#lastComplaint) return;
    this.#lastComplaint = text;
    await whisperToGMs(text);
  }
}
