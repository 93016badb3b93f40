// The engine as a page sees it: campaigns kept in this browser, and sockets that reach them.

import { nameOf, Storage, SUFFIX } from "./storage.js";
import { explain, Trouble } from "./words.js";

/** @typedef {import("./storage.js").Bytes} Bytes */

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];
const [CLOSE_NORMAL, CLOSE_STOPPED] = [1000, 1001];

/** Its `kind` is "refused", "full", "denied", "elsewhere" or "failed". Its message is for the user. */
export class EngineError extends Error {
  /** @param {{kind: string, message: string}} told */
  constructor({ kind, message }) {
    super(message);
    this.kind = kind;
  }
}

/**
 * A worker must come from the page's own origin, and some hosts serve modules from another.
 * @param {URL} script
 */
function startable(script) {
  if (script.origin === location.origin) return script;
  const importer = new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
  return URL.createObjectURL(importer);
}

/** As much of a WebSocket as our pages use. */
class Socket {
  readyState = CONNECTING;
  /** @type {((event: any) => void) | null} */
  onopen = null;
  /** @type {((event: any) => void) | null} */
  onmessage = null;
  /** @type {((event: any) => void) | null} */
  onclose = null;
  #tell;

  /** @param {(event: string, text?: string) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** @param {string} text */
  send(text) {
    if (this.readyState === OPEN) this.#tell("receive", text);
  }

  close() {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    this.#tell("disconnect");
    queueMicrotask(() => this.onclose?.({ code: CLOSE_NORMAL }));
  }
}

/**
 * Its events have a `detail`:
 * - "progress", `{done}` from 0 to 1, while it starts;
 * - "stored", `{name, revision}`, after each write;
 * - "trouble", `{name, kind, message}`, when a campaign could not be stored or another tab took it.
 */
export class Engine extends EventTarget {
  #worker;
  #storage;
  #language;
  #lastId = 0;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  /** @type {Map<number, Socket>} */
  #sockets = new Map();
  /** @type {EngineError | null} */
  #failure = null;

  /** @param {{database?: string, language?: string}} settings `database` is IndexedDB's name for it. */
  constructor({ database = "convalesce", language = "en" } = {}) {
    super();
    this.#storage = new Storage(database);
    this.#language = language;
    const address = new URL("worker.js", import.meta.url);
    this.#worker = new Worker(startable(address), {
      type: "module",
      name: JSON.stringify({ database, language }),
    });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(explain(event.message ?? address.pathname, language));
    };
    /** Every call waits for it by itself. @type {Promise<void>} */
    this.ready = this.#call("ready");
    this.ready.catch(() => {});
  }

  /** These two need no Python, so a campaign can be saved from a build that does not start. */
  async list() {
    const files = await this.#stored(this.#storage.list());
    return files
      .filter(({ path }) => path.endsWith(SUFFIX))
      .map(({ path, revision, bytes, storedAt }) => ({
        name: nameOf(path),
        revision,
        bytes,
        storedAt,
      }));
  }

  /** The same file as on a desktop. @param {string} name */
  get(name) {
    return this.#stored(this.#storage.get(name + SUFFIX));
  }

  /** @param {string} name @param {{preset: string, language?: string, seed?: number}} params */
  create(name, params) {
    return this.#call("create", { name, params });
  }

  /** Check a campaign's file, and keep it. @param {string} name @param {Bytes} data */
  put(name, data, { replace = false } = {}) {
    return this.#call("put", { name, data, replace });
  }

  /** @param {string} name */
  remove(name) {
    return this.#call("remove", { name });
  }

  /**
   * Become the campaign's one writer, in place of any other tab.
   * One that is `shared` keeps no seed in its file, since players may fetch a copy of that.
   * @param {string} name
   * @returns {Promise<{token: string, id: string, revision: number}>} The GM's token.
   */
  open(name, { shared = false } = {}) {
    return this.#call("open", { name, shared });
  }

  /** Make an automatic backup, if anything has changed since the last. @param {string} name */
  backUp(name) {
    return this.#call("backUp", { name });
  }

  /** Tell of troubles in this language from now on. @param {string} language */
  speak(language) {
    this.#language = language;
    this.#call("speak", { language }).catch(() => {}); // An engine that stops says so itself.
  }

  /** @returns {Promise<{name: string, title: string, description: string}[]>} */
  presets() {
    return this.run("presets");
  }

  /**
   * Call Python's `Worker`, or a "module:function" that takes it. Bytes come back as bytes.
   * @param {string} method @param {object} params @param {Bytes} [data]
   */
  run(method, params = {}, data) {
    return this.#call("run", { method, params, data });
  }

  /** A socket to an open campaign, or with null to the home. @param {string | null} name */
  connect(name) {
    const client = ++this.#lastId;
    const socket = new Socket((event, text) => {
      if (event === "disconnect") this.#sockets.delete(client);
      this.#worker.postMessage({ event, name, client, text });
    });
    this.#sockets.set(client, socket);
    if (this.#failure) queueMicrotask(() => this.#receive({ client, code: CLOSE_STOPPED }));
    else this.#worker.postMessage({ event: "connect", name, client });
    return socket;
  }

  stop() {
    this.#fail(explain(new Trouble("failed", "stop()"), this.#language));
  }

  /** @param {string} call @param {object} details @returns {Promise<any>} */
  #call(call, details = {}) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#calls.set(++this.#lastId, { resolve, reject });
      this.#worker.postMessage({ id: this.#lastId, call, ...details });
    });
  }

  /** @template T @param {Promise<T>} work */
  #stored(work) {
    return work.catch((error) => Promise.reject(new EngineError(explain(error, this.#language))));
  }

  /** @param {any} message */
  #receive({ failure, event, detail, id, result, error, client, opened, text, code }) {
    if (failure) this.#fail(failure);
    if (event) this.dispatchEvent(new CustomEvent(event, { detail }));
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(new EngineError(error));
    else call?.resolve(result);
    const socket = this.#sockets.get(client);
    if (!socket) return;
    if (opened) {
      socket.readyState = OPEN;
      socket.onopen?.({});
    } else if (code) {
      this.#sockets.delete(client);
      socket.readyState = CLOSED;
      socket.onclose?.({ code });
    } else socket.onmessage?.({ data: text });
  }

  /** @param {{kind: string, message: string}} told */
  #fail(told) {
    this.#worker.terminate();
    this.#failure ??= new EngineError(told);
    for (const { reject } of this.#calls.values()) reject(this.#failure);
    this.#calls.clear();
    for (const client of [...this.#sockets.keys()]) this.#receive({ client, code: CLOSE_STOPPED });
  }
}
