// Playing with no server: the engine runs in the active GM's tab, and the world keeps the campaign.

import { savedLink } from "../settings.js";
import { ID, button, notify, reporting, say } from "../text.js";
import { BoardWindow } from "./board-window.js";
import { chooseAside, confirmLeaving } from "./choices.js";
import { setWorldsAside } from "./copies.js";
import { download, offerFile } from "./files.js";
import { changes, changeShelf, shelf } from "./memory.js";
import { Seat } from "./seat.js";
import { Stay } from "./stay.js";
import { tell } from "./words.js";

/** @typedef {Record<string, {label: string, act: () => unknown}>} Actions */

/** Only the module that `convalesce build foundry` makes has it. */
export const hasEngine = () => !!(/** @type {Json} */ (game.modules.get(ID))?.flags?.[ID]?.engine);

/** Sends the event `change` when what it would show does. */
export class Alone extends EventTarget {
  /** @type {Stay | null} */
  #stay = null;
  /** @type {Seat | null} */
  #seat = null;
  /** @type {BoardWindow | null} */
  #board = null;
  #playing = false;
  #wasInUse = false;
  #shown = "";
  #writer;

  /** @param {import("../writer.js").Writer} writer */
  constructor(writer) {
    super();
    this.#writer = writer;
    const paired = writer.locate;
    writer.locate = () => (this.inUse ? this.#way : paired());
  }

  /** Whether the campaign lives in the world. Until a GM has chosen, it does if it can. */
  get inUse() {
    const { home } = shelf();
    return home ? home === "world" : hasEngine() && !savedLink();
  }

  get state() {
    if (!hasEngine()) return "noEngine";
    if (!this.#stay) return game.user.isActiveGM ? "otherTab" : "otherGM";
    return this.#playing && this.#stay.unsaved ? "unsaved" : this.#stay.stage;
  }

  /** Whether no sheet is followed until this GM acts. */
  get isStuck() {
    return ["noEngine", "empty", "parted", "failed"].includes(this.state);
  }

  get label() {
    if (this.state === "playing") return say(`State.${this.#writer.state}`);
    return tell(`State.${this.state}`, { percent: Math.floor(100 * (this.#stay?.progress ?? 0)) });
  }

  get advice() {
    return tell(`Advice.${this.state}`, {
      reason: (this.#playing ? this.#stay?.unsaved : this.#stay?.reason) ?? "",
      clock: this.#writer.campaign.clock,
      user: game.users.activeGM?.name ?? "",
    });
  }

  /** What the GM can do now. @returns {Actions} */
  get actions() {
    const [stay, state] = [this.#stay, this.state];
    /** @type {(when: unknown, key: string, act: () => unknown) => Actions} */
    const offer = (when, key, act) => (when ? { [key]: { label: tell(key), act } } : {});
    if (!this.inUse) return offer(hasEngine(), "PlayAlone", () => changeShelf({ home: "world" }));
    const inCharge = state === "noEngine" || (!!stay && state !== "loading" && state !== "parted");
    return {
      ...offer(this.#playing, "OpenBoard", () => this.#openBoard()),
      ...offer(state === "empty", "Choose", () => stay?.resume()),
      ...offer(state === "parted", "ChooseCopy", () => stay?.resume()),
      ...offer(state === "failed", "Retry", () => this.#begin()),
      ...offer(state === "otherTab", "PlayHere", () => this.#seat?.insist()),
      ...offer(this.#playing || shelf().copy, "Download", () => this.#download()),
      ...offer(this.#playing || state === "failed", "Another", () => stay?.chooseAnother()),
      ...offer(shelf().aside.length, "Aside", () => this.#showAside()),
      ...offer(inCharge, "Leave", () => this.#leave()),
    };
  }

  /** @param {HTMLElement} players The list of players, with the writer's status drawn. */
  draw(players) {
    players.querySelector(".convalesce-open")?.remove();
    const status = /** @type {HTMLElement} */ (players.querySelector(".convalesce-status"));
    if (this.#playing) status.after(button(tell("OpenBoard"), () => this.#openBoard(), { class: "convalesce-open" }));
    if (!this.inUse || this.state === "playing") return;
    status.textContent = this.label;
    status.dataset.state = this.state;
  }

  start() {
    this.#wasInUse = this.inUse;
    this.#seat = new Seat({
      needsSeat: () => this.inUse && hasEngine(),
      seated: () => this.#begin(),
      packUp: () => this.#packUp(),
      unseated: () => this.#end(),
    });
    changes.addEventListener("shelf", () => {
      if (this.#wasInUse !== this.inUse) this.#seat?.review();
      this.#follow();
    });
    Hooks.on("userConnected", () => this.#follow());
    this.#seat.review();
    if (this.inUse && !hasEngine()) notify("error", this.advice);
  }

  get #way() {
    return this.#stay?.stage === "playing" ? this.#stay.way : null;
  }

  #begin() {
    this.#end();
    this.#stay = new Stay();
    this.#stay.addEventListener("change", () => this.#follow());
    void this.#stay.start();
    this.#follow();
  }

  #end() {
    this.#stay?.stop();
    this.#stay = null;
    this.#follow();
  }

  async #packUp() {
    if (!this.#playing) return;
    // Edits that the writer has not reported yet stay on the sheets, where the next one finds them.
    this.#writer.stop();
    void this.#board?.close();
    if (!(await this.#stay?.save())) notify("error", tell("LeftUnsaved"));
  }

  /** Point the writer at wherever the campaign now is. */
  #follow() {
    if (this.#playing !== !!this.#way || this.#wasInUse !== this.inUse) {
      [this.#playing, this.#wasInUse] = [!!this.#way, this.inUse];
      void this.#board?.close();
      this.#board = null;
      this.#writer.startAfresh();
    }
    const shown = `${this.inUse} ${this.label}`;
    if (shown !== this.#shown) this.dispatchEvent(new Event("change"));
    this.#shown = shown;
  }

  async #openBoard() {
    if (!this.#stay) return;
    this.#board ??= new BoardWindow(this.#stay.way);
    if (this.#board.rendered) this.#board.bringToFront();
    else await this.#board.render({ force: true });
  }

  async #download() {
    const { copy } = shelf();
    if (this.#stay && this.#playing) offerFile(await this.#stay.file());
    else if (copy) offerFile(await download(copy));
  }

  async #showAside() {
    const chosen = await chooseAside(["playing", "empty", "failed"].includes(this.state));
    if (!chosen) return;
    const file = await download(chosen.copy);
    if (chosen.action === "download") offerFile(file);
    else await this.#stay?.replace({ name: game.world.id, file });
  }

  /** The world's copy is set aside, or coming back would quietly resume a campaign gone stale. */
  async #leave() {
    if (shelf().copy) {
      if (!(await confirmLeaving())) return;
      await this.#writer.catchUp();
      await this.#packUp();
      await reporting(() => this.#download());
      await setWorldsAside().catch((error) => {
        this.#writer.start();
        throw error;
      });
    }
    this.#end();
    await changeShelf({ home: "server", copy: null });
  }
}
