// The damage that a chat message offers. A message's dice seldom add up to it.

/** @typedef {(message: Json, card: Document) => number[] | null} Reader Null if the card is not the system's. */

/** @type {Record<string, Reader>} By game system. */
const READERS = {
  // A firearm's card holds the d100s too, and each bullet is a blow of its own.
  CoC7({ flags, rolls }) {
    const { as: kind, damage = [] } = flags.CoC7?.load ?? {};
    if (kind === "CoC7ChatDamage") return rolls.slice(-1).map(totalOf);
    if (kind === "CoC7ChatCombatRanged") return damage.flatMap((/** @type {Json} */ hit) => hit.parts.map(totalOf));
    return kind && kind !== "CoC7ChatMessage" ? [] : null;
  },

  // The message's roll is the check. A weapon's description may follow, with rolls of its own.
  mosh: (_, card) => (card.querySelector(".mosh") ? inlineRolls(card).slice(0, 1) : null),

  mothershiprpg: ({ flags }, card) =>
    card.querySelector(".mothership") ? [flags.mothershiprpg?.card?.data?.damageTotal] : null,

  // Each die is a roll, and each target has a count of successes. Only the title says what for.
  worldofdarkness(_, card) {
    const title = card.querySelector(".wod20-roll .tray-title-area")?.textContent;
    if (typeof title !== "string") return null;
    if (!title.includes(`(${game.i18n.localize("wod.dialog.weapon.damage")})`)) return [];
    return [...card.querySelectorAll(".tray-success-area")].map(lastNumberIn);
  },
};

/**
 * Each amount once. What no system claims offers each of its rolls, and never their sum.
 * @param {ChatMessage} message
 */
export function amountsIn(message) {
  const card = new DOMParser().parseFromString(message.content, "text/html");
  const found = READERS[game.system.id]?.(message, card) ?? [...message.rolls.map(totalOf), ...inlineRolls(card)];
  return [...new Set(found.map(Math.floor))].filter((amount) => amount > 0);
}

/** @param {{total?: number}} roll */
function totalOf({ total }) {
  return total ?? 0;
}

/** @param {Document} card */
function inlineRolls(card) {
  return [...card.querySelectorAll(".inline-result")].map(lastNumberIn);
}

/** @param {Element} element */
function lastNumberIn(element) {
  return Number(element.textContent?.match(/-?\d+(\.\d+)?(?=\s*$)/)?.[0]);
}
