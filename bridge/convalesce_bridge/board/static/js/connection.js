// JSON-RPC over a websocket, or over the like to an engine in this browser. It reconnects by itself.

import { Calls, CLOSE_UNAUTHORISED, Refusal, send } from "./rpc.js";
import { t } from "./words.js";

export { Refusal };

const CLOSE_IN_ANOTHER_TAB = 4002;
const RETRY_MS = [250, 500, 1000, 2000, 4000];
const RETRY_REFUSED_MS = 5000;
const HEARTBEAT_MS = 5000;
// The server answers in order, so a long skip holds a ping up. That is no lost connection.
const SILENT_BEATS = { idle: 2, working: 12 };

/**
 * @typedef {Pick<WebSocket, "send" | "close" | "onopen" | "onmessage" | "onclose">} Socket
 * @typedef {object} LocalEngine What a page that runs the engine itself hands to the board.
 * @property {(address: URL) => Socket} connect
 * @property {(campaign: string) => void} [open] Shows a campaign's board in place of this page.
 * @property {string} [token] For a frame that has no address to carry it.
 */

/** @returns {LocalEngine | undefined} It is left on the page's frame, if there is no server. */
export const localEngine = () => Reflect.get(window.frameElement ?? {}, "convalesce");

/** @param {URL} address @returns {Socket} */
const dial = (address) => localEngine()?.connect(address) ?? new WebSocket(address);

/**
 * @typedef {"online" | "offline" | "refused"} Status
 * @typedef {object} Listener
 * @property {() => Args} hello The parameters with which to greet the server.
 * @property {(snapshot: Snapshot) => void} greeted
 * @property {(change: Changed) => void} changed
 * @property {(text: string) => void} fileLost
 * @property {(status: Status) => void} status
 */

/**
 * Make one long call on a connection of its own, because hanging up is how to cancel it.
 * @param {URL} address @param {Args} hello @param {string} method @param {Args} params
 * @param {{progress: (told: {done: number, so_far?: any}) => void, signal: AbortSignal}} watcher
 * @returns {Promise<any>}
 */
export function callApart(address, hello, method, params, { progress, signal }) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const socket = dial(address);
    signal.addEventListener("abort", () => socket.close());
    socket.onopen = () => {
      send(socket, { id: "hello", method: "hello", params: hello });
      send(socket, { id: "call", method, params });
    };
    socket.onclose = () => reject(signal.aborted ? signal.reason : lostConnection());
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.method === `${method}_progress`) progress(message.params);
      if (message.id !== "call") return;
      if (message.error) reject(new Refusal(message.error.message, message.error.data?.field));
      else resolve(message.result);
      socket.close();
    };
  });
}

const lostConnection = () => new Refusal(t("The connection was lost before the server answered."));

export class Connection {
  #address;
  #listener;
  /** @type {Socket | null} */
  #socket = null;
  #calls = new Calls();
  #online = false;
  #failures = 0;
  #silentBeats = 0;

  /** @param {URL} address @param {Listener} listener */
  constructor(address, listener) {
    this.#address = address;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#beat(), HEARTBEAT_MS);
  }

  /** @param {string} method @param {Args} params @returns {Promise<any>} */
  async call(method, params = {}) {
    if (!this.#online) throw new Refusal(t("Not connected, so nothing was sent. Try again."));
    return this.#calls.make(this.#socket, method, params);
  }

  #open() {
    const socket = dial(this.#address);
    socket.onopen = () =>
      send(this.#socket, { id: "hello", method: "hello", params: this.#listener.hello() });
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#lose(event.code);
    this.#socket = socket;
    this.#silentBeats = 0;
  }

  /** @param {Args} message */
  #receive({ id, method, params, result, error }) {
    this.#silentBeats = 0;
    if (method === "changed") this.#listener.changed(params);
    if (method === "file_lost") this.#listener.fileLost(params.text);
    if (id === "hello" && result) this.#resume(result);
    // The server came back without the page's language, so one has to be chosen again.
    if (id === "hello" && error?.data?.field === "language") location.reload();
    this.#calls.settle({ id, result, error });
  }

  /** @param {Snapshot} snapshot */
  #resume(snapshot) {
    this.#online = true;
    this.#failures = 0;
    for (const { request } of this.#calls.waiting.values()) send(this.#socket, request);
    this.#listener.greeted(snapshot);
    this.#listener.status("online");
  }

  #beat() {
    if (!this.#socket) return;
    const patience = this.#calls.waiting.size ? SILENT_BEATS.working : SILENT_BEATS.idle;
    if (++this.#silentBeats > patience) this.#lose();
    else if (this.#online) send(this.#socket, { id: "ping", method: "board.ping" });
  }

  /** @param {number} [code] */
  #lose(code) {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
    this.#online = false;
    const refused = code === CLOSE_UNAUTHORISED;
    // A command is sent again: its key makes it count once, whether or not it had arrived.
    const resends = !refused && code !== CLOSE_IN_ANOTHER_TAB;
    this.#calls.abandon(lostConnection(), resends ? "command" : undefined);
    this.#listener.status(refused ? "refused" : "offline");
    // A link works again if its character's removal is undone, or its campaign is brought back.
    const wait = refused ? RETRY_REFUSED_MS : (RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
    setTimeout(() => this.#open(), wait);
  }
}
