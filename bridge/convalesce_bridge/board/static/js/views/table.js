// What plugins say of the table itself. Its badges are in the header, beside the clock.

import { h, region } from "../dom.js";
import { actionButton } from "../panels/command.js";
import { t } from "../words.js";
import { dueView, stateView } from "./card.js";

/** @param {import("../game.js").Game} game */
export function tableView(game) {
  const [state, plans, actions] = ["state", "plans", "row actions"].map((look) =>
    h("div", { class: look }),
  );
  const attributes = { class: "table-card", "aria-label": t("The table"), "data-refusals": true };
  const card = h("section", attributes, state, plans, actions);
  const drawState = region(state, stateView);
  const drawPlans = region(plans, (/** @type {Card["due"]} */ due) => due.map(dueView));
  const drawActions = region(actions, (/** @type {Action[]} */ list) =>
    list.map((action) => actionButton(game, null, action)),
  );
  game.watch(() => {
    const { table } = game.overview;
    if (table) {
      drawState({ ...table, badges: [] });
      drawPlans(table.due);
      drawActions(table.actions);
    }
    card.hidden = !table || ![state, plans, actions].some((part) => part.hasChildNodes());
  });
  return card;
}
