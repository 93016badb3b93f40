// Changing the order of a fight, by dragging a row or with the keys on its number.

import { button, focus } from "../dom.js";
import { attemptAgain } from "../forms/attempt.js";
import { openCommand } from "../panels/command.js";
import { t } from "../words.js";

/** @typedef {import("../game.js").Game} Game */

const COMMAND = "initiative";
const ROW = ".fight [data-character]";

/** @param {Game} game @returns {string[]} */
export function orderOf(game) {
  const given = game.overview.table?.facts.order;
  return Array.isArray(given) ? given : [];
}

/** @param {Game} game @param {string} id @param {Args} where With none, they leave the fight. */
const move = (game, id, where) => game.command(COMMAND, { characters: [{ id }], ...where });

/** A character's number in the fight. @param {Game} game @param {string} id @param {Args} about */
export function placeButton(game, id, about) {
  const place = button(null, () => openCommand(game, COMMAND, { ids: [id] }), {
    class: "place quiet",
    title: t("Initiative. Drag the row, or press ↑ or ↓, to move it. Delete leaves the fight."),
    "aria-keyshortcuts": "ArrowUp ArrowDown Delete",
    ...about,
  });
  place.addEventListener("keydown", (event) => {
    const order = orderOf(game);
    const at = order.indexOf(id);
    /** @type {Record<string, Args | "" | undefined>} */
    const moves = {
      ArrowUp: order[at - 1] && { before: { id: order[at - 1] } },
      ArrowDown: order[at + 1] && { after: { id: order[at + 1] } },
      Delete: {},
    };
    const where = at >= 0 && moves[event.key];
    if (!where) return;
    event.preventDefault();
    // A row loses the focus as it is moved.
    attemptAgain(place, () => move(game, id, where).then(() => focus(place)));
  });
  return place;
}

/** @param {Game} game @param {HTMLElement} list */
export function reorderByDragging(game, list) {
  /** @type {string | undefined} */
  let dragged;

  /** The row under the pointer, and the side of it on which the other would land. */
  function landing(/** @type {DragEvent} */ { target, clientY }) {
    const row = target instanceof Element ? target.closest(ROW) : null;
    const id = row?.getAttribute("data-character") ?? "";
    if (!row || !dragged || id === dragged || !orderOf(game).includes(id)) return null;
    const { top, height } = row.getBoundingClientRect();
    return { row, id, side: clientY < top + height / 2 ? "before" : "after" };
  }
  const unmark = () => list.querySelector("[data-landing]")?.removeAttribute("data-landing");

  list.addEventListener("dragstart", ({ target, dataTransfer }) => {
    dragged = target instanceof HTMLElement ? target.dataset.character : undefined;
    dataTransfer?.setData("application/x-convalesce", ""); // Firefox drags nothing without data.
  });
  list.addEventListener("dragover", (event) => {
    unmark();
    const spot = landing(event);
    spot?.row.setAttribute("data-landing", spot.side);
    if (spot) event.preventDefault();
  });
  list.addEventListener("drop", (event) => {
    const [spot, id] = [landing(event), dragged];
    if (!spot || !id) return;
    event.preventDefault();
    attemptAgain(/** @type {HTMLElement} */ (spot.row), () =>
      move(game, id, { [spot.side]: { id: spot.id } }),
    );
  });
  list.addEventListener("dragend", () => {
    unmark();
    dragged = undefined;
  });
}
