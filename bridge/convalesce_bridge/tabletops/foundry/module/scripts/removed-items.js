// An item may hold more than Convalesce knows of it, such as a condition's severity and text.
// The last few that left an actor are kept in its flags, for an undo to bring back whole.

import { ID, quietly } from "./text.js";

const MOST_KEPT = 5;

/** @typedef {{item: Json, time: number}} Removed `time` is the campaign's. */

/**
 * @param {Actor} actor
 * @returns {Removed[]}
 */
function removedFrom(actor) {
  try {
    return [...JSON.parse(/** @type {Json} */ (actor).getFlag(ID, "removed") || "[]")];
  } catch {
    // Any owner, macro or module may have written over it.
    return [];
  }
}

/**
 * @param {Actor} actor
 * @param {Item} item
 * @param {number} time
 */
export function keepRemoved(actor, item, time) {
  const removed = JSON.stringify([...removedFrom(actor), { item: item.toObject(), time }].slice(-MOST_KEPT));
  return actor.update(/** @type {Json} */ ({ flags: { [ID]: { removed } } }), quietly());
}

/**
 * The item to create. An undo never moves the clock on, so one that comes later is a new one.
 * @param {Actor} actor
 * @param {Json} data
 * @param {number} time
 */
export function asItWas(actor, data, time) {
  const last = removedFrom(actor).findLast((each) => each?.item?.name === data.name && each.item.type === data.type);
  if (!last || last.time < time) return data;
  return { ...last.item, ...data, system: { ...last.item.system, ...data.system } };
}
