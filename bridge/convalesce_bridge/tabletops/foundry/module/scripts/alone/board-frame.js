// The first script of the board's frame. The engine is the one in Foundry's page.

/** @type {import("./board-window.js").Way} */
const { campaign, token, connect } = /** @type {Json} */ (frameElement).way;
/** @type {WebSocket[]} */
const sockets = [];

// A real socket ends with its page. These belong to Foundry's, and would not.
addEventListener("pagehide", () => {
  for (const socket of sockets) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
});

/** @param {string} script */
const load = (script) => import(new URL(script, document.baseURI).href);

function open() {
  const socket = connect();
  sockets.push(socket);
  return socket;
}

(await load("js/connection.js")).useSockets(open, { campaign, token });
await load("js/main.js");

export {};
