// Every command in the catalogue, to search and pick from.

import { subjectArgs, subjectOf } from "../catalogue.js";
import { button, fill, h } from "../dom.js";
import { openDialog } from "../forms/dialog.js";
import { refusalsOf } from "../offers.js";
import { closeness, spells, t } from "../words.js";
import { openCommand } from "./command.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {Map<Command, string | null>} Refusals Why the rules would not take each, if so.
 */

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };

/** @param {Game} game @param {string[]} ids Offer only what can be done to these characters. */
export function openPalette(game, ids = []) {
  const commands = commandsFor(game, ids);
  const list = h("div", { "aria-busy": "true" });
  const search = h("input", {
    type: "search",
    "aria-label": t("Find a command"),
    placeholder: t("Find a command"),
    autofocus: true,
    oninput: draw,
    onkeydown: steer,
  });
  /** @type {Refusals | null} */
  let refusals = null;
  let chosen = 0;

  function draw() {
    // Until then, commands would slide from under the pointer.
    if (!refusals) return;
    const found = ranked(commands, search.value);
    const possible = found.filter((command) => !refusals?.get(command));
    fill(
      list,
      found.length
        ? commandList(game, possible, ids)
        : h("p", { class: "empty" }, t("No such command.")),
      refusedList(game, found, refusals, ids, Boolean(search.value.trim())),
    );
    // A whole name means that command, even if it has to be refused.
    const named = found.find((command) => isNamed(command, search.value));
    const at = choices().findIndex(({ dataset }) => dataset.command === named?.name);
    choose(Math.max(0, at));
  }

  /** @returns {HTMLButtonElement[]} */
  const choices = () =>
    [...list.querySelectorAll("button")].filter((one) => !one.closest("details:not([open])"));

  /** @param {number} at */
  function choose(at) {
    const all = choices();
    chosen = (at + all.length) % all.length;
    all.forEach((one, place) => one.classList.toggle("chosen", place === chosen));
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const step = ARROWS[event.key];
    if (step) {
      event.preventDefault();
      choose(chosen + step);
      choices()[chosen]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      event.preventDefault();
      const name = refusals
        ? choices()[chosen]?.dataset.command
        : ranked(commands, search.value)[0]?.name;
      if (name) openCommand(game, name, { ids });
    }
  }

  judge(game, commands, ids).then((judged) => {
    refusals = judged;
    list.removeAttribute("aria-busy");
    draw();
  });
  const about = ids.flatMap((id) => game.cards.get(id)?.name ?? []).join(", ");
  openDialog({ title: t("Commands"), about, wide: true }, () => [search, list]);
}

/** @param {Command} command @param {string} search */
const isNamed = ({ title, name }, search) => spells(title, search) || spells(name, search);

/** Those that a search finds: first by their name, the closest first, then by their summary. */
function ranked(/** @type {Command[]} */ commands, /** @type {string} */ search) {
  const scored = commands.map((command) => ({
    command,
    named: Math.max(closeness(command.title, search), closeness(command.name, search) - 0.5, 0),
    described: closeness(command.summary, search),
  }));
  return scored
    .filter(({ named, described }) => named || described)
    .sort((a, b) => b.named - a.named || b.described - a.described)
    .map(({ command }) => command);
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

/** @param {Game} game @param {Command[]} commands @param {string[]} ids @returns {Promise<Refusals>} */
export async function judge(game, commands, ids) {
  const proposals = commands.map((command) => ({
    name: command.name,
    args: subjectArgs(command, ids),
    form: true,
  }));
  const reasons = await refusalsOf(game, proposals);
  return new Map(commands.map((command, at) => [command, reasons[at]]));
}

/** @param {Game} game @param {Command[]} commands @param {string[]} ids @param {Refusals} [refusals] */
export function commandList(game, commands, ids, refusals) {
  const items = commands.map((command) => {
    const { name, title, summary } = command;
    const face = [h("b", {}, title), " ", h("span", {}, refusals?.get(command) ?? summary)];
    return h(
      "li",
      {},
      button(face, () => openCommand(game, name, { ids }), { "data-command": name }),
    );
  });
  return items.length > 0 && h("ul", { class: "commands" }, items);
}

/**
 * Those that the rules would refuse, each with the reason. They still open, since the server
 * tried only a few ways to fill in their forms.
 * @param {Game} game @param {Command[]} commands @param {Refusals} refusals @param {string[]} ids
 */
export function refusedList(game, commands, refusals, ids, open = false) {
  const refused = commands.filter((command) => refusals.get(command));
  const list = commandList(game, refused, ids, refusals);
  const heading = h("summary", {}, t("Not possible now"));
  return list && h("details", { class: "refused", open }, heading, list);
}
