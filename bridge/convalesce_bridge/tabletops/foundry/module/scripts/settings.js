// What the module remembers. The link holds the GM's token, so it never leaves this browser.

import { registerMemory } from "./alone/memory.js";
import { ID } from "./text.js";

export function registerSettings() {
  game.settings.register(ID, "links", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register(ID, "world", { scope: "world", config: false, type: String, default: "" });
  game.settings.register(ID, "settle", {
    name: "CONVALESCE.Settle",
    hint: "CONVALESCE.SettleHint",
    scope: "world",
    config: true,
    type: Number,
    default: 700,
  });
  registerMemory();
}

/** A browser's settings are shared by all the worlds of one server, and a link must not be. */
export function savedLink() {
  return game.settings.get(ID, "links")[game.world.id] ?? "";
}

/** @param {string} link */
export async function saveLink(link) {
  await game.settings.set(ID, "links", { ...game.settings.get(ID, "links"), [game.world.id]: link });
}

/** Foundry's own world ids repeat from one server to another. */
export async function worldId() {
  if (!game.settings.get(ID, "world")) await game.settings.set(ID, "world", foundry.utils.randomID());
  return game.settings.get(ID, "world");
}

/** How long edits must pause before they count as one change, in milliseconds. */
export function settleDelay() {
  return game.settings.get(ID, "settle");
}
