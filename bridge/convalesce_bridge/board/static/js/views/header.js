// The clock and what moves it, undo and redo, and the viewer's own settings.

import { Refusal } from "../connection.js";
import { button, h, region, typedIn } from "../dom.js";
import { attemptAgain } from "../forms/attempt.js";
import { icon } from "../icons.js";
import { openCommand } from "../panels/command.js";
import { openTakeBack } from "../panels/take-back.js";
import { switchTheme } from "../theme.js";
import { capitalised, labelled, t } from "../words.js";
import { badgesView, withTimeLeft } from "./card.js";
import { ownActor } from "./fight.js";
import { guideLink } from "./guide-link.js";
import { homeLink } from "./home-link.js";
import { languageButton } from "./languages.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game */
export function headerView(game) {
  const clock = h("p", { class: "clock" });
  const fighting = h("p", { class: "eyebrow fighting" }, icon("combat"), t("In combat"));
  const badges = h("div", { class: "table-badges" });
  const drawBadges = region(badges, badgesView);
  const name = h("h1", { class: "eyebrow" });
  game.watch(() => {
    name.textContent = game.name;
    const { combat, questions, table, date } = game.overview;
    drawBadges(withTimeLeft(table?.badges ?? [], game.overview));
    clock.textContent = capitalised(game.overview.clock);
    clock.classList.toggle("dated", Boolean(date));
    fighting.hidden = !combat || game.gm; // The GM has the Combat button.
    const title = [ownActor(game) && t("Your go"), game.name, "Convalesce"].filter(Boolean);
    document.title = `${questions.length ? `(${questions.length}) ` : ""}${title.join(" · ")}`;
  });
  return h(
    "header",
    { class: "masthead" },
    (game.gm && homeLink(icon("home"))) ||
      h("img", { src: "icon.svg", alt: "", width: 34, height: 34 }),
    h("div", { class: "title" }, name, fighting, badges, clock),
    game.gm && [timeControls(game), historyControls(game)],
    viewerSettings(game),
  );
}

/** @param {Game} game */
function timeControls(game) {
  const restArgs = () => ({ characters: game.party.map(({ id }) => ({ id })), for: t("8 hours") });
  const endTurn = () => game.command("turn");
  /** What the last click asked for, until its answer. @type {Promise<unknown> | null} */
  let switching = null;
  let wanted = false;
  const switchCombat = async () => {
    wanted = !(switching ? wanted : game.overview.combat);
    const mine = (switching = game.command("combat", { action: wanted ? "start" : "end" }));
    await mine.finally(() => switching === mine && (switching = null));
  };
  const combat = button(null, (pressed) => attemptAgain(pressed, switchCombat));
  const drawCombat = region(combat, (/** @type {boolean} */ on) => {
    combat.classList.toggle("harm", on);
    return [icon("combat"), on ? t("End combat") : t("Combat")];
  });
  game.watch(() => drawCombat(game.overview.combat));
  return h(
    "div",
    { class: "row time", role: "group", "aria-label": t("Time"), "data-refusals": true },
    combat,
    button([icon("turn"), t("End turn")], (pressed) => attemptAgain(pressed, endTurn)),
    button([icon("rest"), t("Rest")], () => openCommand(game, "rest", { args: restArgs() })),
    button([icon("downtime"), t("Downtime")], () => openCommand(game, "downtime")),
    button([icon("skip"), t("Skip")], () => openCommand(game, "advance")),
  );
}

/** @param {Game} game */
function historyControls(game) {
  const undo = stepButton(game, "undo", t("Undo"), t("There is nothing to undo."));
  const redo = stepButton(game, "redo", t("Redo"), t("There is nothing to redo."));
  addEventListener("keydown", (event) => {
    if (typedIn(event.target) || event.repeat || document.querySelector("dialog[open]")) return;
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
      event.preventDefault();
      (event.shiftKey ? redo : undo).click();
    }
  });
  const title = t("Take back a player’s command");
  const look = { class: "quiet square", "aria-label": title, title };
  const takeBack = button(icon("takeBack"), () => openTakeBack(game), look);
  return h("div", { class: "row history", "data-refusals": true }, takeBack, undo, redo);
}

/**
 * @param {Game} game @param {"undo" | "redo"} name @param {string} verb
 * @param {string} nothing What to say if there is no such step.
 */
function stepButton(game, name, verb, nothing) {
  // The server refuses it if another command has taken the place of the one that is shown.
  const take = () => {
    const revision = game.overview[`${name}_revision`];
    if (revision) return game.command(name, { revision });
    throw new Refusal(nothing);
  };
  const control = button(null, (pressed) => attemptAgain(pressed, take), { class: "quiet step" });
  const draw = region(control, (/** @type {string} */ step) => {
    control.title = step ? labelled(verb, step) : verb;
    control.setAttribute("aria-disabled", String(!step));
    return [icon(name), h("span", {}, verb, " ", step && h("small", {}, step))];
  });
  game.watch(() => draw(game.overview[`${name}_text`] ?? ""));
  return control;
}

/** @param {Game} game */
function viewerSettings(game) {
  const look = { class: "quiet square" };
  const theme = t("Switch between dark and light");
  return h(
    "div",
    { class: "row settings" },
    game.gm && guideLink(),
    languageButton(game),
    button(icon("theme"), switchTheme, { ...look, "aria-label": theme, title: theme }),
  );
}
