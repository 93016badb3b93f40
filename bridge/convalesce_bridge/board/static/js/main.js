// Read the link, connect, and put the page together.

import { localEngine } from "./connection.js";
import { fill, h } from "./dom.js";
import { ignoreDoubleClicks } from "./forms/attempt.js";
import { Game } from "./game.js";
import { watchOffers } from "./offers.js";
import { acceptDroppedFiles } from "./panels/files.js";
import { Targets } from "./targets.js";
import { applyTheme } from "./theme.js";
import { dockView } from "./views/dock.js";
import { headerView } from "./views/header.js";
import { homeLink } from "./views/home-link.js";
import { logView } from "./views/log.js";
import { noticesView } from "./views/notices.js";
import { outcomeView } from "./views/outcome.js";
import { rosterView } from "./views/roster.js";
import { summaryView } from "./views/summary.js";
import { showWaiting } from "./views/waiting.js";
import { speakOffline, t } from "./words.js";

/** A page with no board on it. @param {string} title @param {string} advice */
function showThreshold(title, advice) {
  const mark = h("img", { src: "icon.svg", alt: "", width: 56, height: 56 });
  fill(
    document.body,
    h("main", { class: "threshold" }, mark, h("h1", {}, title), h("p", {}, advice), homeLink()),
  );
}

/** @param {Game} game */
function showBoard(game) {
  const targets = new Targets();
  document.body.classList.add(game.gm ? "gm" : "player", game.role);
  fill(
    document.body,
    headerView(game),
    h(
      "main",
      { class: "board" },
      h("div", { class: "stage" }, noticesView(game), rosterView(game, targets)),
      logView(game),
      h(
        "div",
        { class: "foot" },
        h("div", { class: "outcomes" }, summaryView(game), outcomeView(game)),
        game.gm && dockView(game, targets),
      ),
    ),
  );
  showWaiting(game);
  watchOffers(game);
  if (game.gm) acceptDroppedFiles(game);
}

/** @param {string} campaign @param {string} token */
function join(campaign, token) {
  const address = new URL(`socket/${encodeURIComponent(campaign)}`, document.baseURI);
  address.protocol = address.protocol.replace("http", "ws");
  const game = new Game(address, token);
  let [shown, wasRefused] = [false, false];
  game.on("ready", () => {
    shown = true;
    showBoard(game);
  });
  game.on("status", async (status) => {
    if (status === "online" && wasRefused) return location.reload();
    if (wasRefused) return;
    wasRefused = status === "refused";
    if (status === "refused" || (!shown && status === "offline")) await speakOffline();
    if (status === "refused") {
      showThreshold(
        t("This link does not work"),
        t("It is wrong or was revoked, or its character is gone. Ask the GM for a new one."),
      );
    } else if (!shown && status === "offline") {
      showThreshold(
        t("Connecting…"),
        t("The server is not answering yet. This page keeps trying."),
      );
    }
  });
}

applyTheme();
ignoreDoubleClicks();
// Pasting another link changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

const campaign = new URLSearchParams(location.search).get("campaign");
const token = new URLSearchParams(location.hash.slice(1)).get("token");
const handed = localEngine()?.token;
if (handed) join("", handed);
else if (campaign && token) join(campaign, token);
else {
  await speakOffline();
  showThreshold(
    t("This page needs your link"),
    t("Players get theirs from the GM. The GM’s is in the window where Convalesce was started."),
  );
}
