// A link and a QR code for each player.

import { localEngine } from "../connection.js";
import { button, h, keyedList } from "../dom.js";
import { attempt, attemptAgain, form } from "../forms/attempt.js";
import { copyButton } from "../forms/copy.js";
import { confirmFirst, openDialog } from "../forms/dialog.js";
import { inputFor, ownField, readArgs, same } from "../forms/inputs.js";
import { untilReconnected } from "../game.js";
import { icon } from "../icons.js";
import { homeAddress } from "../views/home-link.js";
import { qrCode } from "../views/qr.js";
import { t } from "../words.js";

/** @typedef {import("../game.js").Game} Game */

/**
 * @typedef {object} Row A player character or the spectators, with any link of theirs; or another link.
 * @property {string} title
 * @property {string} [character]
 * @property {Invitation} [link]
 */

/** @param {Game} game */
export function openPlayers(game) {
  openDialog({ title: t("Players") }, ({ closed }) => {
    if (localEngine()) {
      const told = t(
        "Players’ links, phones and bots need the installed program. Download the campaign and open it there.",
      );
      return [h("p", { class: "empty" }, told)];
    }
    const list = h("ul", { class: "players" });
    const drawRows = keyedList(list, JSON.stringify, (/** @type {Row} */ row) =>
      rowView(game, row, closed),
    );
    async function refresh() {
      drawRows(rowsOf(game, (await game.call("invitations")).invitations));
    }
    const body = h(
      "div",
      { "data-refusals": true },
      list,
      playable(game).length
        ? sharedLinkForm(game, playable(game))
        : h("p", { class: "empty" }, t("Add a player character first.")),
    );
    attempt(body, refresh);
    // Removing a character ends their link, and undoing that brings it back.
    game.on("change", () => refresh().catch(untilReconnected), closed);
    return [
      h("p", { class: "hint" }, t("Each player gets their own link. They never see an NPC.")),
      body,
    ];
  });
}

/** @param {Game} game */
const playable = (game) => game.characters.filter((card) => !card.facts.npc);

/** Each player character with their own link, then every other live link. @returns {Row[]} */
function rowsOf(/** @type {Game} */ game, /** @type {Invitation[]} */ links) {
  const players = playable(game).map(({ id, name }) => ({
    title: name,
    character: id,
    link: links.find(({ characters }) => same(characters, [id])),
  }));
  const others = links.filter(
    (link) => !link.spectator && !players.some((row) => row.link === link),
  );
  return [
    ...players,
    ...others.map((link) => ({ title: titleOf(link), link })),
    { title: t("Spectators"), link: links.find(({ spectator }) => spectator) },
  ];
}

/** @param {Invitation} link */
const titleOf = ({ names, spectator }) => (spectator ? t("Spectators") : names.join(", "));

/** @param {Game} game @param {Row} row @param {AbortSignal} closed */
function rowView(game, { title, character, link }, closed) {
  const whom = character ? { characters: [{ id: character }] } : { spectator: true };
  const show = () => (link ? showLink(game, link) : invite(game, whom));
  let about = t("For a shared screen or a bot. It sees what is public, and can do nothing.");
  if (link?.npcs.length) about = t("Made for someone who is now an NPC. It still shows the party.");
  else if (link?.characters.length) about = link.characters.length > 1 ? t("A shared link") : "";
  return h(
    "li",
    { class: "row", "data-refusals": true },
    h(
      "div",
      {},
      h("h3", {}, title),
      character ? ownDiceSwitch(game, character, closed) : h("p", { class: "hint" }, about),
    ),
    link && button(t("Revoke"), () => revoke(game, link), { class: "quiet" }),
    button(link ? t("Show link") : t("Invite"), (pressed) => attempt(pressed, show)),
  );
}

/** @param {Game} game @param {Invitation} link */
function revoke(game, link) {
  const about = titleOf(link);
  const losses = [
    link.spectator
      ? t("Whoever watches by this link is cut off at once.")
      : t("Whoever uses this link loses {names} at once. Other links stay.", { names: about }),
    t("This cannot be undone, but you can make a new link."),
  ];
  confirmFirst(
    { title: t("Revoke this link?"), about, verb: t("Revoke") },
    losses,
    () => game.call("revoke", { links: [link.id] }),
    () => openPlayers(game),
  );
}

/** @param {Game} game @param {string} id @param {AbortSignal} closed */
function ownDiceSwitch(game, id, closed) {
  const box = h("input", { type: "checkbox" });
  const show = () => (box.checked = game.cards.get(id)?.facts.rolls === "table");
  box.addEventListener("change", async () => {
    const args = { characters: [{ id }], rolls: box.checked ? "table" : "auto" };
    if (!(await attemptAgain(box, () => game.command("set", args)))) show();
  });
  game.watch(show, closed);
  return h("label", { class: "tick" }, box, t("Rolls their own dice"));
}

/** @param {Game} game @param {Card[]} cast */
function sharedLinkForm(game, cast) {
  const whom = inputFor(
    ownField("characters", "characters", t("Characters"), { required: true }),
    null,
    { cast },
  );
  const submit = h("div", { class: "row submit" }, h("button", {}, t("Make the link")));
  return h(
    "details",
    {},
    h("summary", {}, t("One link for several characters")),
    form({}, () => invite(game, readArgs([whom])), whom.element, submit),
  );
}

/** @param {Game} game @param {Args} whom */
async function invite(game, whom) {
  await showLink(game, await game.call("invite", whom));
}

/** @param {Game} game @param {Invitation} invitation */
async function showLink(game, invitation) {
  const { page } = invitation;
  const { rows } = await game.call("board.qr", { link: page });
  const link = h("input", { type: "text", readonly: true, value: page, "aria-label": t("Link") });
  const warning = warningFor(new URL(page));
  openDialog({ title: t("Scan to join"), about: titleOf(invitation) }, () => [
    qrCode(rows),
    h("div", { class: "row link-row", "data-refusals": true }, link, copyButton(link)),
    warning && h("p", { class: "caution" }, icon("warning"), warning),
    h(
      "div",
      { class: "row" },
      button([icon("undo"), t("All players")], () => openPlayers(game), { class: "quiet" }),
    ),
  ]);
}

/** @param {URL} link */
function warningFor({ hostname, protocol }) {
  if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) {
    return homeAddress()
      ? t(
          "This link works on this computer only. For phones, choose “Let phones in” on the home page.",
        )
      : t(
          "This link works on this computer only. For phones, start Convalesce on the local network: see “Players” in the manual.",
        );
  }
  return (
    protocol === "http:" &&
    t(
      "Nothing is encrypted: someone listening on this network could take the link. Use a network that you trust.",
    )
  );
}
