// What one of the core's commands would end, said in its form before it is given.

import { h, region } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";

const SKIPS = ["advance", "downtime", "rest"];

/** @param {import("../game.js").Game} game @param {string} name @param {AbortSignal} closed */
export function endingsView(game, name, closed) {
  const element = h("div", { class: "endings" });
  const draw = region(element, (/** @type {string[]} */ endings) =>
    endings.map((text) => h("p", { class: "caution" }, icon("warning"), text)),
  );
  game.watch(() => draw(endingsOf(name, game.overview)), closed);
  return element;
}

/** @param {string} name @param {Overview} overview */
function endingsOf(name, { skip, combat }) {
  const endings = [];
  if (SKIPS.includes(name) && skip?.state === "halted" && skip.remaining > 0) {
    endings.push(t("This abandons the skip that halted, with {span} to go.", { span: skip.left }));
  }
  if (["downtime", "rest"].includes(name) && combat) endings.push(t("This ends the combat."));
  if (name === "remove") {
    endings.push(t("A player’s link ends with its last character. Undo brings both back."));
  }
  return endings;
}
