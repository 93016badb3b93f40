// Every command in the catalogue, to search and pick from.

import { subjectOf, titleOf } from "../catalogue.js";
import { button, fill, h } from "../dom.js";
import { openDialog } from "../forms/dialog.js";
import { matches, t } from "../words.js";
import { openCommand } from "./command.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game @param {string[]} ids Offer only what can be done to these characters. */
export function openPalette(game, ids = []) {
  const list = h("div");
  const search = h("input", {
    type: "search",
    "aria-label": t("Find a command"),
    placeholder: t("Find a command"),
    autofocus: true,
  });
  const draw = () => {
    const found = commandsFor(game, ids).filter(({ name, summary }) =>
      matches(`${name} ${titleOf(name) ?? ""} ${summary}`, search.value),
    );
    fill(
      list,
      found.length
        ? commandList(game, found, ids)
        : h("p", { class: "empty" }, t("No such command.")),
    );
  };
  search.addEventListener("input", draw);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  });
  draw();
  const about = ids.flatMap((id) => game.cards.get(id)?.name ?? []).join(", ");
  openDialog({ title: t("Commands"), about, wide: true }, () => [search, list]);
}

/** @param {Game} game @param {string[]} ids */
export function commandsFor(game, ids) {
  const anyDead = ids.some((id) => game.cards.get(id)?.facts.dead);
  return game.catalogue.commands.filter((command) => {
    const kind = subjectOf(command)?.kind;
    const fits = !ids.length || kind === "characters" || (kind === "character" && ids.length === 1);
    return fits && (command.on_dead || !anyDead);
  });
}

/** @param {Game} game @param {Command[]} commands @param {string[]} ids */
export function commandList(game, commands, ids) {
  const items = commands.map(({ name, summary }) => {
    const face = [h("span", {}, summary), " ", h("code", {}, name)];
    return h(
      "li",
      {},
      button(face, () => openCommand(game, name, { ids }), { "data-command": name }),
    );
  });
  return h("ul", { class: "commands" }, items);
}
