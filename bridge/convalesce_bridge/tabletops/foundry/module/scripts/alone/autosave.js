// When to copy the campaign to the world. The browser has each command already.

const SHORTEST_PAUSE = 1_000;
const RETRY = 15_000;
// A save copies the whole file, so a large campaign is saved less often.
const PAUSE_PER_SAVE = 10;

/** Sends the event `change` when `failure` does. */
export class Autosave extends EventTarget {
  /** @type {unknown} Why the last save failed, or null. */
  failure = null;
  #due = false;
  #pause = SHORTEST_PAUSE;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #saving = Promise.resolve();
  #save;
  #signal;

  /**
   * @param {() => Promise<void>} save
   * @param {AbortSignal} signal Ends the saving.
   */
  constructor(save, signal) {
    super();
    this.#save = save;
    this.#signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    // The last moment on which a page can count before it is closed.
    document.addEventListener("visibilitychange", () => void this.flush(), { signal });
  }

  touch() {
    this.#due = true;
    if (!this.#signal.aborted) this.#timer ??= setTimeout(() => this.flush(), this.#pause);
  }

  /** Save now, if there is anything to save. It never rejects: see `failure`. */
  flush() {
    this.#saving = this.#saving.then(() => this.#attempt());
    return this.#saving;
  }

  async #attempt() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#due || this.#signal.aborted) return;
    this.#due = false;
    const [started, failed] = [performance.now(), !!this.failure];
    try {
      await this.#save();
      this.failure = null;
      this.#pause = Math.max(SHORTEST_PAUSE, Math.min(PAUSE_PER_SAVE * (performance.now() - started), RETRY));
    } catch (error) {
      this.failure = error;
      this.#pause = RETRY;
      this.touch();
    }
    if (failed !== !!this.failure && !this.#signal.aborted) this.dispatchEvent(new Event("change"));
  }
}
