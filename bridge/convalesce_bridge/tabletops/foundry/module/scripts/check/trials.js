// What the module assumes of Foundry and of the game system, in the order in which it is tried.
// A trial throws if it fails. It may return what it saw.

import { hasEngine } from "../alone/alone.js";
import { thereAndBack } from "../alone/files.js";
import { ENGINE } from "../alone/stay.js";
import { whisperToGMs } from "../chat.js";
import { ask } from "../dialogs.js";
import { findActor, snapshot, uuidOf } from "../snapshot.js";
import { h, say } from "../text.js";
import { calendarOfWorld, orderOf } from "../world-time.js";
import { applyWrite, isOurs } from "../writes.js";
import { hearing, insist, inTime, needed, NotTried } from "./rehearsal.js";
import { isScratch, removeScratch, scratch } from "./scratch.js";

/** @typedef {import("./rehearsal.js").Rehearsal} Rehearsal */

const MARKUP = "<b>[[1d6]]</b> @UUID[x]";
const DATABASE = "convalesce-self-check";
const ENGINE_PATIENCE = 180_000;

/** @type {Record<string, (rehearsal: Rehearsal) => Promise<string | void>>} */
export const TRIALS = {
  async Actor(rehearsal) {
    const { sample } = await rehearsal.call("begin", { system: game.system.id });
    const type = sample?.type ?? rehearsal.likelyType;
    if (!sample || !type) throw new NotTried(say("Check.NoSample"));
    const actor = /** @type {Actor} */ (await Actor.create({ ...sample, type, ...scratch() }));
    insist(actor && findActor(uuidOf(actor)), "NotFound");
    const { bar } = await rehearsal.sync(actor);
    rehearsal.actor = actor;
    return bar;
  },

  async BlowOut(rehearsal) {
    const actor = needed(rehearsal.actor);
    const { bar: before } = await rehearsal.sync(actor);
    const { bar: after } = await rehearsal.call("hurt", { uuid: actor.uuid });
    let written = { bar: before, writes: /** @type {Json[]} */ ([]) };
    const [, , options] = await hearingEdit(actor, async () => (written = await rehearsal.sync(actor)));
    insist(written.bar === after, "OtherValue", { seen: written.bar, wanted: after });
    insist(isOurs(options), "Unmarked");
    rehearsal.blow = { writes: written.writes.filter(({ kind }) => kind === "Update"), before, after };
    return `${before} → ${after}`;
  },

  async Undo(rehearsal) {
    const { before, after } = needed(rehearsal.blow);
    await rehearsal.call("undo");
    const { bar } = await rehearsal.sync(needed(rehearsal.actor));
    insist(bar === before, "OtherValue", { seen: bar, wanted: before });
    return `${after} → ${bar}`;
  },

  async Token(rehearsal) {
    const [actor, { before }] = [needed(rehearsal.actor), needed(rehearsal.blow)];
    // Left to itself, Foundry makes a world's first scene the active one.
    const scene = /** @type {Json} */ (await Scene.create({ ...scratch(), active: false, navigation: false }));
    const [token] = await scene.createEmbeddedDocuments("Token", [{ ...scratch(), actorId: actor.id, actorLink: false }]);
    insist(token.actor?.isToken && findActor(uuidOf(token.actor)), "NotFound");
    await rehearsal.sync(token.actor);
    rehearsal.token = token;
    const seen = await strike(rehearsal, token.actor);
    const { bar } = await rehearsal.sync(actor);
    insist(bar === before, "BaseHurt");
    return seen;
  },

  BlowIn: (rehearsal) => strike(rehearsal, needed(rehearsal.actor)),

  async Round(rehearsal) {
    const token = needed(rehearsal.token);
    const [sceneId, { flags }] = [token.parent.id, scratch()];
    const combat = /** @type {Json} */ (await Combat.create(/** @type {Json} */ ({ flags, scene: sceneId, active: false })));
    await combat.createEmbeddedDocuments("Combatant", [{ sceneId, tokenId: token.id, actorId: token.actorId, initiative: 10 }]);
    for (const round of [1, 2]) {
      // Not by `nextRound`, which may move the world's time.
      await hearing(["updateCombat"], isScratch, () => combat.update({ round, turn: 0 }));
      insist(combat.started && orderOf(combat).acting === token.actor.uuid, "NoGo");
      const { ended } = await rehearsal.call("round", { round: combat.round, order: orderOf(combat) });
      insist(ended === round > 1, "OtherValue", { seen: combat.round, wanted: round });
    }
  },

  async Icon(rehearsal) {
    const actor = needed(rehearsal.actor);
    const icon = { kind: "Status", id: "convalesce-check", label: scratch().name, image: "icons/svg/aura.svg" };
    for (const active of [true, false]) {
      await applyWrite(actor, { ...icon, active }, 0);
      const { effects } = /** @type {Json} */ (snapshot(actor).data);
      const isShown = effects.some((/** @type {Json} */ each) => each.statuses.includes(icon.id) && !each.disabled);
      insist(isShown === active, "NotKept");
    }
  },

  async Chat() {
    const post = () => whisperToGMs(MARKUP, { flags: scratch().flags });
    const [, card] = await hearing(["renderChatMessageHTML"], isScratch, post);
    const seen = card.querySelector(".convalesce-card")?.textContent.replaceAll("\u2060", "");
    insist(seen === MARKUP, "OtherValue", { seen: String(seen), wanted: MARKUP });
  },

  async Dialog() {
    const withdrawal = new AbortController();
    const reply = await inTime(
      ask({
        content: [h("input", { type: "text", name: "words", value: MARKUP })],
        onRender: (dialog) => /** @type {HTMLElement | null} */ (dialog.querySelector("[data-action=ok]"))?.click(),
        signal: withdrawal.signal,
      }),
      "DialogV2",
    ).finally(() => withdrawal.abort());
    insist(reply?.values?.words === MARKUP, "OtherValue", { seen: String(reply?.values?.words), wanted: MARKUP });
  },

  async Calendar() {
    const { day, time_of_day: time, round } = calendarOfWorld();
    insist(time >= 0 && time < day && round >= 0, "OtherValue", { seen: `${time}, ${round}`, wanted: `0…${day}, 0…` });
  },

  async Upload() {
    requireEngine();
    const wanted = foundry.utils.randomID();
    const seen = await thereAndBack(wanted);
    insist(seen === wanted, "OtherValue", { seen, wanted });
  },

  async Worker() {
    requireEngine();
    const engine = new (await import(ENGINE.href)).Engine({ database: DATABASE });
    try {
      await inTime(engine.ready, "Python", ENGINE_PATIENCE);
    } finally {
      engine.stop();
      indexedDB.deleteDatabase(DATABASE);
    }
  },

  Tidy: removeScratch,
};

function requireEngine() {
  if (!hasEngine()) throw new NotTried(say("Check.OnlyAlone"));
}

/**
 * @param {Actor} actor
 * @param {() => Promise<unknown>} cause
 */
function hearingEdit(actor, cause) {
  return hearing(["updateActor", "updateItem"], (edited) => [edited.uuid, edited.parent?.uuid].includes(actor.uuid), cause);
}

/**
 * Mark on the sheet, as a user would, the blow that the campaign once wrote there.
 * @param {Rehearsal} rehearsal
 * @param {Actor} actor
 */
async function strike(rehearsal, actor) {
  const { writes, before, after } = needed(rehearsal.blow);
  const [, , options] = await hearingEdit(actor, async () => {
    for (const { item, values } of writes) await /** @type {Json} */ (item ? actor.items.get(item) : actor).update({ ...values });
  });
  insist(!isOurs(options), "Unmarked");
  const { bar } = await rehearsal.sync(actor);
  insist(bar === after, "OtherValue", { seen: bar, wanted: after });
  return `${before} → ${bar}`;
}
