// The campaign's two copies: this browser's, in which it is played, and the world's.
// Whatever one of these methods replaces is first set aside in the world.

import { download, upload } from "./files.js";
import { isSuperseded, isUntouched, laterCopy, merged } from "./lineage.js";
import { changeShelf, rememberBrowser, shelf } from "./memory.js";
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

  /** This browser's copy, with no token in it. @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async file() {
    return this.#engine.run(`${PYTHON}:without_tokens`, {}, await this.#engine.get(played()));
  }

  /** The copy to play, or null if they have parted. */
  async later() {
    const own = await this.inBrowser();
    return own ? laterCopy(shelf().line, this.#browser.base, own.revision) : "world";
  }

  /** Play the world's copy. */
  async take() {
    const { copy, line } = shelf();
    const campaign = await download(/** @type {Copy} */ (copy));
    await this.#setOwnAside();
    await this.#remember(null);
    await this.#engine.put(played(), campaign, { replace: true });
    await this.#beginStint(line);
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
    await this.#setOwnAside();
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
    const copy = await this.#uploadOwn(this.#spareName());
    requireUntouched();
    await this.#point(copy, shelf().line, stint);
  }

  /**
   * Make this browser's copy the successor of every copy in this line.
   * @param {import("./lineage.js").Line} line
   */
  async #publish(line) {
    await this.#point(await this.#uploadOwn(this.#spareName()), line, foundry.utils.randomID());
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
    await this.#remember({ line, stint, revision: copy.revision });
  }

  /** Each browser has two files and writes them in turn, so an upload that is cut spoils nothing. */
  #spareName() {
    const first = `${this.#browser.id}-1`;
    return shelf().copy?.path.includes(first) ? `${this.#browser.id}-2` : first;
  }

  /**
   * @param {string} name
   * @returns {Promise<Copy>}
   */
  async #uploadOwn(name) {
    // Read first: if a command comes between the two, the copy only seems older than it is.
    const { revision, storedAt } = /** @type {Json} */ (await this.inBrowser());
    const campaign = await this.file();
    this.#signal.throwIfAborted();
    return { path: await upload(name, campaign), by: game.user.name, at: storedAt, revision };
  }

  async #setOwnAside() {
    const own = await this.inBrowser();
    if (!own || isSuperseded(shelf().line, this.#browser.base, own.revision)) return;
    await listAside(await this.#uploadOwn(asideName()));
  }

  /** @param {import("./lineage.js").Line} line */
  async #beginStint(line) {
    const { revision } = /** @type {Json} */ (await this.inBrowser());
    await this.#remember({ line, stint: foundry.utils.randomID(), revision });
  }

  /** @param {import("./lineage.js").Base | null} base */
  async #remember(base) {
    this.#browser = await rememberBrowser({ ...this.#browser, base });
  }
}

/** Under a name of its own, since the browser that wrote it will write that file again. */
export async function setWorldsAside() {
  const { copy } = shelf();
  if (!copy) return;
  // One that cannot be read now is listed where it is, in case it can be later.
  const campaign = await download(copy).catch(() => null);
  await listAside(campaign ? { ...copy, path: await upload(asideName(), campaign) } : copy);
}

const asideName = () => `aside-${foundry.utils.randomID()}`;

/** @param {Copy} copy */
function listAside(copy) {
  return changeShelf({ aside: [...shelf().aside, copy] });
}
