// What Python has to tell the page's sockets.

/** @typedef {{client: number, text?: string, code?: number}} Message A `code` closes the socket. */

export const CLOSE_REOPENED = 1012;
export const CLOSE_IN_ANOTHER_TAB = 4002;
const REFUSED = -32000;

/**
 * What to send instead if the work could not be stored: no news, and a refusal for each reply.
 * @param {Message[]} outbox @param {string} reason @returns {Message[]}
 */
export function refusals(outbox, reason) {
  const error = { code: REFUSED, message: reason, data: { field: null } };
  return outbox.flatMap(({ client, text = "{}" }) => {
    const { id } = JSON.parse(text);
    return id === undefined
      ? []
      : [{ client, text: JSON.stringify({ jsonrpc: "2.0", id, error }) }];
  });
}
