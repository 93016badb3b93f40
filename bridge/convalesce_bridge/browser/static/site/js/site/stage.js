// The frame that shows the home or a board, and what stands in its place when it cannot.

import { EngineError } from "../../engine/engine.js";
import { button, fill, h } from "../dom.js";
import { language, t } from "../words.js";
import { speakSite } from "./language.js";

const BOARD_SOCKET = /\/socket\/([^/]+)$/;
const BACKUP_INTERVAL_MS = 3_600_000;

export class Stage {
  #element = /** @type {HTMLElement} */ (document.querySelector("#stage"));
  /** The campaign whose board is shown. @type {string | null} */
  #playing = null;
  #engine;
  #bar;

  /** @param {import("../../engine/engine.js").Engine} engine @param {import("./bar.js").Bar} bar */
  constructor(engine, bar) {
    this.#engine = engine;
    this.#bar = bar;
    bar.goHome = () => this.#goTo(null);
    // The home lists the campaigns that there were when it was shown.
    bar.afterErasing = () => void (this.#playing || this.show(null));
    addEventListener("popstate", () => this.show(new URLSearchParams(location.search).get("campaign")));
    setInterval(() => this.#backUp(), BACKUP_INTERVAL_MS);
    engine.addEventListener("trouble", (event) => {
      const { name, kind, message } = /** @type {CustomEvent} */ (event).detail;
      if (kind === "full" || kind === "denied") bar.alert("storage", message);
      else if (name && name === this.#playing) this.#stop(name, new EngineError({ kind, message }));
    });
  }

  /** @param {string | null} campaign With null, the home. */
  async show(campaign) {
    try {
      await this.#engine.ready;
      const page = new URL(campaign ? "board.html" : "home.html", location.href);
      const asked = new URLSearchParams(location.search).get("lang");
      if (asked) page.searchParams.set("lang", asked);
      if (campaign) {
        page.searchParams.set("campaign", campaign);
        page.hash = `token=${await this.#open(campaign)}`;
      }
      fill(this.#element, document.querySelector("#starting"), this.#frame(page));
    } catch (error) {
      this.#stop(campaign, error);
    }
  }

  /** The history is this page's own, since a frame's is lost at a reload. @param {string | null} campaign */
  #goTo(campaign) {
    const address = new URL(location.href);
    if (campaign) address.searchParams.set("campaign", campaign);
    else address.searchParams.delete("campaign");
    history.pushState(null, "", address);
    this.show(campaign);
  }

  /** @param {string} campaign */
  async #open(campaign) {
    this.#playing = campaign;
    const { token, id, revision } = await this.#engine.open(campaign);
    this.#bar.follow({ name: campaign, id, revision });
    this.#backUp();
    return token;
  }

  /** The game need not wait for a backup that cannot be made. */
  #backUp() {
    if (!this.#playing) return;
    this.#engine.backUp(this.#playing).catch(({ message }) => {
      this.#bar.alert("backup", t("No backup was made. {reason}", { reason: message }));
    });
  }

  /** @param {URL} page */
  #frame(page) {
    const frame = h("iframe", { src: page.href, title: "Convalesce", allow: "clipboard-write" });
    frame.addEventListener("load", () => this.#follow(frame));
    frame.addEventListener("copied", (event) => {
      this.#bar.noteCopy(/** @type {CustomEvent} */ (event).detail);
    });
    const connect = (/** @type {URL} */ address) => {
      const socket = this.#connect(address);
      frame.contentWindow?.addEventListener("pagehide", () => socket.close());
      return socket;
    };
    const open = (/** @type {string} */ campaign) => this.#goTo(campaign);
    return Object.assign(frame, { convalesce: { connect, open } });
  }

  /** A board that merely reconnects must not take its campaign back from another tab. */
  #connect(/** @type {URL} */ address) {
    const named = BOARD_SOCKET.exec(address.pathname)?.[1];
    const campaign = named ? decodeURIComponent(named) : null;
    if (!campaign) {
      this.#backUp();
      this.#playing = null;
      this.#bar.follow(null);
    } else if (campaign !== this.#playing) {
      this.#open(campaign).catch((error) => this.#stop(campaign, error));
    }
    return this.#engine.connect(campaign);
  }

  /** Take the frame's address, title and language, so that a reload or a bookmark returns there. */
  #follow(/** @type {HTMLIFrameElement} */ frame) {
    const inner = frame.contentDocument;
    if (!inner) return;
    history.replaceState(null, "", location.pathname + inner.location.search);
    const copy = () => {
      if (inner.querySelector("main")) document.querySelector("#starting")?.remove();
      document.title = inner.title;
      if (!speakSite(inner.documentElement.lang)) return;
      this.#engine.speak(language());
      this.#bar.draw();
    };
    const observer = new MutationObserver(copy);
    observer.observe(inner.head, { subtree: true, childList: true });
    observer.observe(inner.body, { childList: true });
    observer.observe(inner.documentElement, { attributeFilter: ["lang"] });
    copy();
    frame.contentWindow?.focus();
  }

  /** @param {string | null} campaign @param {unknown} error */
  #stop(campaign, error) {
    if (!(error instanceof EngineError)) throw error;
    this.#playing = null;
    this.#bar.follow(null);
    const primary = { class: "primary" };
    const ways =
      error.kind === "elsewhere"
        ? button(t("Play here instead"), () => this.show(campaign), primary)
        : button(t("Try again"), () => location.reload(), primary);
    const home = campaign && button(t("All campaigns"), () => this.#goTo(null), { class: "quiet" });
    const title = h("h1", {}, campaign ?? "Convalesce");
    const told = h("p", { role: "alert" }, error.message);
    fill(this.#element, h("div", { class: "threshold" }, title, told, ways, home));
  }
}
