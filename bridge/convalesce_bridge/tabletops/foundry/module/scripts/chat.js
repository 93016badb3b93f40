// The campaign's log, as chat cards.

import { h, inert, say } from "./text.js";

const MOST_LINES = 30;
// The sheet shows these already.
const UNTOLD = ["joined", "corrected"];

/**
 * One card for each character and audience.
 * @param {Json[]} entries
 * @param {(character: string) => Actor | null} actorOf
 */
export async function postLog(entries, actorOf) {
  /** @type {Map<string, Json[]>} */
  const cards = new Map();
  for (const entry of entries.filter(({ tag }) => !UNTOLD.includes(tag))) {
    const key = `${entry.character} ${entry.audience}`;
    cards.set(key, [...(cards.get(key) ?? []), entry]);
  }
  const dated = new Set(entries.map(({ time }) => time)).size > 1;
  for (const card of cards.values()) {
    const { character, name, audience } = card[0];
    const lines = card.slice(-MOST_LINES).map((entry) => line(entry, dated));
    if (card.length > MOST_LINES) lines.unshift(h("li", {}, say("EarlierInLog")));
    const owners = audience === "owner" ? actorOf(character) : null;
    await post(
      [name && h("strong", {}, inert(name)), h("ul", {}, ...lines)],
      audience === "all" ? [] : readers(owners),
    );
  }
}

/**
 * @param {string} text
 * @param {object} [more] Other fields of the message.
 */
export function whisperToGMs(text, more) {
  return post([h("p", {}, inert(text))], readers(null), more);
}

/**
 * @param {Json} entry
 * @param {boolean} dated
 */
function line(entry, dated) {
  const when = dated && h("small", {}, `${entry.when} · `);
  return h("li", { "data-weight": entry.weight, title: entry.reasons.join(" ") || null }, when, inert(entry.text));
}

/** @param {Actor | null} actor Whose owners read it too. */
function readers(actor) {
  const users = game.users.filter((user) => user.isGM || !!actor?.testUserPermission(user, "OWNER"));
  return users.map((user) => user.id ?? "");
}

/**
 * @param {Node[]} content
 * @param {string[]} whisper
 * @param {object} [more]
 */
function post(content, whisper, more) {
  const card = h("div", { class: "convalesce-card" }, ...content);
  return ChatMessage.create({ content: card.outerHTML, speaker: { alias: "Convalesce" }, whisper, ...more });
}
