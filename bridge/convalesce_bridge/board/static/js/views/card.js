// One character, drawn from what plugins declare.

import { button, h, region, spoken, uniqueId } from "../dom.js";
import { icon } from "../icons.js";
import { actionButton, openCommand, stepper } from "../panels/command.js";
import { openSheet } from "../panels/sheet.js";
import { timeLeft, withWhen } from "../time.js";
import { capitalised, labelled, spell, t } from "../words.js";
import { barView } from "./bars.js";
import { placeButton } from "./order.js";
import { secretMark } from "./secret.js";

/** @typedef {import("../game.js").Game} Game */

export class CardView {
  /** @type {Card | null} */
  #card = null;
  /** @type {Field[]} */
  #orderFields = [];
  #countdowns = "";
  #game;
  #aim;
  #draw;

  /** @param {Game} game @param {string} id @param {() => void} toggleTarget */
  constructor(game, id, toggleTarget) {
    this.#game = game;
    const name = h("h3", { id: uniqueId() });
    const [state, plans, actions] = ["state", "plans", "row actions"].map((look) =>
      h("div", { class: look }),
    );
    const about = { "aria-describedby": name.id };
    const place = placeButton(game, id, about);
    const face = [icon("blow"), h("span", {}, t("Hit / heal"))];
    this.#aim = button(face, toggleTarget, { class: "aim", ...about });
    const more = button(icon("more"), () => openSheet(game, id), {
      class: "quiet square",
      "aria-label": t("More"),
      title: t("More"),
      ...about,
    });
    this.element = h(
      "article",
      { class: "card", "aria-labelledby": name.id, "data-refusals": true },
      h(
        "div",
        { class: "card-head" },
        game.gm && place,
        name,
        h("div", { class: "card-buttons" }, game.gm && this.#aim, more),
      ),
      state,
      plans,
      actions,
    );
    this.element.dataset.character = id;
    this.element.addEventListener("click", (event) => {
      // By the path, since the clicked icon may have been replaced by now.
      const onButton = event.composedPath().some((node) => node instanceof HTMLButtonElement);
      if (game.gm && !onButton && !this.#aim.hidden) toggleTarget();
    });

    const drawName = region(name, (/** @type {string} */ text) => text);
    const drawState = region(state, (/** @type {Card} */ card) => stateView(game, id, card));
    const drawPlans = region(plans, (/** @type {Plans} */ data) => plansView(game, id, data));
    const drawActions = region(actions, (/** @type {Action[]} */ list) =>
      list.map((action) => actionButton(game, id, action)),
    );
    this.#draw = (/** @type {Card} */ card) => {
      more.hidden = !card.own;
      this.#aim.hidden = card.facts.dead;
      this.element.classList.toggle("absent", card.facts.dead || card.facts.shelved);
      this.element.ariaCurrent = card.facts.acting ? "true" : null;
      place.textContent = spell(card.facts.initiative);
      drawName(card.name);
      const longest = Math.max(...card.name.split(/[\s-]/).map((word) => word.length));
      name.style.setProperty("--longest-word", String(longest));
      drawState(card);
      drawPlans({ due: card.due, orders: unusualOrders(game, card, this.#orderFields) });
      drawActions(buttonsOf(card));
    };
    this.targeted = false;
  }

  /** @param {Card} card */
  show(card) {
    const { orders } = this.#game.catalogue;
    const badges = withTimeLeft(card.badges, this.#game.overview);
    // A badge that counts down to a time has said what is due then.
    const due = card.due
      .filter(({ at }) => !this.#game.gm || !card.badges.some(({ until }) => until === at))
      .map((one) => withWhen(one, this.#game.overview));
    const told = JSON.stringify([badges, due]);
    if (card === this.#card && orders === this.#orderFields && told === this.#countdowns) return;
    this.#countdowns = told;
    this.#card = card;
    this.#orderFields = orders;
    this.#draw({ ...card, badges, due });
  }

  /** @param {boolean} on */
  set targeted(on) {
    if (this.#aim.getAttribute("aria-pressed") === String(on)) return;
    this.#aim.setAttribute("aria-pressed", String(on));
    this.#aim.firstElementChild?.replaceWith(icon(on ? "check" : "blow"));
    this.element.classList.toggle("targeted", on);
  }
}

/** Those that the character's state calls for come first. @param {Description} card */
export const buttonsOf = ({ actions }) =>
  actions
    .filter((action) => !action.beside)
    .sort((a, b) => Number(Boolean(b.pressing)) - Number(Boolean(a.pressing)));

/** @type {Map<string, import("../icons.js").IconName>} */
const BADGE_PICTURES = new Map([
  ["day", "day"],
  ["night", "rest"],
]);

/** A card is not sent again as time passes, so the page counts down. @returns {Badge[]} */
export function withTimeLeft(/** @type {Badge[]} */ badges, /** @type {Overview} */ overview) {
  return badges.map(({ until, ...badge }) =>
    until === undefined
      ? badge
      : { ...badge, label: `${badge.label} · ${timeLeft(until, overview)}` },
  );
}

/** @param {Badge[]} badges */
export function badgesView(badges) {
  const items = badges.map((badge) => {
    const { name, label, tone } = badge;
    const picture = icon(BADGE_PICTURES.get(name) ?? tone);
    const look = { class: `badge ${tone}`, "data-badge": name };
    return h("li", look, picture, label, secretMark(badge));
  });
  return items.length > 0 && h("ul", { class: "row badges" }, items);
}

/** @param {Game} game @param {string | null} id @param {Description} description */
export function stateView(game, id, { bars, badges, details, facts, faults, actions }) {
  const buttonsBeside = (/** @type {{name: string, label: string}} */ { name, label }) =>
    actions
      .filter((action) => action.beside === name)
      .map((action) => stepper(game, id, action, label));
  const withButtons = (/** @type {Bar} */ bar) => barView(bar, buttonsBeside(bar));
  const detailItems = details.map((detail) =>
    h(
      "div",
      {},
      h("dt", {}, secretMark(detail), detail.label),
      h("dd", {}, spell(facts[detail.name]), buttonsBeside(detail)),
    ),
  );
  return [
    bars.filter((bar) => bar.vital).map(withButtons),
    badgesView(badges),
    bars.some((bar) => !bar.vital) &&
      h("div", { class: "minor-bars" }, bars.filter((bar) => !bar.vital).map(withButtons)),
    details.length > 0 && h("dl", { class: "details" }, detailItems),
    faults.map((fault) => h("p", { class: "refusal" }, icon("danger"), fault)),
  ];
}

/** @typedef {{due: Card["due"], orders: string[]}} Plans */

/**
 * The orders that differ from the default, in words.
 * @param {Game} game @param {Card} card @param {Field[]} fields
 */
function unusualOrders(game, { orders, facts }, fields) {
  return fields
    .filter(({ name, default: usual }) => !facts.dead && name in orders && orders[name] !== usual)
    .map(({ name, label, choices }) => {
      const value = orders[name];
      const named = value?.id && (game.cards.get(value.id)?.name ?? "?");
      const choice = choices.find((one) => one.value === value);
      return value === true ? label : labelled(label, named || (choice?.label ?? spell(value)));
    });
}

/** @param {Game} game @param {string} id @param {Plans} plans */
function plansView(game, id, { due, orders }) {
  const told = orders.join(" · ");
  const change = () => openCommand(game, "care", { ids: [id] });
  const look = { class: "link", title: t("Care orders"), "data-key": "care" };
  return [
    told && h("p", {}, icon("orders"), game.gm ? button(told, change, look) : told),
    due.map(dueView),
  ];
}

/** @param {Card["due"][number]} due */
export function dueView(due) {
  const when = h("b", {}, capitalised(due.when));
  const told = h("span", {}, spoken(`${t("Due")} `), when, " ", secretMark(due), due.why);
  return h("p", {}, icon("due"), told);
}
