// What plugins say of the table itself. Its badges are in the header, beside the clock.

import { h, region } from "../dom.js";
import { actionButton } from "../panels/command.js";
import { withWhen } from "../time.js";
import { t } from "../words.js";
import { dueView, stateView } from "./card.js";
import { actor, markPassButton, ownActor, passByKey } from "./fight.js";

/** @param {import("../game.js").Game} game @param {() => void} revealActor */
export function tableView(game, revealActor) {
  const [state, plans, actions] = ["state", "plans", "row actions"].map((look) =>
    h("div", { class: look }),
  );
  const attributes = { class: "table-card", "aria-label": t("The table"), "data-refusals": true };
  const acting = h("p", { class: "acting", "aria-live": "polite" });
  const card = h("section", attributes, acting, state, plans, actions);
  const drawActing = region(acting, (/** @type {string} */ name) =>
    name ? t("{name} is acting", { name }) : null,
  );
  const drawState = region(state, (/** @type {Description} */ told) => stateView(game, null, told));
  const drawPlans = region(plans, (/** @type {Card["due"]} */ due) => due.map(dueView));
  const drawActions = region(actions, (/** @type {Action[]} */ list) =>
    list.map((action) => actionButton(game, null, action)),
  );
  game.watch(() => {
    const { table } = game.overview;
    if (table) {
      drawState({ ...table, badges: [] });
      drawPlans(table.due.map((due) => withWhen(due, game.overview)));
      drawActions(table.actions.filter((action) => !action.beside));
      drawActing(ownActor(game) ? "" : (actor(game)?.name ?? ""));
      markPassButton(actions);
    }
    card.hidden = !table || ![...card.children].some((part) => part.hasChildNodes());
  });
  passByKey(game, actions, revealActor);
  return card;
}
