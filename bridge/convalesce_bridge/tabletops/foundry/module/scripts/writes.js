// Carrying out what a sheet adapter asked for.

import { asItWas } from "./removed-items.js";
import { ID, quietly } from "./text.js";

/**
 * Options that mark a write as ours. A new object each time, since Foundry adds to it.
 * @returns {Json}
 */
export const ours = () => ({ [ID]: true });

/** @param {Json} options */
export const isOurs = (options) => Boolean(options?.[ID]);

/**
 * @param {Actor} actor
 * @param {Json} write
 * @param {number} time The campaign's.
 */
export async function applyWrite(actor, write, time) {
  switch (write.kind) {
    case "Update": {
      const target = write.item ? actor.items.get(write.item) : actor;
      return target && update(target, write.values);
    }
    case "CreateItem":
      return actor.createEmbeddedDocuments("Item", [asItWas(actor, write.data, time)], ours());
    case "DeleteItem":
      return actor.deleteEmbeddedDocuments("Item", [write.item], ours());
    case "Status":
      if (write.image) return setOwnIcon(actor, write);
      if (write.id === "dead" && !write.active) await unmarkDefeated(actor);
      return actor.toggleStatusEffect(write.id, { active: write.active, overlay: write.id === "dead" });
  }
}

/**
 * Someone's edit may reach Foundry just ahead of ours. It is put back, so that the server sees
 * that both sides changed, and the GM is asked.
 * @param {Actor | Item} target
 * @param {Record<string, Json>} values
 */
async function update(target, values) {
  /** @type {Record<string, Json>} */
  const overwritten = {};
  let landed = false;
  /** @type {(edited: Actor | Item, changed: object, options: object) => void} */
  const watch = (edited, changed, options) => {
    if (edited.uuid !== target.uuid) return;
    landed ||= isOurs(options);
    for (const path of landed ? [] : Object.keys(values)) {
      const value = foundry.utils.getProperty(changed, path);
      if (value !== undefined) overwritten[path] = value;
    }
  };
  const hook = target instanceof Actor ? "updateActor" : "updateItem";
  const id = Hooks.on(hook, watch);
  try {
    await target.update({ ...values }, ours());
  } finally {
    Hooks.off(hook, id);
  }
  if (Object.keys(overwritten).length) await target.update(overwritten, ours());
}

/**
 * "Mark defeated" sets the combatant's flag as well as the icon, and the tracker skips by either.
 * @param {Actor} actor
 */
async function unmarkDefeated(actor) {
  for (const combatant of game.combats.contents.flatMap((combat) => combat.turns)) {
    if (combatant.defeated && combatant.actor?.uuid === actor.uuid) await combatant.update({ defeated: false }, ours());
  }
}

/**
 * @param {Actor} actor
 * @param {{id: string, active: boolean, label: string, image: string}} status
 */
function setOwnIcon(actor, { id, active, label, image }) {
  if (!active) {
    const effects = actor.effects.filter((effect) => effect.statuses.has(id));
    return actor.deleteEmbeddedDocuments("ActiveEffect", effects.map((effect) => effect.id ?? ""), ours());
  }
  // From version 14, an effect with no duration has no icon unless it asks for one.
  const showIcon = /** @type {Json} */ (CONST).ACTIVE_EFFECT_SHOW_ICON?.ALWAYS;
  const effect = { name: label, img: image, statuses: [id], ...(showIcon ? { showIcon } : {}) };
  return actor.createEmbeddedDocuments("ActiveEffect", [effect], ours());
}

/**
 * What this actor's sheet shows of its character, as far as every browser may know it.
 * @param {Actor} actor
 * @returns {{panel?: Json} | null} Null if the actor is not linked.
 */
export function readCard(actor) {
  try {
    const card = JSON.parse(actor.getFlag(ID, "card") || "null");
    // Tokens and duplicates inherit an actor's flags.
    return card?.uuid === actor.uuid ? card : null;
  } catch {
    // Any owner, macro or module may have written over it.
    return null;
  }
}

/**
 * Whether a token's own sheet was ever linked, told from its stored data alone.
 * @param {TokenDocument} token
 */
export function hasOwnCard(token) {
  return Boolean(foundry.utils.getProperty(token._source, `delta.flags.${ID}.card`));
}

/**
 * Flags reach every player's browser, so an NPC's holds only a stamp that says when it changed.
 * @param {Actor} actor
 * @param {Json} panel Null if the actor is not linked.
 */
export async function writeCard(actor, panel) {
  const card = panel && { uuid: actor.uuid, stamp: panel.stamp, panel: panel.npc ? undefined : panel };
  if (JSON.stringify(card) === JSON.stringify(readCard(actor))) return;
  // As a string, so that Foundry replaces it instead of merging it with the last one.
  await actor.update({ flags: { [ID]: { card: JSON.stringify(card) } } }, quietly());
}
