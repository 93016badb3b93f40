// What came of the viewer's last command, or of a skip that someone else ended.

import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { lineView } from "./log.js";

const LINES_SHOWN = 5;
const SHOWN_MS = 8000;
/** The tags of an import's lines about what it could not take as it was. */
const CAVEATS = ["left_out", "assumed"];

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
    const caveats = log.filter(({ tag }) => CAVEATS.includes(tag));
    const latest = log.filter((entry) => !caveats.includes(entry)).slice(-LINES_SHOWN);
    const lines = accounts?.length ? accounts : [...caveats, ...latest].map(lineView);
    // The account of a long skip is there to be read out, and a caveat to be acted on.
    const stays = Boolean(accounts?.length || caveats.length);
    const close = button(icon("close"), dismiss, {
      class: "quiet square",
      "aria-label": t("Dismiss"),
    });
    const account = h("div", { tabindex: stays ? 0 : null }, lines);
    fill(status, lines.length > 0 && h("div", { class: "outcome" }, account, close));
    if (!stays) timer = setTimeout(dismiss, SHOWN_MS);
  }

  game.on("outcome", ({ log, summary }) => show(log, summary));
  game.on("summary", (summary) => summary.length && show([], summary));
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
  return status;
}
