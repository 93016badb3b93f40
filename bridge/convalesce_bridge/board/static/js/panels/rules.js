// Rule modules, on and off, and their options. Each change is a command, so it can be undone.

import { h, keyedList } from "../dom.js";
import { attemptAgain } from "../forms/attempt.js";
import { openDialog } from "../forms/dialog.js";
import { inputFor, same } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { labelled, t } from "../words.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game */
export function openRules(game) {
  openDialog({ title: t("Rule modules"), wide: true }, ({ closed }) => {
    const list = h("div", { class: "modules" });
    const draw = keyedList(
      list,
      ({ id }) => id,
      (/** @type {RuleModule} */ plugin) => moduleView(game, plugin, closed),
    );
    game.watch(() => draw(game.catalogue.plugins), closed);
    return [
      h(
        "p",
        { class: "hint" },
        t("Changes apply at once, and can be undone. A module that is off keeps its data."),
      ),
      list,
    ];
  });
}

/** @param {Game} game @param {RuleModule} plugin @param {AbortSignal} closed */
function moduleView(game, { id, title, summary, requires, problem }, closed) {
  const toggle = h("input", { type: "checkbox", role: "switch" });
  const ownOptions = game.catalogue.options.filter((option) => option.plugin === id);
  const options = h(
    "div",
    { class: "options" },
    ownOptions.map((option) => optionView(game, option, closed)),
  );
  const show = () => {
    toggle.checked = game.catalogue.plugin(id)?.enabled ?? false;
    options.hidden = !toggle.checked;
  };
  toggle.addEventListener("change", async () => {
    const args = { action: toggle.checked ? "enable" : "disable", plugin: id };
    if (!(await attemptAgain(toggle, () => game.command("plugins", args)))) show();
  });
  game.on("catalogue", show, closed);
  show();
  const needs = requires.map((other) => game.catalogue.plugin(other)?.title ?? other).join(", ");
  return h(
    "section",
    { class: "module" },
    h(
      "div",
      { "data-refusals": true },
      h("h3", {}, h("label", { class: "tick" }, toggle, title)),
      h("p", { class: "hint" }, summary, needs && [" ", h("i", {}, labelled(t("Needs"), needs))]),
      problem && h("p", { class: "refusal" }, icon("danger"), problem),
    ),
    options,
  );
}

/** @param {Game} game @param {RuleOption} option @param {AbortSignal} closed */
function optionView(game, option, closed) {
  const { element, read, write } = inputFor(option, option.value);
  let standing = option.value;
  element.dataset.refusals = "";
  element.append(h("code", {}, option.name));
  element.addEventListener("change", async () => {
    const done = await attemptAgain(element, () =>
      game.command("option", { name: option.name, value: read() }),
    );
    // Refused text stays, to be corrected. A refused tick would only mislead.
    if (!done && !element.querySelector("input[type=text]")) write(standing);
  });
  const follow = () => {
    const value = game.catalogue.options.find(({ name }) => name === option.name)?.value;
    const beingTyped = element.querySelector("input[type=text]:focus");
    if (!same(value, standing) && !beingTyped) write(value);
    standing = value;
  };
  game.on("catalogue", follow, closed);
  return element;
}
