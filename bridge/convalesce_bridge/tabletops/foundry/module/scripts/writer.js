// A GM's tab. The server lets one of them write; the others stand by.

import { ActorSync } from "./actor-sync.js";
import { postLog } from "./chat.js";
import { ClockSync } from "./clock-sync.js";
import { Concerns } from "./concerns.js";
import { Connection, Disconnected, parseLink } from "./connection.js";
import { savedLink, worldId } from "./settings.js";
import { uuidOf } from "./snapshot.js";
import { isSpeaker } from "./speakers.js";
import { ID, notify, reasonOf, say } from "./text.js";
import { hasOwnCard, readCard, writeCard } from "./writes.js";

/**
 * @typedef {import("./connection.js").Trouble} Trouble
 * @typedef {"unpaired" | "connecting" | "writing" | "standby" | Trouble} State
 */

/** Sends the events `state` and `questions` when those change. */
export class Writer extends EventTarget {
  /** @type {State} */
  state = "unpaired";
  /** @type {Map<string, ActorSync>} By uuid. */
  actors = new Map();
  concerns = new Concerns();
  clock = new ClockSync(this);
  /** @type {Json} The last that was heard of the campaign as a whole. */
  campaign = { questions: [] };
  /** Whether an adapter or a mapping reads this world's game system. */
  readable = true;
  /** Where the campaign is, if anywhere. */
  locate = () => parseLink(savedLink());
  /** @type {string[]} */
  #signals = [];
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();
  #tab = foundry.utils.randomID();
  #toldUpTo = 0;

  get writing() {
    return this.state === "writing";
  }

  /** Connect, in place of any present connection. */
  start() {
    this.stop();
    const target = this.locate();
    if (!target) return this.#enter("unpaired");
    this.#connection = new Connection(target, {
      opened: (snapshot) => {
        this.campaign = snapshot;
        this.claim();
      },
      closed: (trouble) => this.#enter(trouble),
      notified: (method, params) => {
        if (method === "changed") this.#follow(params);
        if (method === "foundry.vacant") this.claim();
      },
    });
    this.#connection.open();
  }

  /** Connect as a stranger, since another copy of the campaign may remember this tab. */
  startAfresh() {
    this.forget();
    this.#tab = foundry.utils.randomID();
    this.start();
  }

  stop() {
    this.#connection?.close();
    this.#connection = null;
    this.#enter("connecting");
  }

  /** Drop the edits that wait for the server: they were not meant for another campaign. */
  forget() {
    for (const sync of this.actors.values()) sync.stop();
    this.actors.clear();
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  async call(method, params) {
    if (!this.#connection) throw new Disconnected(say("NotConnected"));
    return this.#connection.call(method, params);
  }

  /**
   * Exchanges happen one at a time, in the order of their causes.
   * @param {() => Promise<unknown>} task
   */
  inTurn(task) {
    this.#turns = this.#turns.then(task).catch((error) => {
      // Reconnecting reports everything again.
      if (error instanceof Disconnected) return;
      console.error(error);
      notify("error", reasonOf(error));
    });
    return this.#turns;
  }

  /** Report what has just been edited, so that a command finds it there. */
  async catchUp() {
    for (const sync of this.actors.values()) sync.settle();
    this.clock.settle();
    await this.#turns;
  }

  /** Ask for the seat, and with it reconcile everything. */
  claim() {
    return this.inTurn(async () => {
      const params = { tab: this.#tab, world: await worldId(), system: game.system.id };
      const seat = await this.call("foundry.claim", params);
      // After another tab's turn, what this one saw meanwhile is history.
      if (!seat.resumed) this.forget();
      if (!seat.writer) return this.#enter("standby");
      const arriving = !this.writing;
      if (arriving && !seat.resumed) this.#toldUpTo = this.campaign.revision;
      if (arriving && !`${game.modules.get(ID)?.version}.`.startsWith(`${seat.version}.`)) {
        notify("warn", say("OtherVersion", { version: seat.version }));
      }
      this.readable = seat.readable;
      this.#signals = seat.signals;
      this.#enter("writing");
      this.adopt(seat.characters);
      for (const sync of this.actors.values()) sync.refresh();
      this.clock.refresh();
      if (arriving && seat.resumed) await this.#tell((await this.call("log", {})).log);
      await this.#clearStaleCards();
    });
  }

  /** @param {Record<string, string>} characters The id of each linked actor's, by uuid. */
  adopt(characters) {
    for (const [uuid, sync] of this.actors) {
      if (characters[uuid] === sync.character) continue;
      sync.stop();
      this.actors.delete(uuid);
    }
    for (const [uuid, character] of Object.entries(characters)) {
      if (this.actors.has(uuid)) continue;
      const sync = new ActorSync(this, uuid, character);
      this.actors.set(uuid, sync);
      sync.refresh();
    }
    this.dispatchEvent(new Event("questions"));
  }

  /** @param {string} character */
  actorOf(character) {
    return [...this.actors.values()].find((sync) => sync.character === character)?.actor ?? null;
  }

  /**
   * Some edits can be told apart only by what the system says of them in the chat.
   * @param {ChatMessage} message
   */
  overhear(message) {
    const heard = this.#signals.filter((text) => message.content.includes(game.i18n.localize(text)));
    for (const sync of heard.length ? this.actors.values() : []) {
      if (sync.actor && isSpeaker(sync.actor, message.speaker)) sync.touch(heard);
    }
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    if (!this.writing) {
      for (const sync of this.actors.values()) sync.pause();
      this.clock.pause();
    }
    this.dispatchEvent(new Event("state"));
  }

  /** @param {Json} change */
  #follow(change) {
    const before = this.campaign;
    this.campaign = { ...before, ...change };
    if (!this.writing) return;
    const changed = [...change.removed, ...change.characters.map((/** @type {Json} */ c) => c.id)];
    for (const sync of this.actors.values()) if (changed.includes(sync.character)) sync.refresh();
    if (change.time !== before.time) this.clock.moved();
    else if (before.questions.length || this.clock.held) this.clock.refresh();
    // Importing a whole campaign brings its log, and drops every link.
    if (change.log.length && !change.imported) this.inTurn(() => this.#tell(change.log));
    if (change.history_changed) this.claim();
    if (before.questions.length || change.questions.length) this.dispatchEvent(new Event("questions"));
  }

  /** @param {Json[]} entries */
  async #tell(entries) {
    const news = entries.filter(({ revision }) => revision > this.#toldUpTo);
    this.#toldUpTo = news.at(-1)?.revision ?? this.#toldUpTo;
    await postLog(news, (character) => this.actorOf(character));
  }

  async #clearStaleCards() {
    // Foundry builds an unlinked token's actor when it is asked for, and a world has thousands.
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(hasOwnCard));
    for (const actor of [...game.actors, ...tokens.map((token) => token.actor)]) {
      if (actor && readCard(actor) && !this.actors.has(uuidOf(actor))) await writeCard(actor, null);
    }
  }
}
