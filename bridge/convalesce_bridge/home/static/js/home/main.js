// Read the link, connect, and put the home page together.

import { button, fill, h, region } from "../dom.js";
import { stand } from "../forms/announce.js";
import { ignoreDoubleClicks } from "../forms/attempt.js";
import { confirmFirst } from "../forms/dialog.js";
import { icon } from "../icons.js";
import { applyTheme, switchTheme } from "../theme.js";
import { guideLink } from "../views/guide-link.js";
import { staleHomeAdvice } from "../views/home-link.js";
import { languageButton } from "../views/languages.js";
import { speakOffline, t } from "../words.js";
import { archiveView, campaignsView } from "./campaigns.js";
import { Home, ifRefused } from "./home.js";
import { action, hint } from "./parts.js";
import { openPhones } from "./phones.js";
import { openPlugins } from "./plugins.js";
import { acceptDroppedFiles, startingView } from "./starting.js";

/** Whether the page is past its first screen, or has come to its last. */
let stage = /** @type {"connecting" | "shown" | "ended"} */ ("connecting");

/** A page with nothing to do on it. @param {string} title @param {string} advice */
function showThreshold(title, advice) {
  const mark = h("img", { src: "icon.svg", alt: "", width: 56, height: 56 });
  fill(
    document.body,
    h("main", { class: "threshold" }, mark, h("h1", {}, title), h("p", {}, advice)),
  );
}

/** @param {Home} home */
function showHome(home) {
  const news = h("p", { class: "news", role: "status" });
  const folder = hint("");
  home.watch(() => {
    news.textContent = home.news;
    folder.textContent = home.installed
      ? t("Your campaigns are in the folder {folder}", { folder: home.listing.folder })
      : t(
          "Your campaigns are kept in this browser. Phones and tabletops need the installed program.",
        );
  });
  fill(
    document.body,
    headerView(home),
    h("main", {}, startingView(home), campaignsView(home), archiveView(home), folder, news),
  );
  acceptDroppedFiles(home);
  addEventListener("click", () => (news.textContent = home.news = ""), { capture: true });
  // A board, a terminal or another tab may have changed things meanwhile.
  document.addEventListener("visibilitychange", () => {
    if (stage === "shown" && !document.hidden) home.refresh().catch(ifRefused);
  });
}

/** @param {Home} home */
function headerView(home) {
  const phones = action(null, () => openPhones(home), { hidden: !home.installed });
  const drawPhones = region(phones, (/** @type {boolean} */ open) => {
    phones.classList.toggle("lit", open);
    return [icon("players"), open ? t("Phones are let in") : t("Let phones in")];
  });
  const plugins = button(null, () => openPlugins(home));
  const drawPlugins = region(plugins, (/** @type {number} */ count) => {
    plugins.classList.toggle("alarmed", count > 0);
    return count
      ? [icon("danger"), t("Plugins: {count} broken", { count })]
      : [icon("rules"), t("Plugins")];
  });
  home.watch(() => {
    drawPhones(Boolean(home.phones?.address));
    drawPlugins(home.plugins.broken.length);
  });
  const stop = home.installed && button([icon("close"), t("Stop")], () => askToStop(home));
  const theme = t("Switch between dark and light");
  const look = { class: "quiet square", "aria-label": theme, title: theme };
  return h(
    "header",
    { class: "home-head" },
    h("img", { src: "icon.svg", alt: "", width: 34, height: 34 }),
    h("h1", {}, "Convalesce"),
    h("div", { class: "row program", "data-refusals": true }, phones, plugins, stop),
    h(
      "div",
      { class: "row" },
      guideLink(),
      languageButton(home),
      button(icon("theme"), switchTheme, look),
    ),
  );
}

/** @param {Home} home */
function askToStop(home) {
  const told = t(
    "Every board, phone and tabletop will be disconnected. All that was played is saved.",
  );
  confirmFirst({ title: t("Stop Convalesce"), verb: t("Stop") }, [told], async () => {
    await home.call("stop");
    stage = "ended";
    showThreshold(t("Convalesce has stopped"), t("All is saved. You can close this page."));
  });
}

/** @param {import("../connection.js").Status} status */
async function showStatus(status) {
  if (stage === "ended") return;
  if (status === "refused") {
    stage = "ended";
    await speakOffline();
    showThreshold(t("This link does not work"), staleHomeAdvice());
  } else if (stage === "shown") {
    const lost = t("Convalesce is not answering. If it has stopped, start it again.");
    stand(status === "offline" && h("p", { class: "grave" }, icon("danger"), lost));
  } else if (status === "offline") {
    await speakOffline();
    if (stage !== "connecting") return;
    showThreshold(t("Connecting…"), t("The server is not answering yet. This page keeps trying."));
  }
}

applyTheme();
ignoreDoubleClicks();
// Pasting another link changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

const socket = new URL("home-socket", document.baseURI);
socket.protocol = socket.protocol.replace("http", "ws");
const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
const home = new Home(socket, token, {
  ready() {
    stage = "shown";
    showHome(home);
  },
  status: showStatus,
});
