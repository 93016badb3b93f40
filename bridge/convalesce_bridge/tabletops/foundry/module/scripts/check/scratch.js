// The documents that the self-check makes. Each is flagged, so that it can be found and removed
// even after the tab that made it was closed.

import { ID } from "../text.js";

/** What every scratch document is made with. @returns {Json} */
export const scratch = () => ({ name: "Convalesce self-check", flags: { [ID]: { scratch: game.user.id } } });

/** @param {Json} document */
const makerOf = (document) => document.flags?.[ID]?.scratch;

/** @param {Json} document */
export const isScratch = (document) => Boolean(makerOf(document));

/** Another GM who is here may be in the middle of a check, so theirs are left. */
export async function removeScratch() {
  /** @param {Json} document */
  const isAbandoned = (document) => {
    const maker = game.users.get(makerOf(document) ?? "");
    return isScratch(document) && (maker?.isSelf || !maker?.active);
  };
  const actors = game.actors.filter(isAbandoned);
  // A game system may have posted cards of its own about the scratch actor.
  const messages = game.messages.filter((each) => isAbandoned(each) || actors.some(({ id }) => id === each.speaker.actor));
  const made = [...messages, ...game.combats.filter(isAbandoned), ...game.scenes.filter(isAbandoned), ...actors];
  /** @type {unknown[]} */
  const failures = [];
  for (const document of made) await document.delete().catch((error) => failures.push(error));
  if (failures.length) throw failures[0];
}
