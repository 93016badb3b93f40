// What came of the viewer's last command, or of a skip that someone else ended.

import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { lineView } from "./log.js";

const LINES_SHOWN = 5;
const SHOWN_MS = 8000;

/** @param {import("../game.js").Game} game */
export function outcomeView(game) {
  const status = h("div", { role: "status" });
  let timer = 0;
  const dismiss = () => fill(status);

  /** @param {Entry[]} log @param {Account[]} [summary] */
  function show(log, summary) {
    clearTimeout(timer);
    const accounts = summary?.map(({ name, lines }) =>
      h("p", { class: "line" }, h("b", {}, name), " ", lines.join(" · ")),
    );
    const lines = accounts?.length ? accounts : log.slice(-LINES_SHOWN).map(lineView);
    const close = button(icon("close"), dismiss, {
      class: "quiet square",
      "aria-label": t("Dismiss"),
    });
    const account = h("div", { tabindex: accounts?.length ? 0 : null }, lines);
    fill(status, lines.length > 0 && h("div", { class: "outcome" }, account, close));
    // The account of a long skip is there to be read out, so it stays.
    if (!accounts?.length) timer = setTimeout(dismiss, SHOWN_MS);
  }

  game.on("outcome", ({ log, summary }) => show(log, summary));
  game.on("summary", (summary) => summary.length && show([], summary));
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
  return status;
}
