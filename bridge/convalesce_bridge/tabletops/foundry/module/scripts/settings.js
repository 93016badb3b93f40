// What the module remembers. The link holds the GM's token, so it never leaves this browser.

import { registerMemory } from "./alone/memory.js";
import { ID } from "./text.js";

/** Sends the event `open` when the GM asks for us, in Foundry's settings or by a key. */
export const summons = new EventTarget();

export function registerSettings() {
  registerWaysIn();
  game.settings.register(ID, "checked", { scope: "world", config: false, type: String, default: "" });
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

/** Some interface modules hide the list of players, where our status is. */
function registerWaysIn() {
  const open = () => summons.dispatchEvent(new Event("open"));
  // A menu must be an application. This one opens our dialog in its place.
  class Menu extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      open();
      return this;
    }
  }
  const about = { name: "CONVALESCE.Menu", hint: "CONVALESCE.MenuHint", restricted: true };
  game.settings.registerMenu(ID, "status", { ...about, label: "CONVALESCE.Open", icon: "fa-solid fa-heart-pulse", type: Menu });
  game.keybindings?.register(ID, "status", { ...about, editable: [{ key: "KeyH", modifiers: [/** @type {Json} */ ("Shift")] }], onDown: open });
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
