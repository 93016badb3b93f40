// An actor as plain data, shaped like an exported file. What it means is the server's business.

const DEEPEST = 7;
const LONGEST_TEXT = 200;

/**
 * An unlinked token shares its actor's id, so only a uuid tells them apart.
 * @param {string} uuid
 * @returns {Actor | null}
 */
export function findActor(uuid) {
  const found = foundry.utils.fromUuidSync(uuid, { strict: false });
  return found instanceof Actor && found.uuid === uuid ? found : null;
}

/** @param {Actor} actor */
export function snapshot(actor) {
  return {
    uuid: actor.uuid,
    token: actor.isToken,
    player_owned: actor.hasPlayerOwner,
    data: {
      name: actor.token?.name ?? actor.name,
      type: actor.type,
      system: plain(actor.system, DEEPEST),
      items: actor.items.map((item) => ({
        _id: item.id,
        name: item.name,
        type: item.type,
        system: plain(item.system, 2),
        flags: { [game.system.id]: plain(/** @type {Json} */ (item.flags)?.[game.system.id], 2) },
      })),
      effects: actor.effects.map((effect) => ({
        statuses: [...effect.statuses],
        disabled: effect.disabled,
      })),
      _stats: { systemId: game.system.id },
    },
  };
}

/**
 * Prepared data, without biographies, lists, or the documents that systems hang on it.
 * @param {unknown} value
 * @param {number} depth
 * @returns {Json}
 */
function plain(value, depth) {
  if (typeof value === "string") return value.length > LONGEST_TEXT ? undefined : value;
  if (typeof value === "number" || typeof value === "boolean" || value === null) return value;
  if (typeof value !== "object" || !depth || Symbol.iterator in value) return undefined;
  if (value instanceof foundry.abstract.Document) return undefined;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, plain(child, depth - 1)]),
  );
}
