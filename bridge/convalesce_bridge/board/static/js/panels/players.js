// A link and a QR code for each player.

import { button, h, keyedList, svg } from "../dom.js";
import { attempt, attemptAgain, form } from "../forms/attempt.js";
import { copyButton } from "../forms/copy.js";
import { openDialog } from "../forms/dialog.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { icon } from "../icons.js";
import { t } from "../words.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {Game} game */
export function openPlayers(game) {
  const playable = () => game.characters.filter((card) => !card.facts.npc);
  openDialog({ title: t("Players") }, ({ closed }) => {
    const list = h("ul", { class: "players" });
    /** @type {Set<string>} */
    let invited = new Set();
    const keyOf = (/** @type {Card} */ { id, name }) => `${id} ${invited.has(id)} ${name}`;
    const drawRows = keyedList(list, keyOf, (card) =>
      playerRow(game, card, invited.has(card.id), refresh, closed),
    );
    async function refresh() {
      const /** @type {{invitations: Invitation[]}} */ { invitations } =
          await game.call("invitations");
      invited = new Set(invitations.flatMap((invitation) => invitation.characters));
      drawRows(playable());
    }
    const body = h(
      "div",
      { "data-refusals": true },
      playable().length
        ? [list, sharedLinkForm(game, playable())]
        : h("p", { class: "empty" }, t("Add a player character first.")),
    );
    attempt(body, refresh);
    game.on("change", () => drawRows(playable()), closed);
    return [
      h("p", { class: "hint" }, t("Each player gets their own link. They never see an NPC.")),
      body,
    ];
  });
}

/**
 * @param {Game} game @param {Card} card @param {boolean} invited
 * @param {() => Promise<void>} refresh @param {AbortSignal} closed
 */
function playerRow(game, { id, name }, invited, refresh, closed) {
  const characters = [{ id }];
  const ownDice = h("input", { type: "checkbox" });
  const show = () => (ownDice.checked = game.cards.get(id)?.facts.rolls === "table");
  ownDice.addEventListener("change", async () => {
    const rolls = ownDice.checked ? "table" : "auto";
    if (!(await attemptAgain(ownDice, () => game.command("set", { characters, rolls })))) show();
  });
  game.watch(show, closed);
  const revoke = () => game.call("revoke", { characters }).then(refresh);
  return h(
    "li",
    { class: "row", "data-refusals": true },
    h(
      "div",
      {},
      h("h3", {}, name),
      h("label", { class: "tick" }, ownDice, t("Rolls their own dice")),
    ),
    invited && button(t("Revoke"), (pressed) => attempt(pressed, revoke), { class: "quiet" }),
    button(invited ? t("Show link") : t("Invite"), (pressed) =>
      attempt(pressed, () => invite(game, { characters })),
    ),
  );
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
  const /** @type {Invitation} */ { page, names } = await game.call("invite", whom);
  const { rows } = await game.call("board.qr", { link: page });
  const link = h("input", { type: "text", readonly: true, value: page, "aria-label": t("Link") });
  const warning = warningFor(new URL(page));
  openDialog({ title: t("Scan to join"), about: names.join(", ") }, () => [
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
    return t(
      "This link works on this computer only. For phones, start the server with “convalesce serve --lan”.",
    );
  }
  return (
    protocol === "http:" &&
    t(
      "Nothing is encrypted: someone listening on this network could take the link. Use a network that you trust.",
    )
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const attributes = { class: "qr", viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img" };
  return svg(
    "svg",
    { ...attributes, "aria-label": t("QR code of the link") },
    svg("path", { d: squares.join("") }),
  );
}
