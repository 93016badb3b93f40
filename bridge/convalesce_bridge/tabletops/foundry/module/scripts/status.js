// Whether the GM's tab is connected, and the dialog that pairs it.

import { whyUnreachable } from "./advice.js";
import { chooseAction } from "./alone/choices.js";
import { runCheck } from "./check/check.js";
import { run } from "./commands.js";
import { concernButton } from "./concerns.js";
import { parseLink } from "./connection.js";
import { ask, labelled } from "./dialogs.js";
import { mapFields } from "./mapping.js";
import { savedLink, saveLink, summons } from "./settings.js";
import { button, h, notify, reporting, say } from "./text.js";
import { readCard } from "./writes.js";

const TROUBLES = ["unreachable", "blocked", "wrongToken", "playerToken"];

export class Status {
  #writer;
  #relay;
  #questions;
  #alone;

  /**
   * @param {import("./writer.js").Writer} writer
   * @param {import("./relay.js").Relay} relay
   * @param {import("./questions.js").Questions} questions
   * @param {import("./alone/alone.js").Alone} alone
   */
  constructor(writer, relay, questions, alone) {
    this.#writer = writer;
    this.#relay = relay;
    this.#questions = questions;
    this.#alone = alone;
    alone.addEventListener("change", () => {
      ui.players?.render();
      this.#warnOnSheets();
    });
    writer.concerns.addEventListener("change", () => ui.players?.render());
    summons.addEventListener("open", () => reporting(() => this.#open()));
    writer.addEventListener("state", async () => {
      ui.players?.render();
      this.#warnOnSheets();
      if (TROUBLES.includes(writer.state) && !alone.inUse) notify("error", await this.#advice());
      else if (writer.writing && !writer.readable) notify("warn", await this.#advice());
    });
  }

  /** @param {HTMLElement} players The list of players, above which it sits. */
  draw(players) {
    const { state } = this.#writer;
    const attributes = { class: "convalesce-status", "data-state": state };
    for (const old of players.querySelectorAll(".convalesce-status, .convalesce-concern")) old.remove();
    const concerns = this.#writer.concerns.listed.map(concernButton);
    players.prepend(button(say(`State.${state}`), () => this.#open(), attributes), ...concerns);
    // Firefox leaves a socket waiting while it asks for permission.
    players.querySelector(".convalesce-hint")?.remove();
    if (state === "connecting" && !this.#alone.inUse) players.prepend(h("p", { class: "convalesce-hint" }, say("MayAsk")));
    this.#alone.draw(players);
  }

  /** A GM who edits a sheet is not looking at the list of players. */
  #warnOnSheets() {
    const { state, concerns } = this.#writer;
    const alone = this.#alone;
    const label = say("Offline", { state: alone.inUse ? alone.label : say(`State.${state}`) });
    const isOffline = alone.inUse ? alone.isStuck : [...TROUBLES, "unpaired"].includes(state);
    const concern = { label, act: () => this.#open(), unlisted: true };
    const isAbout = (/** @type {Actor} */ actor) => readCard(actor) !== null;
    concerns.put(this, isOffline ? { ...concern, isAbout } : null);
  }

  async #advice() {
    const { state, campaign, readable, writing } = this.#writer;
    if (writing && !readable) return say("Advice.unmapped");
    if (this.#alone.inUse) return this.#alone.advice;
    const values = { origin: location.origin, campaign: campaign.campaign, clock: campaign.clock };
    return say(`Advice.${state === "unreachable" ? await whyUnreachable(location, savedLink()) : state}`, values);
  }

  async #open() {
    const writer = this.#writer;
    // As a password it would wake password managers, so a style hides it.
    const link = h("input", { type: "text", name: "link", class: "convalesce-secret", autocomplete: "off", spellcheck: "false" });
    /** @type {import("./alone/alone.js").Actions} */
    const extras = {
      ...Object.fromEntries(writer.concerns.listed.map((concern, place) => [`concern${place}`, concern])),
      ...(writer.writing && this.#extras()),
      ...this.#alone.actions,
      check: { label: say("Check.Run"), act: () => runCheck(writer) },
    };
    const advice = h("p", {}, await this.#advice());
    if (this.#alone.inUse) return chooseAction([advice], extras);
    const reply = await ask({
      content: [advice, labelled(say(savedLink() ? "NewLink" : "GMLink"), link)],
      buttons: {
        connect: say("Connect"),
        ...Object.fromEntries(Object.entries(extras).map(([action, { label }]) => [action, label])),
        ...(savedLink() ? { unpair: say("Unpair") } : {}),
      },
    });
    if (reply?.action === "connect") await this.#pair(reply.values.link || savedLink());
    else if (reply?.action === "unpair") await this.#remember("");
    else if (reply) await reporting(extras[reply.action].act);
  }

  /** @returns {Record<string, {label: string, act: () => unknown}>} */
  #extras() {
    const [writer, relay] = [this.#writer, this.#relay];
    const questions = this.#questions.all;
    const linkParty = async () => {
      const party = game.actors.filter((actor) => actor.hasPlayerOwner);
      if (!party.length) throw new Error(say("NoParty"));
      // One by one, so that a vehicle among them holds up no one.
      for (const { uuid } of party) {
        await reporting(() => relay.request({ type: "link", uuids: [uuid] }));
      }
    };
    const answer = () => questions.forEach(({ id }) => this.#questions.put(id));
    return {
      party: { label: say("LinkParty"), act: linkParty },
      map: { label: say("MapFields"), act: () => mapFields(writer) },
      ...(questions.length ? { answer: { label: say("AnswerQuestions"), act: answer } } : {}),
      ...(writer.campaign.skip?.state === "halted"
        ? { resume: { label: say("Resume"), act: () => run(relay, [], "resume") } }
        : {}),
    };
  }

  /** @param {string} link */
  async #pair(link) {
    if (!parseLink(link)) throw new Error(say("NotALink"));
    await this.#remember(link);
  }

  /** @param {string} link */
  async #remember(link) {
    if (link !== savedLink()) this.#writer.forget();
    await saveLink(link);
    this.#writer.start();
  }
}
