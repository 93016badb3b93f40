// The campaign's two copies: this browser's, in which it is played, and the world's.
// Whatever one of these methods replaces is first set aside in the world.

import { worldId } from "../settings.js";
import { download, notAsRecorded, Uploads } from "./files.js";
import { isSuperseded, isUntouched, laterCopy, merged } from "./lineage.js";
import { changeShelf, rememberBrowser, shelf } from "./memory.js";
import { joined } from "./pages.js";
import { tell } from "./words.js";

/** The engine's name for the campaign. The board shows it, and names its downloads after it. */
export const played = () => game.world.id;
const PYTHON = "convalesce_bridge.browser.world";

/**
 * @typedef {import("./memory.js").Copy} Copy
 * @typedef {{preset: string} | {name: string, file: Uint8Array}} Source A new game, or a file.
 */

/** Another browser has saved to the world while this one was playing. */
export class Overtaken extends Error {}

export class Copies {
  #engine;
  #browser;
  #signal;
  #uploads = new Uploads();

  /**
   * @param {Json} engine
   * @param {import("./memory.js").Browser} browser
   * @param {AbortSignal} signal Aborted once this tab may no longer write to the world.
   */
  constructor(engine, browser, signal) {
    this.#engine = engine;
    this.#browser = browser;
    this.#signal = signal;
  }

  /** Those from which a campaign can start. */
  games() {
    return this.#engine.run(`${PYTHON}:games`);
  }

  /** @returns {Promise<{revision: number, storedAt: number} | undefined>} */
  async inBrowser() {
    return (await this.#engine.list()).find((/** @type {Json} */ { name }) => name === played());
  }

  /** This browser's copy, with no token and no seed in it. @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async file() {
    return this.#engine.run(`${PYTHON}:shareable`, {}, await this.#engine.get(played()));
  }

  /** The copy to play, or null if they have parted. */
  async later() {
    const own = await this.inBrowser();
    if (!own) return "world";
    const later = laterCopy(shelf().line, this.#browser.base, own.revision);
    return later === "world" && (await this.#hasUnsentLinks()) ? null : later;
  }

  /** Linking an actor makes no revision, so revisions cannot tell whether the world has it. */
  async #hasUnsentLinks() {
    const sent = this.#browser.base?.links;
    return sent !== undefined && sent !== (await this.#linksIn(await this.#engine.get(played())));
  }

  /** @param {Uint8Array} campaign @returns {Promise<number>} */
  async #linksIn(campaign) {
    return this.#engine.run(`${PYTHON}:links`, { world: await worldId() }, campaign);
  }

  /** Play the world's copy. */
  async take() {
    const { line } = shelf();
    const copy = /** @type {Copy} */ (shelf().copy);
    const campaign = await this.#fetch(copy);
    await this.#setOwnAside(campaign);
    await this.#remember(null);
    await this.#engine.put(played(), campaign, { replace: true });
    await this.#beginStint(line, copy);
  }

  /** Play this browser's copy, in place of the world's. */
  async impose() {
    await setWorldsAside();
    await this.#publish(merged(shelf().line, this.#browser.base?.line ?? {}));
  }

  /** @param {Source} source */
  async replace(source) {
    const engine = this.#engine;
    const campaign = await ("file" in source
      ? engine.run(`${PYTHON}:checked`, { name: source.name }, source.file)
      : engine.run(`${PYTHON}:new_campaign`, source));
    const { copy } = shelf();
    await this.#setOwnAside(copy && (await this.#fetch(copy).catch(() => null)));
    await setWorldsAside();
    const line = merged(shelf().line, this.#browser.base?.line ?? {});
    await this.#remember(null);
    await engine.put(played(), campaign, { replace: true });
    await this.#publish(line);
  }

  /** Bring the world's copy up to this browser's. */
  async save() {
    const { base } = this.#browser;
    const requireUntouched = () => {
      if (!base || !isUntouched(shelf().line, base)) throw new Overtaken(tell("Overtaken"));
      return base;
    };
    const { stint } = requireUntouched();
    const copy = await this.#uploadOwn();
    requireUntouched();
    await this.#point(copy, shelf().line, stint);
  }

  /**
   * Make this browser's copy the successor of every copy in this line.
   * @param {import("./lineage.js").Line} line
   */
  async #publish(line) {
    await this.#point(await this.#uploadOwn(), line, foundry.utils.randomID());
  }

  /**
   * @param {Copy} copy
   * @param {import("./lineage.js").Line} earlier
   * @param {string} stint
   */
  async #point(copy, earlier, stint) {
    this.#signal.throwIfAborted();
    const line = { ...earlier, [stint]: (earlier[stint] ?? 0) + 1 };
    await changeShelf({ home: "world", copy, line });
    await this.#remember({ line, stint, revision: copy.revision, digest: copy.digest, links: copy.links });
  }

  /**
   * A record with no digest still gives a revision, which its file cannot be behind.
   * @param {Copy} copy
   */
  async #fetch(copy) {
    const campaign = await download(copy);
    if (copy.digest) return campaign;
    const { revision } = await this.#engine.run("check", { name: played() }, campaign);
    if (revision < copy.revision) throw notAsRecorded(copy);
    return campaign;
  }

  /** @returns {Promise<Copy>} */
  async #uploadOwn() {
    // Read first: if a command comes between the two, the copy only seems older than it is.
    const { revision, storedAt } = /** @type {Json} */ (await this.inBrowser());
    const campaign = await this.file();
    const links = await this.#linksIn(campaign);
    this.#signal.throwIfAborted();
    return { ...(await this.#uploads.add(campaign)), by: game.user.name, at: storedAt, revision, links };
  }

  /** @param {Uint8Array | null} worlds The world's copy, if it could be read. */
  async #setOwnAside(worlds) {
    const own = await this.inBrowser();
    if (own && !(await this.#isKeptInWorld(own.revision, worlds))) await listAside(await this.#uploadOwn());
  }

  /**
   * Whether this browser's copy is already set aside, or the world's holds its whole history.
   * The records alone do not prove the second.
   * @param {number} revision That of this browser's copy.
   * @param {Uint8Array | null} worlds
   */
  async #isKeptInWorld(revision, worlds) {
    const { base } = this.#browser;
    if (!isSuperseded(shelf().line, base, revision) || (await this.#hasUnsentLinks())) return false;
    if (base?.digest && shelf().aside.some(({ digest }) => digest === base.digest)) return true;
    if (!worlds) return false;
    const both = joined([worlds, await this.#engine.get(played())]);
    return this.#engine.run(`${PYTHON}:holds_history`, { length: worlds.length }, both);
  }

  /**
   * @param {import("./lineage.js").Line} line
   * @param {Copy} copy
   */
  async #beginStint(line, { digest, links }) {
    const { revision } = /** @type {Json} */ (await this.inBrowser());
    await this.#remember({ line, stint: foundry.utils.randomID(), revision, digest, links });
  }

  /** @param {import("./lineage.js").Base | null} base */
  async #remember(base) {
    this.#browser = await rememberBrowser({ ...this.#browser, base });
  }
}

export async function setWorldsAside() {
  const { copy } = shelf();
  if (copy) await listAside(copy);
}

/** @param {Copy} copy */
function listAside(copy) {
  return changeShelf({ aside: [...shelf().aside, copy] });
}
