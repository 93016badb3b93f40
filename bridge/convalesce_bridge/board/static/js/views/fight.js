// A fight's order and whose go it is. Any plugin can lead one, with the table's fact `order`, a
// character's fact `acting`, and an action of the table whose command is `next`.

import { button, h, takesText } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { orderOf } from "./order.js";

/** @typedef {import("../game.js").Game} Game */

const PASS_KEY = "n";

/** Those with a place in the order first, then the others, then the dead. */
export function inOrder(/** @type {Game} */ game, /** @type {Card[]} */ cards) {
  const order = orderOf(game);
  const placeOf = (/** @type {Card} */ { id, facts }) =>
    order.includes(id) ? order.indexOf(id) : order.length + Number(facts.dead);
  return [...cards].sort((a, b) => placeOf(a) - placeOf(b));
}

/** @param {Game} game */
export const actor = (game) => game.characters.find((card) => card.facts.acting === true);

/** The player's own character, if it is their go. @param {Game} game */
export function ownActor(game) {
  const card = actor(game);
  return !game.gm && card?.own ? card : null;
}

/**
 * Let one key press the button that passes the go, wherever nothing is being typed. That button
 * may be far off, so whoever acts next is then brought into view.
 * @param {Game} game @param {HTMLElement} actions @param {() => void} revealActor
 */
export function passByKey(game, actions, revealActor) {
  let passes = 0;
  game.on("outcome", () => {
    if (passes > 0) revealActor();
    passes = Math.max(0, passes - 1);
  });
  addEventListener("keydown", (event) => {
    const typing = takesText(event.target);
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key.toLowerCase() !== PASS_KEY || event.repeat || typing || chord) return;
    const pass = passButton(actions);
    if (!pass || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    passes++;
    pass.click();
  });
}

/** Say on that button which key it has. @param {HTMLElement} actions */
export function markPassButton(actions) {
  const pass = passButton(actions);
  if (!pass || pass.hasAttribute("aria-keyshortcuts")) return;
  pass.classList.add("primary");
  pass.setAttribute("aria-keyshortcuts", PASS_KEY);
  pass.append(h("kbd", { "aria-hidden": "true" }, PASS_KEY.toUpperCase()));
}

/** @param {HTMLElement} actions @returns {HTMLElement | null} */
const passButton = (actions) => actions.querySelector('[data-action="next"]');

/**
 * In combat the GM sees a compact list, unless they switch back to the cards.
 * @param {Game} game @param {() => void} redraw
 */
export function listSwitch(game, redraw) {
  let wanted = true;
  const flip = () => {
    wanted = !wanted;
    control.ariaPressed = String(wanted);
    redraw();
  };
  const control = button([icon("list"), t("List")], flip, {
    class: "quiet",
    "aria-pressed": "true",
  });
  game.watch(() => (control.hidden = !game.overview.combat));
  return { control, isOn: () => game.gm && game.overview.combat && wanted };
}
