// What the world, and this browser, remember of a campaign that has no server.
// Players' browsers receive every world setting, so these hold no token and nothing of the game.

import { ID } from "../text.js";

/**
 * @typedef {import("./lineage.js").Line} Line
 * @typedef {object} Copy The record of a file in the world.
 * @property {string} path
 * @property {string} [base] The whole file from which this one gives the difference.
 * @property {string} [digest] That of the campaign.
 * @property {number} [links] The checksum of which actor is which character.
 * @property {string} by
 * @property {number} at
 * @property {number} revision
 * @typedef {object} Shelf
 * @property {"world" | "server" | null} home Where the campaign lives, once a GM has chosen.
 * @property {Copy | null} copy
 * @property {Line} line
 * @property {Copy[]} aside Those that were replaced, oldest first.
 * @typedef {{user?: string, tab?: string}} Holder
 * @typedef {{id: string, base: import("./lineage.js").Base | null}} Browser
 */

/** Sends the events `shelf` and `seat` when any GM changes those. */
export const changes = new EventTarget();

export function registerMemory() {
  for (const name of /** @type {const} */ (["shelf", "seat"])) {
    const onChange = () => void changes.dispatchEvent(new Event(name));
    game.settings.register(ID, name, { scope: "world", config: false, type: Object, default: {}, onChange });
  }
  game.settings.register(ID, "browser", { scope: "client", config: false, type: Object, default: {} });
}

/** @returns {Shelf} */
export function shelf() {
  return { home: null, copy: null, line: {}, aside: [], ...game.settings.get(ID, "shelf") };
}

/** @param {Partial<Shelf>} changed */
export async function changeShelf(changed) {
  await game.settings.set(ID, "shelf", { ...shelf(), ...changed });
}

/** @returns {Holder} */
export function holder() {
  return game.settings.get(ID, "seat");
}

/** @param {Holder} next */
export async function seatHolder(next) {
  await game.settings.set(ID, "seat", next);
}

/**
 * This browser's own record, for this world.
 * @returns {Promise<Browser>}
 */
export async function browser() {
  const known = game.settings.get(ID, "browser")[game.world.id];
  return known ?? rememberBrowser({ id: foundry.utils.randomID(), base: null });
}

/** @param {Browser} record */
export async function rememberBrowser(record) {
  await game.settings.set(ID, "browser", { ...game.settings.get(ID, "browser"), [game.world.id]: record });
  return record;
}
