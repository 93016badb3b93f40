// The GM's ways into everything that is not on a card.

import { button, h } from "../dom.js";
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
    const typing = event.target instanceof Element && event.target.closest("dialog, input, select");
    if (event.key !== "/" || typing) return;
    event.preventDefault();
    search.focus();
  });
  const look = { class: "quiet" };
  return h(
    "nav",
    { class: "row toolbar", "aria-label": t("Campaign") },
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
 * @param {() => void} narrow @param {() => void} target
 */
export function searchBox(narrow, target) {
  const box = h("input", {
    type: "search",
    placeholder: t("Find someone ( / )"),
    "aria-label": t("Find someone"),
    "aria-keyshortcuts": "/",
    oninput: narrow,
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !box.value.trim()) return;
    event.preventDefault(); // The focus moves to a form, which this key must not submit.
    target();
    box.value = "";
    narrow();
  });
  return box;
}
