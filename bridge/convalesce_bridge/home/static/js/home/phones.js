// Letting phones in, and each player's QR code.

import { h } from "../dom.js";
import { form } from "../forms/attempt.js";
import { openDialog } from "../forms/dialog.js";
import { inputFor, ownField } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { qrCode } from "../views/qr.js";
import { t } from "../words.js";
import { action, caution, hint, linkRow, submitRow } from "./parts.js";

/** @typedef {import("./home.js").Home} Home */

/** The computer may have changed network since the page was drawn. @param {Home} home */
export async function openPhones(home) {
  await home.refresh();
  const { address, networks } = /** @type {PhoneAccess} */ (home.phones);
  if (address) openCodes(home, address, networks);
  else openWarning(home, networks);
}

/** @param {Home} home @param {PhoneAccess["networks"]} networks */
function openWarning(home, networks) {
  const title = t("Let phones in");
  if (!networks.length) {
    const told = t(
      "This computer is on no network. Join the Wi-Fi that the phones use, then try again.",
    );
    openDialog({ title }, () => h("p", {}, told));
    return;
  }
  const choices = networks.map(({ address, name }) => ({
    value: address,
    label: `${name} (${address})`,
  }));
  const field = ownField("address", "choice", t("The network that the phones are on"), {
    required: true,
    choices,
  });
  const network = inputFor(field, networks[0].address);
  async function letIn() {
    await home.call("let_phones_in", { address: network.read() });
    await openPhones(home);
  }
  openDialog({ title }, () =>
    form(
      {},
      letIn,
      h("p", {}, t("Players on your network can then follow their characters on their phones.")),
      caution(
        t(
          "Every device on this network will be able to reach Convalesce, and nothing is encrypted: someone listening could take a link. Do this only on a network that you trust, such as your home’s.",
        ),
      ),
      networks.length > 1 && network.element,
      hint(
        t(
          "This home page stays out of their reach. If your firewall asks, allow private networks.",
        ),
      ),
      submitRow(title),
    ),
  );
}

/** @param {Home} home @param {string} address @param {PhoneAccess["networks"]} networks */
function openCodes(home, address, networks) {
  const moved = !networks.some((network) => network.address === address);
  const played = home.listing.campaigns.filter(({ party }) => party?.length);
  const party = (/** @type {ListedCampaign} */ { name: campaign, party = [] }) =>
    h(
      "li",
      { "data-refusals": true },
      h("h3", {}, campaign),
      h(
        "div",
        { class: "row" },
        party.map((player) => action(player.name, () => showCode(home, campaign, player))),
      ),
    );
  openDialog({ title: t("Phones are let in") }, ({ close }) => {
    async function keepOut() {
      await home.call("keep_phones_out");
      await home.refresh(t("Phones are kept out."));
      close();
    }
    return [
      moved &&
        caution(t("This computer has left that network. Keep phones out, then let them in again.")),
      h(
        "p",
        {},
        played.length
          ? t("Choose a character, to show their player’s QR code.")
          : t("Add a player character first."),
      ),
      h("ul", { class: "rows" }, played.map(party)),
      hint(
        t(
          "If a phone cannot connect, check that it is on the same network as {address}, and that your firewall allows Python.",
          { address },
        ),
      ),
      h(
        "div",
        { class: "row submit", "data-refusals": true },
        action(t("Disconnect phones, and keep them out"), keepOut),
      ),
    ];
  });
}

/** @param {Home} home @param {string} campaign @param {{id: string, name: string}} player */
async function showCode(home, campaign, { id, name }) {
  const { page, rows } = await home.call("invite", { campaign, character: id });
  const back = action([icon("undo"), t("All players")], () => openPhones(home), { class: "quiet" });
  openDialog({ title: t("Scan to join"), about: name }, () => [
    qrCode(rows),
    linkRow(page, t("Link")),
    h("div", { class: "row", "data-refusals": true }, back),
  ]);
}
