// What happened to everyone, as Markdown to paste elsewhere.

import { h } from "../dom.js";
import { form } from "../forms/attempt.js";
import { copyButton } from "../forms/copy.js";
import { openDialog } from "../forms/dialog.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { t } from "../words.js";

/** @param {import("../game.js").Game} game */
export function openRecap(game) {
  const inputs = [
    inputFor(ownField("since", "text", t("Since (“day 15”, “2 weeks”), or from the start")), null),
  ];
  // Ticked at first: a recap is usually pasted where the players read.
  if (game.gm)
    inputs.push(inputFor(ownField("players", "switch", t("For the players: no NPCs")), true));
  const text = h("textarea", { readonly: true, rows: 16, "aria-label": t("Recap") });
  let written = Promise.resolve();
  let latest = 0;
  // The old text goes at once: it must never pass for that of settings which were refused.
  async function fetchText() {
    const request = ++latest;
    text.value = "";
    const { markdown } = await game.call("recap", readArgs(inputs));
    if (request === latest) text.value = markdown;
  }
  const write = () => (written = fetchText());
  const settings = form(
    { class: "row inline", repeatable: true },
    write,
    inputs.map((input) => input.element),
  );
  settings.addEventListener("change", () => settings.requestSubmit());
  openDialog({ title: t("Recap"), wide: true }, () => [
    settings,
    text,
    h(
      "div",
      { class: "row submit", "data-refusals": true },
      copyButton(text, () => written),
    ),
  ]);
  settings.requestSubmit();
}
