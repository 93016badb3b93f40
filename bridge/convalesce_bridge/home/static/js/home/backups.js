// A campaign's backups: making one, and going back to one.

import { button, fill, h } from "../dom.js";
import { attempt } from "../forms/attempt.js";
import { confirmFirst, openDialog } from "../forms/dialog.js";
import { t } from "../words.js";
import { action, hint, spellDate } from "./parts.js";

/** @typedef {import("./home.js").Home} Home */

/** @param {Home} home @param {ListedCampaign} campaign */
export function openBackups(home, campaign) {
  const list = h("ul", { class: "rows" });
  const outcome = h("p", { role: "status" });
  async function load() {
    /** @type {{backups: ListedBackup[]}} */
    const { backups } = await home.call("backups", { campaign: campaign.name });
    const rows = backups.map((backup) => rowView(home, campaign, backup));
    fill(list, rows.length ? rows : h("li", { class: "empty" }, t("No backup yet.")));
  }
  async function backUp() {
    outcome.textContent = "";
    await home.call("back_up", { campaign: campaign.name });
    await load();
    outcome.textContent = t("Backed up.");
  }
  const body = h("div", { "data-refusals": true }, list);
  openDialog({ title: t("Backups"), about: campaign.name }, () => [
    !campaign.problem &&
      h(
        "div",
        { class: "row", "data-refusals": true },
        action(t("Back up now"), backUp, { class: "primary" }),
        outcome,
      ),
    hint(t("Backups lie beside the campaign. To outlive this computer, export a copy too.")),
    body,
  ]);
  attempt(body, load);
}

/** @param {Home} home @param {ListedCampaign} campaign @param {ListedBackup} backup */
function rowView(home, campaign, backup) {
  const date = spellDate(new Date(backup.time), "medium");
  return h(
    "li",
    { class: "row" },
    h("div", {}, h("h3", {}, date), hint(backup.kind)),
    button(t("Restore…"), () => askToRestore(home, campaign, backup, date)),
  );
}

/** @param {Home} home @param {ListedCampaign} campaign @param {ListedBackup} backup @param {string} date */
function askToRestore(home, { name, used }, { file }, date) {
  const told = [t("{name} goes back to how it was on {date}.", { name, date })];
  if (used) told.push(t("What it holds now is kept as another backup, so you can return to it."));
  const words = { title: t("Restore a backup"), about: name, verb: t("Restore this backup") };
  confirmFirst(words, told, async () => {
    await home.call("restore", { campaign: name, file });
    await home.refresh(t("{name} is as it was on {date}.", { name, date }));
  });
}
