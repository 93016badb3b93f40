// Everything about one character that does not fit on their card.

import { button, fill, h, region } from "../dom.js";
import { openDialog } from "../forms/dialog.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { actionButton, openCommand } from "./command.js";
import { openForecast } from "./forecast.js";
import { historyView } from "./history.js";
import { commandList, commandsFor, judge, refusedList } from "./palette.js";

/** @param {import("../game.js").Game} game @param {string} id */
export function openSheet(game, id) {
  const card = game.cards.get(id);
  if (!card) return;
  const { dead, shelved } = card.facts;
  const ids = [id];
  const offered = commandsFor(game, ids);
  const usual = [
    "set",
    "care",
    "rename",
    shelved ? "unshelve" : "shelve",
    dead && "revive",
    "remove",
  ];
  const shortcuts = usual.flatMap((wanted) => offered.filter(({ name }) => name === wanted));
  const others = offered.filter((command) => !shortcuts.includes(command));

  openDialog({ title: card.name, wide: true }, ({ closed }) => [
    h(
      "div",
      { class: "row" },
      !dead &&
        button([icon("chart"), t("Forecast")], () => openForecast(game, card), {
          class: "primary",
        }),
      shortcuts.map(({ name, title }) => button(title, () => openCommand(game, name, { ids }))),
    ),
    game.gm && actionsView(game, id, closed),
    historyView(game, id, closed),
    commandsView(game, card, others),
  ]);
}

/** @param {import("../game.js").Game} game @param {Card} card @param {Command[]} commands */
function commandsView(game, card, commands) {
  const [ids, element] = [[card.id], h("div", { class: "stack", "aria-busy": "true" })];
  judge(game, commands, ids).then((refusals) => {
    const possible = commands.filter((command) => !refusals.get(command));
    // A player's catalogue does not say which rules bear on whom, so theirs are all "other".
    const fromRules = possible.filter(
      ({ plugin }) => game.gm && plugin !== "core" && game.catalogue.concerns(plugin, card),
    );
    const others = possible.filter((command) => !fromRules.includes(command));
    element.removeAttribute("aria-busy");
    fill(
      element,
      fromRules.length > 0 && [
        h("h3", { class: "rule" }, t("Commands")),
        commandList(game, fromRules, ids),
      ],
      others.length > 0 &&
        h("details", {}, h("summary", {}, t("Other commands")), commandList(game, others, ids)),
      refusedList(game, commands, refusals, ids),
    );
  });
  return element;
}

/**
 * All of the card's buttons, of which the card has room for a few.
 * @param {import("../game.js").Game} game @param {string} id @param {AbortSignal} closed
 */
function actionsView(game, id, closed) {
  const row = h("div", { class: "row", "data-refusals": true });
  const draw = region(row, (/** @type {Action[]} */ actions) =>
    actions.map((action) => actionButton(game, id, action)),
  );
  game.watch(
    () => draw(game.cards.get(id)?.actions.filter((action) => !action.beside) ?? []),
    closed,
  );
  return row;
}
