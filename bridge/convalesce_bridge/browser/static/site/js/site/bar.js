// The strip above the frame: where the campaign is kept, and how safe it is there.

import { nameOf, SUFFIX } from "../../engine/storage.js";
import { button, fill, h } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { t } from "../words.js";
import { MANIFEST, openFoundryLink } from "./foundry.js";
import { openPluginFiles } from "./plugin-files.js";
import { askToKeep, download, storageWarning } from "./keeping.js";
import { openStored } from "./stored.js";

// About an evening's fight.
const CHANGES_BEFORE_URGING = 25;

/** @typedef {{name: string, id: string, revision: number}} Playing */

export class Bar {
  #alerts = h("div", { class: "site-alerts", role: "alert" });
  #reminder = h("p");
  #row = h("div", { class: "row" });
  element = h("header", { class: "site-bar" }, this.#alerts, this.#row);
  /** Whether the site is kept for when there is no network. */
  worksOffline = false;
  goHome = () => {};
  afterErasing = () => {};
  /** @type {Playing | null} */
  #playing = null;
  #isPromised = false;
  /** @type {Map<string, HTMLElement>} */
  #alerted = new Map();
  #engine;
  #storage;

  /**
   * @param {import("../../engine/engine.js").Engine} engine
   * @param {import("../../engine/storage.js").Storage} storage
   */
  constructor(engine, storage) {
    this.#engine = engine;
    this.#storage = storage;
    engine.addEventListener("stored", (event) => {
      const { name, revision } = /** @type {CustomEvent} */ (event).detail;
      this.#alerted.get("storage")?.remove();
      if (this.#playing && this.#playing.name === name) this.#playing.revision = revision;
      this.#remind();
    });
    storageWarning().then((warning) => warning && this.alert("keeping", warning));
    this.draw();
  }

  /** @param {Playing | null} playing */
  follow(playing) {
    this.#playing = playing;
    this.draw();
    if (!playing) return;
    askToKeep().then((isPromised) => {
      this.#isPromised = isPromised;
      this.#remind();
    });
  }

  /** It replaces the last one on that topic. @param {string} topic @param {string} message @param {Child} [action] */
  alert(topic, message, action) {
    this.#alerted.get(topic)?.remove();
    const close = button(t("Close"), () => row.remove(), { class: "quiet small" });
    const row = h("div", { class: "row" }, h("p", {}, message), action, close);
    this.#alerted.set(topic, row);
    this.#alerts.append(row);
  }

  /** The GM has saved a copy of a campaign. @param {{id: string, revision: number}} copy */
  noteCopy({ id, revision }) {
    remember(`copied.${id}`, String(revision));
    this.#remind();
  }

  draw() {
    const [storage, playing, look] = [this.#storage, this.#playing, { class: "quiet small" }];
    const open = playing && playing.name + SUFFIX;
    const showStored = () =>
      openStored(storage, open, this.worksOffline, (path) => this.#noteStoredCopy(path), this.afterErasing);
    fill(
      this.#row,
      playing && button(t("All campaigns"), () => this.goHome(), look),
      this.#reminder,
      playing && button(t("Download a copy"), () => this.#download(playing), { class: "small" }),
      !playing && MANIFEST && button(t("Foundry module"), openFoundryLink, look),
      !playing && button(t("Plugin files"), () => openPluginFiles(storage), look),
      button(t("Storage"), showStored, look),
    );
    this.#remind();
  }

  #remind() {
    const playing = this.#playing;
    const copied = playing && recall(`copied.${playing.id}`);
    const changes = playing ? Math.abs(playing.revision - Number(copied)) : 0;
    const where = this.#isPromised
      ? t("Kept in this browser only.")
      : t("Kept in this browser only, which may clear it. A private window always does.");
    const since = copied
      ? t("Changes since your last copy: {changes}.", { changes })
      : t("You have no copy yet.");
    this.#reminder.textContent = playing ? `${where} ${since}` : where;
    this.#reminder.classList.toggle("urgent", changes >= CHANGES_BEFORE_URGING);
  }

  /** @param {Playing} playing */
  async #download({ name, id, revision }) {
    if (!(await download(this.#storage, name + SUFFIX, (why) => this.alert("storage", why))))
      return;
    this.noteCopy({ id, revision });
  }

  /** A file can be downloaded even if it is damaged, or the engine cannot start. @param {string} path */
  #noteStoredCopy(path) {
    if (!path.endsWith(SUFFIX)) return;
    this.#storage
      .get(path)
      .then((data) => this.#engine.run("identify", { name: nameOf(path) }, data))
      .then((copy) => this.noteCopy(copy))
      .catch(() => {});
  }
}
