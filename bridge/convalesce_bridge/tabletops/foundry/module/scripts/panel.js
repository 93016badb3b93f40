// The strip at the foot of an actor's sheet: what the system has no field for.

import { give } from "./commands.js";
import { button, el, rows, say } from "./text.js";
import { readCard } from "./writes.js";

/** @typedef {import("./relay.js").Relay} Relay */

/** @type {Set<string>} The actors whose panel is unfolded, so that it survives a redraw. */
const unfolded = new Set();

/**
 * A player character's panel is in its flags; an NPC's is asked for, by GMs only.
 * @param {Relay} relay
 * @param {Actor} actor
 * @returns {Promise<Json>}
 */
export async function panelOf(relay, actor) {
  const card = readCard(actor);
  if (!card || card.panel || !game.user.isGM) return card?.panel ?? null;
  return relay.request({ type: "panel", uuids: [actor.uuid] }).catch(() => null);
}

/**
 * @param {Json} panel
 * @returns {Json[]}
 */
export function usableActions(panel) {
  return (panel?.actions ?? []).filter((/** @type {Json} */ each) => game.user.isGM || each.players);
}

/**
 * @param {Relay} relay
 * @param {import("./questions.js").Questions} questions
 * @param {Actor} actor
 * @param {HTMLElement} sheet The whole window, so that the system's own form is left alone.
 */
export async function drawPanel(relay, questions, actor, sheet) {
  const panel = actor.isOwner ? await panelOf(relay, actor) : null;
  sheet.querySelector(".convalesce-panel")?.remove();
  if (actor.pack || !(panel || game.user.isGM)) return;
  const uuids = [actor.uuid];
  if (!readCard(actor)) {
    const link = button(say("Link"), () => relay.request({ type: "link", uuids }));
    sheet.append(el("div", { class: "convalesce-panel" }, link));
    return;
  }
  const badges = (panel?.badges ?? []).map((/** @type {Json} */ { label, tone }) =>
    el("span", { class: "convalesce-badge", "data-tone": tone }, label),
  );
  const waiting = questions.all.filter(({ uuid }) => uuid === actor.uuid);
  const details = el(
    "details",
    { class: "convalesce-panel", open: unfolded.has(actor.uuid) || waiting.length > 0 },
    el("summary", {}, panel ? `Convalesce · ${panel.name}` : say("NotConnected"), ...badges),
    ...waiting.map(({ id, kind, why }) =>
      button(say(kind === "dice" ? "RollDue" : "ChoiceDue", { why }), () => questions.put(id)),
    ),
    rows(panel?.rows ?? []),
    ...usableActions(panel).map((action) => button(action.label, () => give(relay, [actor], action))),
    game.user.isGM && button(say("Unlink"), () => relay.request({ type: "unlink", uuids })),
  );
  details.addEventListener("toggle", () => {
    unfolded[details.hasAttribute("open") ? "add" : "delete"](actor.uuid);
  });
  sheet.append(details);
}
