// The campaign as this viewer knows it, kept up to date by the server.

import { Catalogue } from "./catalogue.js";
import { callApart, Connection, Refusal } from "./connection.js";
import { alreadyOnItsWay } from "./forms/attempt.js";
import { DAY } from "./time.js";
import { preferredLanguage, speak } from "./words.js";

/** The tag of a line that tells a player what an undo did to their command. */
export const TAKEN_BACK = "taken_back";
const RECENT_ENTRIES = 100;
// An answer that takes longer is announced as late.
const PATIENCE_MS = 2000;

/**
 * @typedef {object} Events
 * @property {import("./connection.js").Status} status
 * @property {void} ready The first snapshot and the page's words are here. It comes once.
 * @property {void} change The overview, and maybe cards, are new.
 * @property {void} catalogue
 * @property {Entry[]} entries Lines were added to the log.
 * @property {void} history The log was replaced.
 * @property {void} summary There may be another summary, or none.
 * @property {void} waiting A command became late, or one that was late has its answer.
 * @property {void} command This viewer is sending a command.
 * @property {Reply} outcome The reply to this viewer's own command.
 */

export class Game {
  name = "";
  gm = false;
  role = "";
  /** Tells this viewer of this campaign from others in the same browser. Set before "ready". */
  seat = "";
  /** Set before "ready". */
  overview = /** @type {Overview} */ ({});
  /** A card is replaced, never changed, so views compare them by identity. @type {Map<string, Card>} */
  cards = new Map();
  catalogue = new Catalogue();
  /** @type {Entry[]} */
  recent = [];
  /** That of the last long skip that has not been undone. @type {Summary | null} */
  summary = null;
  /** The lines that tell of players' commands which were taken back. @type {Entry[]} */
  takenBack = [];
  /** Why nothing can be saved, if the campaign's file was moved, deleted or replaced. */
  fileLost = "";
  /** Those that the server speaks. @type {string[]} */
  languages = [];
  /** Chosen once, so a change of the campaign's language leaves this page as it is. */
  language = "";
  /** New rules' buttons come before their commands do. This settles once those are known too. */
  rulesKnown = Promise.resolve();
  #words = "";
  /** The late commands, each with the revision at which it was sent. @type {Set<{said: string, revision: number}>} */
  #late = new Set();
  #events = new EventTarget();
  #address;
  #hello;
  #connection;

  /** @param {URL} address @param {string} token */
  constructor(address, token) {
    this.#address = address;
    this.#hello = () => ({ token, language: this.language || null });
    this.#connection = new Connection(address, {
      hello: this.#hello,
      greeted: (snapshot) => this.#start(snapshot).catch(untilReconnected),
      changed: (change) => this.#follow(change),
      fileLost: (text) => {
        this.fileLost = text;
        this.#emit("change");
      },
      status: (status) => this.#emit("status", status),
    });
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name @param {(detail: Events[Name]) => void} listen
   * @param {AbortSignal} [signal] Ends the listening.
   */
  on(name, listen, signal) {
    const relay = (/** @type {Event} */ event) => listen(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, relay, { signal });
  }

  /**
   * Draw now, and after any change to the campaign or its rules.
   * @param {() => void} draw @param {AbortSignal} [signal]
   */
  watch(draw, signal) {
    this.on("change", draw, signal);
    this.on("catalogue", draw, signal);
    draw();
  }

  /** Every card, in the order in which the characters were added. */
  get characters() {
    return [...this.cards.values()].sort((a, b) => Number(a.id.slice(1)) - Number(b.id.slice(1)));
  }

  /** The player characters who are in play. */
  get party() {
    return this.characters.filter(({ facts }) => !(facts.npc || facts.dead || facts.shelved));
  }

  /** @param {string} method @param {Args} [params] */
  call(method, params) {
    return this.#connection.call(method, params);
  }

  /** @param {Args} params @param {Parameters<typeof callApart>[4]} watcher @returns {Promise<Forecast>} */
  forecast(params, watcher) {
    return callApart(this.#address, this.#hello(), "forecast", params, watcher);
  }

  /** Whether a command's answer is late. */
  get waiting() {
    return this.#late.size > 0;
  }

  /** @param {string} name @param {Args} args @returns {Promise<Reply>} */
  async command(name, args = {}) {
    const sent = { said: JSON.stringify([name, args]), revision: this.overview.revision };
    // Whoever repeats a command that has shown no effect thinks it lost, and would pay twice.
    for (const { said, revision } of this.#late) {
      if (said === sent.said && revision === sent.revision) throw alreadyOnItsWay();
    }
    this.#emit("command");
    const timer = setTimeout(() => {
      this.#late.add(sent);
      this.#emit("waiting");
    }, PATIENCE_MS);
    // `crypto.randomUUID` is missing from pages served over plain http on a local network.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    try {
      return this.#report(await this.call("command", { name, args, key }));
    } finally {
      clearTimeout(timer);
      if (this.#late.delete(sent)) this.#emit("waiting");
    }
  }

  /**
   * Import files, unless the GM has yet to agree to what they replace, or to see their preview.
   * @param {Args} request @returns {Promise<{replaces?: string[], preview?: Preview}>}
   */
  async import(request) {
    this.#emit("command");
    const { replaces, preview, ...reply } = await this.call("board.import", request);
    if (!replaces && !preview) this.#report(reply);
    return { replaces, preview };
  }

  /** Let the viewer know what came of their own doing. @param {Reply} reply */
  #report(reply) {
    this.#emit("outcome", reply);
    return reply;
  }

  /** @param {Snapshot} snapshot */
  async #start(snapshot) {
    this.fileLost = ""; // The server says it again after each greeting.
    const { characters, campaign, role, last_summary, taken_back, ...overview } = this.language
      ? snapshot
      : await this.#chooseLanguage(snapshot.language);
    this.name = campaign;
    this.role = role;
    this.gm = role === "gm";
    this.overview = overview;
    this.cards = new Map(characters.map((card) => [card.id, card]));
    this.summary = last_summary;
    if (!this.gm) this.takenBack = taken_back;
    this.#emit("change");
    this.#emit("summary");
    const own = characters.filter((card) => card.own).map(({ id }) => id);
    this.seat ||= this.gm ? (await this.call("board.id")).id : [campaign, ...own].join(".");
    await this.#loadRules();
    await this.#loadLog();
  }

  /** @param {string} usual The campaign's. @returns {Promise<Snapshot>} */
  async #chooseLanguage(usual) {
    this.languages = (await this.call("catalogue")).languages;
    const language = preferredLanguage(this.languages) ?? usual;
    const snapshot = await this.call("show", { language });
    this.language = language;
    return snapshot;
  }

  /** @param {Changed} change */
  #follow({ characters, removed, log, rules_changed, history_changed, summary, ...overview }) {
    // A player may read the past of a character whom they see, and of no other.
    const castChanged = removed.length || characters.some(({ id }) => !this.cards.has(id));
    const skipped = summary || overview.time - this.overview.time >= DAY;
    const takenBack = log.filter(({ tag }) => tag === TAKEN_BACK);
    this.takenBack = [...this.takenBack, ...takenBack];
    // What an undo says of itself is no part of the log.
    const added = history_changed ? [] : log.filter((entry) => !takenBack.includes(entry));
    this.overview = overview;
    for (const card of characters) this.cards.set(card.id, card);
    for (const id of removed) this.cards.delete(id);
    this.recent = [...this.recent, ...added].slice(-RECENT_ENTRIES);
    this.#emit("change");
    this.#emit("entries", added);
    if (skipped || history_changed) this.#loadSummary().catch(untilReconnected);
    if (rules_changed && this.#words) this.rulesKnown = this.#loadRules().catch(untilReconnected);
    // Other rules may tell the past otherwise: a calendar dates it.
    if (history_changed || rules_changed || (castChanged && !this.gm)) {
      this.#loadLog().catch(untilReconnected);
    }
  }

  async #loadRules() {
    const [listed, orders, { words }] = await Promise.all(
      ["catalogue", "board.orders", "board.words"].map((method) => this.call(method)),
    );
    const [before, now] = [this.#words, JSON.stringify(words)];
    this.#words = now;
    this.catalogue = new Catalogue({ ...listed, orders: orders.fields });
    speak(this.language, words);
    if (!before) this.#emit("ready");
    // Other rules may bring other words, and most of the page is written only once.
    else if (now !== before) location.reload();
    this.#emit("catalogue");
  }

  /** Only the server knows which skips an undo has left standing. */
  async #loadSummary() {
    this.summary = (await this.call("show")).last_summary;
    this.#emit("summary");
  }

  async #loadLog() {
    this.recent = (await this.call("log", { limit: RECENT_ENTRIES })).log;
    this.#emit("history");
  }

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} [detail] */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** Give up on a background request: reconnecting makes it again. @param {unknown} error */
export function untilReconnected(error) {
  if (!(error instanceof Refusal)) throw error;
}
