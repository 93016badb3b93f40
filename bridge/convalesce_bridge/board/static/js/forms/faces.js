// The box for dice rolled at the table, which says whose roll each face is, and for what.

import { fill, h, uniqueId } from "../dom.js";
import { untilReconnected } from "../game.js";
import { t } from "../words.js";
import { ownField } from "./inputs.js";

/** @typedef {{name: string, why: string, against: string, dice: string, faces: number[]}} Roll */

/** Every command takes the faces of dice rolled at the table. */
export const facesField = () => ownField("dice", "faces", t("Dice rolled at the table"));

/**
 * List the rolls under the box, in the order in which they take its faces.
 * @param {import("../game.js").Game} game @param {HTMLFormElement} form
 * @param {HTMLElement} box The field's element.
 * @param {() => {name: string, args: Args}} read The form's command. It may throw a refusal.
 * @returns {() => void} Lists them anew, as the form's own inputs do.
 */
export function explainFaces(game, form, box, read) {
  const legend = h("div", { id: uniqueId(), class: "rolls hint" });
  box.querySelector("input")?.setAttribute("aria-describedby", legend.id);
  box.append(legend);
  let [stale, asking] = [false, false];

  async function ask() {
    try {
      const { name, args } = read();
      const { dice: faces = [], ...others } = args;
      return legendView(await game.call("board.rolls", { name, args: others, faces }));
    } catch (error) {
      untilReconnected(error);
      return t("Fill in the form to see whose rolls these are.");
    }
  }

  // One trial at a time: a long skip's is slow, and every key would start another.
  async function refresh() {
    stale = true;
    if (asking) return;
    asking = true;
    try {
      while (stale && !form.hidden && box.closest("details[open]")) {
        stale = false;
        const told = await ask();
        if (!stale) fill(legend, told);
      }
    } finally {
      asking = false;
    }
  }

  for (const event of ["input", "change", "toggle"]) {
    form.addEventListener(event, refresh, { capture: true });
  }
  return refresh;
}

/** @param {{rolls: Roll[], problem: string | null}} answer @returns {Child} */
function legendView({ rolls, problem }) {
  if (!rolls.length) return problem ?? t("This rolls no dice.");
  const items = rolls.map(({ name, dice, why, against, faces }) =>
    h(
      "li",
      {},
      [t("{name} rolls {dice}", { name, dice }), why, against].filter(Boolean).join(" · "),
      faces.length > 0 && [" → ", h("b", {}, faces.join(" "))],
    ),
  );
  const advice = t("Type the faces in this order. Any that you leave out are rolled as usual.");
  return [h("ol", {}, items), h("p", {}, problem ?? advice)];
}
