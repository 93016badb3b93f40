// A token that is not tied to its actor has a sheet of its own, which no link to the actor covers.
// World of Darkness makes even players' tokens so.

import { ask, chooseSides, radios } from "./dialogs.js";
import { h, notify, say } from "./text.js";
import { isOurs, readCard } from "./writes.js";

/** @typedef {import("./relay.js").Relay} Relay */

/**
 * Whether this is a token's copy of a linked actor, and is not linked itself.
 * @param {Actor} actor
 */
export function isStray(actor) {
  const base = actor.token?.baseActor;
  return Boolean(base && readCard(base) && !readCard(actor));
}

/**
 * Keep the strays of the scene in view among the GM's concerns, and speak up when one is edited.
 * @param {Relay} relay
 * @param {import("./concerns.js").Concerns} concerns
 */
export function watchStrays(relay, concerns) {
  const inView = () => (game.scenes.viewed?.tokens.contents ?? []).flatMap((token) => token.actor ?? []);
  const survey = () => {
    const names = [...new Set(inView().filter(isStray).map((actor) => actor.token?.name))];
    const label = say("Strays", { names: names.join(", ") });
    concerns.put("strays", names.length ? { label, act: () => link(relay, inView().filter(isStray)) } : null);
  };
  for (const hook of /** @type {const} */ (["canvasReady", "createToken", "updateToken", "deleteToken"])) {
    Hooks.on(hook, survey);
  }
  const warned = new Set();
  Hooks.on("updateActor", (actor, _, options) => {
    survey();
    if (isOurs(options) || !isStray(actor) || warned.has(actor.uuid)) return;
    warned.add(actor.uuid);
    notify("warn", say("StrayEdited", { name: actor.token?.name ?? actor.name }));
  });
  survey();
}

/**
 * Link those that are not yet. A token that may be its actor, or someone else, is asked about.
 * @param {Relay} relay
 * @param {Actor[]} actors
 * @returns {Promise<Actor[] | null>} Who they turned out to be, or null if a dialog was closed.
 */
export async function link(relay, actors) {
  const linked = [];
  for (const actor of actors) {
    const found = await identify(relay, actor);
    if (!found) return null;
    linked.push(found);
  }
  const uuids = linked.filter((actor) => !readCard(actor)).map((actor) => actor.uuid);
  if (uuids.length) await relay.request({ type: "link", uuids });
  return linked;
}

/**
 * @param {Relay} relay
 * @param {Actor} actor
 */
async function identify(relay, actor) {
  const { token } = actor;
  const base = token?.baseActor;
  if (!token || !base || readCard(actor) || !(readCard(base) || base.hasPlayerOwner)) return actor;
  const names = { token: token.name, name: base.name };
  const choices = [
    { value: "same", label: say("SameCharacter", names) },
    { value: "other", label: say("OtherCharacter") },
  ];
  const reply = await ask({ content: [h("p", {}, say("WhoIsToken", names)), ...radios("who", choices)] });
  if (reply?.values.who !== "same") return reply && actor;
  if (!(await carryOver(relay, actor, base))) return null;
  await token.update({ actorLink: true });
  if (base.hasPlayerOwner) await base.update({ prototypeToken: { actorLink: true } });
  return base;
}

/**
 * The token is about to show the actor's sheet, and the wounds marked on its own must not vanish.
 * @param {Relay} relay
 * @param {Actor} copy
 * @param {Actor} base
 * @returns {Promise<boolean>} False if the dialog was closed.
 */
async function carryOver(relay, copy, base) {
  if (!readCard(base)) await relay.request({ type: "link", uuids: [base.uuid] });
  const request = { type: "compare", uuids: [base.uuid, copy.uuid] };
  const { conflicts } = await relay.request(request);
  if (!conflicts.length) return true;
  const sides = await chooseSides(base.name, conflicts);
  if (sides) await relay.request({ ...request, take: Object.keys(sides).filter((name) => sides[name] === "theirs") });
  return Boolean(sides);
}
