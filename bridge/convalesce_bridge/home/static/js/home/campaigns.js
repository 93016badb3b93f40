// A card for each campaign, and the archive.

import { h, region, uniqueId } from "../dom.js";
import { icon } from "../icons.js";
import { capitalised, t } from "../words.js";
import { openBackups } from "./backups.js";
import { askToArchive, openCopy, openExport, openRename } from "./managing.js";
import { action, caution, hint, spellDate, spellParty } from "./parts.js";
import { openTabletops } from "./tabletops.js";

/** @typedef {import("./home.js").Home} Home */

/** @param {Home} home */
export function campaignsView(home) {
  const section = h("section", { class: "campaigns" });
  const draw = region(section, (/** @type {ListedCampaign[]} */ campaigns) =>
    campaigns.map((campaign) => cardView(home, campaign)),
  );
  home.watch(() => draw(home.listing.campaigns));
  return section;
}

/** @param {Home} home @param {ListedCampaign} campaign */
function cardView(home, campaign) {
  const { name, game, clock, party = [], warnings = [], problem, used } = campaign;
  const id = uniqueId();
  const keyed = (/** @type {string} */ key, /** @type {string} */ look) => ({
    class: look,
    "data-key": `${key} ${name}`,
  });
  /** @param {string} label @param {(home: Home, campaign: ListedCampaign) => unknown} open */
  const tool = (label, open, look = "small quiet") =>
    action(label, () => open(home, campaign), keyed(label, look));
  return h(
    "article",
    { class: "card", "aria-labelledby": id, "data-refusals": true },
    h("div", {}, game && h("p", { class: "eyebrow" }, game), h("h2", { id }, name)),
    clock && h("p", { class: "when" }, capitalised(clock)),
    !problem && hint(spellParty(party)),
    problem && h("p", { class: "problem" }, icon("danger"), problem),
    warnings.map(caution),
    h(
      "div",
      { class: "row main-row" },
      !problem && action(t("Open"), () => home.open(name), keyed("open", "primary")),
      tool(t("Backups"), openBackups, problem ? "primary" : ""),
      !problem && home.installed && tool(t("Tabletops"), openTabletops, ""),
    ),
    h(
      "div",
      { class: "row tools" },
      tool(t("Rename"), openRename),
      !problem && tool(t("Make a copy"), openCopy),
      used > 0 && tool(t("Export"), openExport),
      tool(t("Archive"), askToArchive),
    ),
    used > 0 && hint(t("Last used {date}", { date: spellDate(new Date(used * 1000)) })),
  );
}

/** @param {Home} home */
export function archiveView(home) {
  const summary = h("summary");
  const list = h("ul", { class: "rows" });
  const archive = h("details", { class: "archive" }, summary, list);
  const draw = region(list, (/** @type {string[]} */ names) =>
    names.map((name) => archivedRow(home, name)),
  );
  home.watch(() => {
    const { archived } = home.listing;
    archive.hidden = !archived.length;
    summary.textContent = t("Archived campaigns ({count})", { count: archived.length });
    draw(archived);
  });
  return archive;
}

/** @param {Home} home @param {string} name */
function archivedRow(home, name) {
  async function bringBack() {
    await home.call("unarchive", { campaign: name });
    await home.refresh(t("{name} is back from the archive.", { name }));
  }
  return h(
    "li",
    { class: "row", "data-refusals": true },
    h("div", {}, h("h3", {}, name)),
    action(t("Unarchive"), bringBack),
  );
}
