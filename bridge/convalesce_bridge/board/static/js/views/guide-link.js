// The way to the GM's guide, whose pages come with the program.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { language, t } from "../words.js";

export function guideLink() {
  // Inside Foundry the board has no address of its own, and Foundry serves no page of a module.
  if (location.protocol === "about:") return null;
  const [href, name] = [`guide/${language().startsWith("fr") ? "fr" : "en"}.html`, t("Guide")];
  const look = { class: "face guide-link", title: name, "aria-label": name };
  return h("a", { href, target: "_blank", ...look }, icon("guide"));
}
