// All the cards, in groups. A change touches only the cards of those who changed.

import { Refusal } from "../connection.js";
import { arrange, button, h } from "../dom.js";
import { icon } from "../icons.js";
import { openCommand } from "../panels/command.js";
import { openFiles } from "../panels/files.js";
import { matches, spells, t } from "../words.js";
import { CardView } from "./card.js";
import { actor, inOrder, listSwitch } from "./fight.js";
import { reorderByDragging } from "./order.js";
import { tableView } from "./table.js";
import { searchBox, toolbarView } from "./toolbar.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game @param {import("../targets.js").Targets} targets */
export function rosterView(game, targets) {
  /** @type {Map<string, CardView>} */
  const views = new Map();
  /** Those who were shelved when the cards were last drawn. @type {Set<string>} */
  let shelved = new Set();
  const groups = {
    own: groupView("own", t("Your character")),
    fight: groupView("fight", t("In combat")),
    party: groupView("party", t("The party")),
    npcs: groupView("npcs", t("NPCs")),
    shelved: groupView("shelved", t("Shelved")),
  };
  const welcome = game.gm ? firstSteps(game) : h("p", { class: "empty" }, t("No one is here yet."));
  const noMatch = h("p", { class: "empty" }, t("No one has that name."));
  const body = h("div", { class: "groups" });
  const list = listSwitch(game, draw);
  const search = searchBox(draw, targetFound);
  const found = () => game.characters.filter((card) => matches(card.name, search.value));

  /** @param {string} words */
  function targetFound(words) {
    // "Thug 1" means him alone, though it also finds Thug 10.
    const named = found().filter((card) => spells(card.name, words));
    const meant = named.length ? named : found();
    const inPlay = meant.filter(({ facts }) => !facts.dead && !facts.shelved);
    if (!inPlay.length) throw new Refusal(whyNoTarget(meant));
    search.value = "";
    draw();
    // The focus comes back to where it was, and in a fight the next key may be to pass the go.
    if (game.overview.combat) search.blur();
    targets.pick(inPlay.map((card) => card.id));
    reveal(inPlay[0].id);
  }

  /** @param {string | undefined} id */
  function reveal(id) {
    const name = views.get(id ?? "")?.element.querySelector("h3");
    if (!name) return;
    const covered = document.querySelector(".notices")?.clientHeight ?? 0;
    name.style.scrollMarginTop = `calc(${covered}px + 1.5rem)`;
    name.scrollIntoView({ block: "nearest" });
  }

  /** @param {Card} card */
  function groupOf({ own, facts }) {
    if (own && !game.gm) return groups.own;
    if (list.isOn() && !facts.shelved) return groups.fight;
    return facts.shelved ? groups.shelved : facts.npc ? groups.npcs : groups.party;
  }

  /** @param {Card} card */
  function elementOf(card) {
    const view = views.get(card.id) ?? new CardView(game, card.id, () => targets.toggle(card.id));
    views.set(card.id, view);
    view.show(card);
    const draggable = groupOf(card) === groups.fight && !card.facts.dead;
    if (view.element.draggable !== draggable) view.element.draggable = draggable;
    return view.element;
  }

  /** Someone who is shelved is a target only if their card was clicked on the shelf. */
  function staysTarget(/** @type {string} */ id) {
    const facts = game.cards.get(id)?.facts;
    return facts?.dead === false && (!facts.shelved || shelved.has(id));
  }

  function draw() {
    for (const id of views.keys()) if (!game.cards.has(id)) views.delete(id);
    targets.keep(staysTarget);
    shelved = new Set(game.characters.filter(({ facts }) => facts.shelved).map(({ id }) => id));
    document.body.classList.toggle("listed", list.isOn());
    const cards = list.isOn() ? inOrder(game, found()) : found();
    const filled = Object.values(groups).filter((group) => {
      const members = cards.filter((card) => groupOf(card) === group);
      arrange(group.grid, members.map(elementOf));
      return members.length;
    });
    const nothing = game.cards.size ? noMatch : welcome;
    arrange(body, filled.length ? filled.map((group) => group.section) : [nothing]);
  }

  targets.addEventListener("change", () => {
    for (const [id, view] of views) view.targeted = targets.ids.includes(id);
  });
  game.watch(draw);
  reorderByDragging(game, groups.fight.grid);
  return [
    game.gm && toolbarView(game, search, list.control),
    tableView(game, () => reveal(actor(game)?.id)),
    body,
  ];
}

/** @param {Card[]} found All that a search found, none of whom is in play. */
function whyNoTarget(found) {
  const namesOf = (/** @type {boolean} */ dead) =>
    found.flatMap(({ name, facts }) => (facts.dead === dead ? name : [])).join(", ");
  const [dead, shelved] = [namesOf(true), namesOf(false)];
  const reasons = [
    dead && t("Dead, so no target: {names}.", { names: dead }),
    shelved && t("Shelved, so no target: {names}.", { names: shelved }),
  ];
  return reasons.filter(Boolean).join(" ") || t("No one was targeted.");
}

/** @param {string} name @param {string} title */
function groupView(name, title) {
  const grid = h("div", { class: "cards" });
  return { grid, section: h("section", { class: name }, h("h2", { class: "rule" }, title), grid) };
}

/** @param {Game} game */
function firstSteps(game) {
  return h(
    "section",
    { class: "welcome" },
    h("h2", {}, t("No one is hurt. Yet.")),
    h(
      "ol",
      {},
      h("li", {}, t("Add your characters, or paste a spreadsheet or stat blocks on this page.")),
      h("li", {}, t("When a blow lands, click a card, type the number and press Enter.")),
      h("li", {}, t("Let time pass with Rest or Downtime: the rules roll for the healing.")),
    ),
    h(
      "div",
      { class: "row" },
      button([icon("add"), t("Add the first character")], () => openCommand(game, "add"), {
        class: "primary",
      }),
      button([icon("files"), t("Import files")], () => openFiles(game)),
    ),
  );
}
