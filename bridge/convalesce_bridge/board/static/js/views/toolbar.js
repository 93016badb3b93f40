// The GM's ways into everything that is not on a card.

import { button, h, typedIn } from "../dom.js";
import { attemptAgain, clearRefusal } from "../forms/attempt.js";
import { icon } from "../icons.js";
import { openCommand } from "../panels/command.js";
import { openFiles } from "../panels/files.js";
import { openPalette } from "../panels/palette.js";
import { openPlayers } from "../panels/players.js";
import { openRules } from "../panels/rules.js";
import { t } from "../words.js";

/**
 * @param {import("../game.js").Game} game @param {HTMLInputElement} search
 * @param {HTMLElement} listSwitch
 */
export function toolbarView(game, search, listSwitch) {
  addEventListener("keydown", (event) => {
    // No amount starts with this key, and in the search box it starts a new search.
    const typing = event.target !== search && typedIn(event.target);
    if (event.key !== "/" || typing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    search.value = "";
    search.dispatchEvent(new Event("input"));
    search.focus();
  });
  const look = { class: "quiet" };
  return h(
    "nav",
    { class: "row toolbar", "aria-label": t("Campaign"), "data-refusals": true },
    search,
    listSwitch,
    button([icon("add"), t("Add")], () => openCommand(game, "add"), look),
    button([icon("players"), t("Players")], () => openPlayers(game), look),
    button([icon("rules"), t("Rules")], () => openRules(game), look),
    button([icon("files"), t("Files")], () => openFiles(game), look),
    button([icon("commands"), t("Commands")], () => openPalette(game), look),
  );
}

/**
 * Typing narrows the cards down, and Enter targets those that are left.
 * @param {() => void} narrow @param {(search: string) => void} target
 *   It refuses a search that finds no target, which then stays: the amount that a quick GM types
 *   next must not become a search of its own.
 */
export function searchBox(narrow, target) {
  const box = h("input", {
    type: "search",
    placeholder: t("Find someone ( / )"),
    "aria-label": t("Find someone"),
    "aria-keyshortcuts": "/",
  });
  box.addEventListener("input", () => {
    if (box.parentElement?.querySelector(".refusal")) clearRefusal();
    narrow();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !box.value.trim()) return;
    event.preventDefault(); // The focus moves to a form, which this key must not submit.
    attemptAgain(box, () => target(box.value));
  });
  return box;
}
