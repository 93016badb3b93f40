// What the viewer is waiting for, or who is waiting for them, even behind a dialog.

import { button, h } from "../dom.js";
import { stand } from "../forms/announce.js";
import { icon } from "../icons.js";
import { t } from "../words.js";

/** @param {import("../game.js").Game} game */
export function showWaiting(game) {
  // The page has notices of its own for these two, which a dialog covers.
  const lost = h(
    "p",
    { class: "grave covered" },
    icon("danger"),
    t("Connection lost. Reconnecting…"),
  );
  const asked = h(
    "p",
    { class: "covered" },
    icon("die"),
    h("span", {}, t("A question is waiting.")),
    button(t("See it"), (pressed) => pressed.closest("dialog")?.close(), { class: "small" }),
  );
  const late = h("p", {}, icon("due"), t("Sent. Waiting for the answer…"));
  let offline = false;
  /** @type {HTMLElement | null} */
  let shown = null;
  const draw = () => {
    const line = offline
      ? lost
      : game.waiting
        ? late
        : game.overview.questions.length
          ? asked
          : null;
    if (line !== shown) stand((shown = line));
  };
  game.on("status", (status) => {
    offline = status !== "online";
    draw();
  });
  game.on("waiting", draw);
  game.watch(draw);
}
