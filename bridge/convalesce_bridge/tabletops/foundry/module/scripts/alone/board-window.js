// The board, in a window of Foundry's.

import { el } from "../text.js";
import { tell } from "./words.js";

const BOARD = new URL("../../board/", import.meta.url);
const ENTRY = new URL("board-frame.js", import.meta.url);

/** @typedef {{campaign: string, token: string, connect: () => WebSocket}} Way */

/**
 * Foundry 14 serves a module's HTML as plain text, so the frame is given its page whole.
 * @param {Way} way
 */
async function boardFrame(way) {
  const markup = await (await fetch(new URL("index.html", BOARD))).text();
  const page = new DOMParser().parseFromString(markup, "text/html");
  page.head.prepend(el("base", { href: BOARD.href }));
  page.querySelector("script[type=module]")?.setAttribute("src", ENTRY.href);
  const srcdoc = `<!doctype html>${page.documentElement.outerHTML}`;
  return Object.assign(el("iframe", { srcdoc, title: tell("Board") }), { way });
}

export class BoardWindow extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "convalesce-board",
    window: { title: "Convalesce", resizable: true },
    position: { width: 1100, height: 720 },
  };

  #way;

  /** @param {Way} way */
  constructor(way) {
    super();
    this.#way = way;
  }

  /** @override */
  _renderHTML() {
    return boardFrame(this.#way);
  }

  /**
   * @override
   * @param {HTMLElement} frame
   * @param {HTMLElement} content
   */
  _replaceHTML(frame, content) {
    content.replaceChildren(frame);
  }
}
