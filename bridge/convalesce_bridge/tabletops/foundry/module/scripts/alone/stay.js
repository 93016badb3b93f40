// One tab's turn with the engine, from loading it until the seat is another's.

import { notify, reasonOf } from "../text.js";
import { Autosave } from "./autosave.js";
import { chooseCopy, chooseGame } from "./choices.js";
import { Copies, Overtaken, played } from "./copies.js";
import { Unreadable } from "./files.js";
import { browser, shelf } from "./memory.js";
import { language, tell } from "./words.js";

export const ENGINE = new URL("../../engine/engine.js", import.meta.url);

/** @typedef {"loading" | "empty" | "parted" | "failed" | "playing"} Stage */

/** Sends the event `change` when its stage, progress or trouble does. */
export class Stay extends EventTarget {
  /** @type {Stage} */
  stage = "loading";
  /** How much of the engine has loaded, from 0 to 1. */
  progress = 0;
  /** Why it failed. */
  reason = "";
  #token = "";
  #end = new AbortController();
  #dialog = new AbortController();
  #autosave = new Autosave(() => this.#copies.save(), this.#end.signal);
  /** @type {Json} */
  #engine;
  /** Set as soon as the engine is. */
  #copies = /** @type {Copies} */ ({});

  /** Why the world's copy is behind this browser's, if it is. */
  get unsaved() {
    return this.#autosave.failure ? reasonOf(this.#autosave.failure) : "";
  }

  /** How to reach the campaign, while it is played. */
  get way() {
    return { token: this.#token, connect: () => this.#engine.connect(played()) };
  }

  start() {
    this.#autosave.addEventListener("change", () => this.#noticeSaving());
    return this.#attempt(async () => {
      await this.#load();
      await this.#settle();
    });
  }

  stop() {
    this.#end.abort();
    this.#dialog.abort();
    this.#engine?.stop();
  }

  /** Resolves to whether the world has all that this browser has. */
  async save() {
    await this.#autosave.flush();
    return !this.unsaved;
  }

  /** Put again the question that the GM dismissed. */
  resume() {
    return this.#attempt(() => this.#settle());
  }

  file() {
    return this.#copies.file();
  }

  async chooseAnother() {
    const source = await chooseGame(await this.#copies.games(), this.#newDialog());
    if (source) await this.replace(source);
  }

  /** @param {import("./copies.js").Source} source */
  replace(source) {
    return this.#attempt(async () => {
      this.#enter("loading");
      await this.save();
      try {
        await this.#copies.replace(source);
      } catch (error) {
        this.#end.signal.throwIfAborted();
        notify("error", reasonOf(error));
        if (!shelf().copy) return this.#enter("empty");
      }
      await this.#settle();
    });
  }

  async #load() {
    const [{ Engine }, own] = await Promise.all([import(ENGINE.href), browser()]);
    const { signal } = this.#end;
    signal.throwIfAborted();
    const engine = new Engine({ database: `convalesce-${own.id}`, language: language() });
    this.#engine = engine;
    this.#copies = new Copies(engine, own, signal);
    /** @type {(name: string, listen: (detail: Json) => void) => void} */
    const on = (name, listen) =>
      engine.addEventListener(name, (/** @type {CustomEvent} */ event) => listen(event.detail), { signal });
    on("progress", ({ done }) => {
      this.progress = done;
      this.dispatchEvent(new Event("change"));
    });
    on("stored", ({ name }) => name === played() && this.stage === "playing" && this.#autosave.touch());
    on("trouble", ({ kind, message }) => (kind === "elsewhere" ? this.#fail(message) : notify("error", message)));
    await engine.ready;
  }

  /** Find the copy to play, and play it. */
  async #settle() {
    if (!shelf().copy) {
      this.#enter("empty");
      return this.chooseAnother();
    }
    this.#enter("loading");
    const later = await this.#copies.later();
    if (later === "browser") return this.#play();
    return later ? this.#takeWorlds() : this.#askWhich(tell("Parted"));
  }

  /** @returns {Promise<void>} */
  async #takeWorlds() {
    try {
      await this.#copies.take();
    } catch (error) {
      if (!(error instanceof Unreadable && (await this.#copies.inBrowser()))) throw error;
      return this.#askWhich(error.message);
    }
    await this.#play();
  }

  /** @param {string} reason */
  async #askWhich(reason) {
    this.#enter("parted");
    const own = /** @type {Json} */ (await this.#copies.inBrowser());
    const chosen = await chooseCopy(own, reason, this.#newDialog());
    if (!chosen) return;
    this.#enter("loading");
    if (chosen === "world") return this.#takeWorlds();
    await this.#copies.impose();
    await this.#play();
  }

  async #play() {
    const { token, revision } = await this.#engine.open(played(), { shared: true });
    this.#token = token;
    this.#enter("playing");
    if (revision !== shelf().copy?.revision || this.unsaved) this.#autosave.touch();
  }

  #noticeSaving() {
    if (this.#autosave.failure instanceof Overtaken) return this.#fail(this.unsaved);
    if (this.unsaved) notify("error", tell("Advice.unsaved", { reason: this.unsaved }));
    this.dispatchEvent(new Event("change"));
  }

  /** Only one question about the campaign is open at a time. */
  #newDialog() {
    this.#end.signal.throwIfAborted();
    this.#dialog.abort();
    this.#dialog = new AbortController();
    return this.#dialog.signal;
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    try {
      await work();
    } catch (error) {
      if (!this.#end.signal.aborted) this.#fail(reasonOf(error));
    }
  }

  /** @param {string} reason */
  #fail(reason) {
    this.reason = reason;
    this.#enter("failed");
    notify("error", tell("Advice.failed", { reason }));
  }

  /** @param {Stage} stage */
  #enter(stage) {
    this.#end.signal.throwIfAborted();
    this.stage = stage;
    this.dispatchEvent(new Event("change"));
  }
}
