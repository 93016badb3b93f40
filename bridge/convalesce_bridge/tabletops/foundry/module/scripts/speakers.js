// Whom a chat message is about. Unlinked tokens share their base actor's id, so that is not enough.

/**
 * A message that names no actor may be about any.
 * @param {Actor} actor
 * @param {{actor?: string | null, token?: string | null, scene?: string | null}} speaker
 */
export function isSpeaker(actor, speaker) {
  if (!speaker.actor) return true;
  if (speaker.actor !== actor.id) return false;
  const token = tokenOf(speaker);
  return token && !token.actorLink ? token.uuid === actor.token?.uuid : !actor.isToken;
}

/**
 * Mothership names no scene, and the tokens of a duplicated scene keep their ids.
 * @param {{token?: string | null, scene?: string | null}} speaker
 */
function tokenOf({ token, scene }) {
  const scenes = [game.scenes.get(scene ?? ""), game.scenes.viewed, ...game.scenes];
  return scenes.map((each) => each?.tokens.get(token ?? "")).find(Boolean);
}
