// What the writing tab does for others, and who may ask for it.

import { findActor, snapshot, uuidOf } from "./snapshot.js";
import { say } from "./text.js";
import { writeCard } from "./writes.js";

const OPEN_TO_PLAYERS = ["form", "act", "questions"];

export class Desk {
  /** @type {Record<string, Json>} The open questions that a player may answer, by id. */
  #forPlayers = {};
  #writer;

  /** @param {import("./writer.js").Writer} writer */
  constructor(writer) {
    this.#writer = writer;
  }

  isOpen() {
    return this.#writer.writing;
  }

  /**
   * @param {{type: string, uuids?: string[], command?: string, args?: object, take?: string[]}} request
   * @param {User} user
   */
  async answer({ type, uuids = [], command, args = {}, take = [] }, user) {
    const writer = this.#writer;
    if (!user.isGM && !OPEN_TO_PLAYERS.includes(type)) throw new Error(say("OnlyGM"));
    const actors = uuids.map((uuid) => {
      const actor = findActor(uuid);
      if (!actor?.testUserPermission(user, "OWNER")) throw new Error(say("NotYours"));
      return actor;
    });
    const call = { command, actors: uuids, args, player: !user.isGM };
    switch (type) {
      case "form":
        return writer.call("foundry.form", call);
      case "act":
        await writer.catchUp();
        return writer.call("foundry.act", call);
      case "questions":
        return writer.dispatchEvent(new Event("questions"));
      case "panel":
        return writer.actors.get(uuids[0])?.panel ?? null;
      case "link": {
        const linked = await writer.call("foundry.link", { actors: actors.map(snapshot) });
        writer.adopt(linked.characters);
        writer.clock.refresh(); // The actor may be in a fight already.
        return writer.catchUp();
      }
      case "compare":
        await writer.catchUp();
        return writer.call("foundry.compare", { uuid: uuids[0], token: snapshot(actors[1]), take });
      case "unlink":
        await writer.catchUp();
        return Promise.all(actors.map((actor) => this.#unlink(actor)));
    }
  }

  /** @param {Actor} actor */
  async #unlink(actor) {
    await this.#writer.call("foundry.unlink", { uuid: actor.uuid });
    this.#writer.actors.get(uuidOf(actor))?.stop();
    this.#writer.actors.delete(uuidOf(actor));
    await writeCard(actor, null);
  }

  /** Learn how the open questions read to players, who are not told all that the GM is. */
  async readQuestions() {
    const asked = this.isOpen() && this.#writer.campaign.questions.length;
    this.#forPlayers = asked ? await this.#writer.call("foundry.questions", {}) : {};
  }

  /**
   * The open questions that this user may answer. Each names the one user who is asked: a player
   * of that actor who is here, else this GM.
   * @param {User} user
   */
  questionsFor(user) {
    /** @type {Json[]} */
    const open = this.isOpen() ? this.#writer.campaign.questions : [];
    return open.flatMap((question) => {
      const actor = this.#writer.actorOf(question.character);
      const theirs = this.#forPlayers[question.id];
      const players = game.users.filter(
        (each) => each.active && !each.isGM && !!theirs && !!actor?.testUserPermission(each, "OWNER"),
      );
      if (!user.isGM && !players.some((player) => player.id === user.id)) return [];
      const asked = players.find((each) => each.character === actor) ?? players[0] ?? game.user;
      return [{ ...(user.isGM ? question : theirs), uuid: actor?.uuid, asked: asked.id }];
    });
  }
}
