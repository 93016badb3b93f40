// The folder of campaigns as this page knows it.

import { Connection, localEngine, Refusal } from "../connection.js";
import { preferredLanguage, speak } from "../words.js";

/**
 * @typedef {object} Listener
 * @property {() => void} ready The listing and the page's words are here. It comes once.
 * @property {(status: import("../connection.js").Status) => void} status
 */

export class Home {
  listing = /** @type {Listing} */ ({});
  /** @type {OfferedGame[]} */
  games = [];
  plugins = /** @type {InstalledPlugins} */ ({});
  /** Null with no installed program. @type {PhoneAccess | null} */
  phones = null;
  installed = false;
  /** @type {string[]} */
  languages = [];
  language = "";
  /** What came of the last thing that the GM did. */
  news = "";
  /** @type {(() => void)[]} */
  #watchers = [];
  #shown = false;
  #connection;

  /** @param {URL} address @param {string} token @param {Listener} listener */
  constructor(address, token, listener) {
    this.#connection = new Connection(address, {
      hello: () => ({ token, language: this.language || null }),
      greeted: (/** @type {any} */ greeting) => this.#start(greeting, listener).catch(ifRefused),
      changed() {},
      fileLost() {},
      status: listener.status,
    });
  }

  /** @param {string} method @param {Args} [params] */
  call(method, params) {
    return this.#connection.call(method, params);
  }

  /** Draw now, and after each change. @param {() => void} draw */
  watch(draw) {
    this.#watchers.push(draw);
    draw();
  }

  /** Read everything again. @param {string} [news] */
  async refresh(news) {
    [this.listing, { games: this.games }, this.plugins, this.phones] = await Promise.all([
      this.call("campaigns"),
      this.call("games"),
      this.call("plugins"),
      this.installed ? this.call("phones") : null,
    ]);
    this.news = news ?? this.news;
    for (const draw of this.#watchers) draw();
  }

  /** A name that a new campaign could have. @param {string} wish @returns {Promise<string>} */
  async freeName(wish) {
    return (await this.call("suggest_name", { wish })).name;
  }

  /** Go to a campaign's board, which then offers the way back. @param {string} campaign */
  async open(campaign) {
    const { page } = await this.call("open", { campaign });
    if (localEngine()?.open) return localEngine()?.open?.(campaign);
    try {
      sessionStorage.setItem("convalesce.home", location.href);
    } catch {
      // A browser may forbid storage. Its Back button still leads here.
    }
    location.assign(page);
  }

  /** @param {Greeting} greeting @param {Listener} listener */
  async #start({ language, languages, installed }, listener) {
    this.installed = installed;
    this.languages = languages;
    this.language = preferredLanguage(languages) ?? language;
    speak(this.language, (await this.call("words", { language: this.language })).words);
    await this.refresh();
    if (!this.#shown) listener.ready();
    this.#shown = true;
  }
}

/** Give up on a background request: reconnecting makes it again. @param {unknown} error */
export function ifRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}
