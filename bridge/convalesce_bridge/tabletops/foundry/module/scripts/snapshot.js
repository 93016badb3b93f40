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

/**
 * From version 14, an actor that was never saved has none. No link can name such a one.
 * @param {Actor} actor
 */
export const uuidOf = (actor) => actor.uuid ?? "";

/**
 * @param {Actor} actor
 * @returns {{uuid: string, token: boolean, player_owned: boolean, base: object | null, data: object}}
 */
export function snapshot(actor) {
  const base = actor.token?.baseActor;
  return {
    uuid: uuidOf(actor),
    token: actor.isToken,
    player_owned: actor.hasPlayerOwner,
    base: base ? snapshot(base) : null,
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
      settings: systemSwitches(),
      _stats: { systemId: game.system.id },
    },
  };
}

/** The game system's switches for this world, such as its edition. */
function systemSwitches() {
  const settings = /** @type {Json} */ (game.settings);
  const switches = [...settings.settings.values()].filter(
    ({ namespace, scope, type }) => namespace === game.system.id && scope === "world" && type === Boolean,
  );
  return Object.fromEntries(switches.map(({ namespace, key }) => [key, settings.get(namespace, key)]));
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
