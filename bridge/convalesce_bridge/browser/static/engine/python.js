// Starting Pyodide with our packages, and calling the host that runs in it.

import { Trouble } from "./words.js";

/** @typedef {import("./storage.js").Bytes} Bytes */

const PACKAGES = "/packages";
const ON_DEMAND = `${PACKAGES}/on_demand.zip`;
const HOUSE_RULES = `${PACKAGES}/house_rules`;
// How far a start has come at the end of each stage.
const DOWNLOADED = 0.5;
const BOOTED = 0.75;

const urlOf = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

export class Python {
  #pyodide;
  #call;

  /**
   * @param {import("./storage.js").Storage} storage @param {string} language
   * @param {(done: number) => void} progress
   */
  static async start(storage, language, progress) {
    const sizes = await (await download(urlOf("sizes.json"))).json();
    watchDownloads(sizes, (done) => progress(done * DOWNLOADED));
    const [pyodide, packages, houseRules] = await Promise.all([
      boot(),
      fetch(urlOf("python.zip")).then((response) => response.arrayBuffer()),
      storage.houseRules(),
    ]);
    progress(BOOTED);
    pyodide.unpackArchive(packages, "zip", { extractDir: PACKAGES });
    pyodide.FS.mkdirTree(HOUSE_RULES);
    for (const { file, source } of houseRules)
      pyodide.FS.writeFile(`${HOUSE_RULES}/${file}`, source);
    pyodide.pyimport("sys").path.extend([PACKAGES, ON_DEMAND]);
    const host = pyodide.pyimport("convalesce_bridge.browser.worker").Worker(HOUSE_RULES, language);
    progress(1);
    return new Python(pyodide, host);
  }

  /** @param {any} pyodide @param {any} host */
  constructor(pyodide, host) {
    this.#pyodide = pyodide;
    this.#call = host.call;
  }

  /** Emscripten's `FS`. */
  get files() {
    return this.#pyodide.FS;
  }

  /** @param {string} method @param {object} params @param {Bytes} [data] @returns {any} */
  call(method, params = {}, data) {
    const bytes = data && this.#pyodide.toPy(data);
    const answer = this.#call(method, JSON.stringify(params), bytes);
    bytes?.destroy();
    if (typeof answer !== "string") {
      const file = answer.toJs();
      answer.destroy();
      return file;
    }
    const { result, refused } = JSON.parse(answer);
    if (refused) throw new Trouble("refused", refused);
    return result;
  }
}

async function boot() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(urlOf("pyodide/pyodide.js")),
    import(urlOf("pyodide/pyodide.asm.js")),
  ]);
  return loadPyodide({ indexURL: urlOf("pyodide/"), createPyodideModule });
}

const plainFetch = fetch.bind(globalThis);

/** @param {RequestInfo | URL} address @param {RequestInit} [settings] */
async function download(address, settings) {
  const response = await plainFetch(address, settings);
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  return response;
}

/**
 * Pyodide fetches its own files. It tells no progress, and waits for ever if one fails.
 * @param {Record<string, number>} sizes @param {(done: number) => void} progress
 */
function watchDownloads(sizes, progress) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      progress(Math.min((received += chunk.length) / total, 1));
    }
  }
  globalThis.fetch = async (address, settings) => {
    const downloading = download(address, settings);
    downloading.then((response) => count(response.clone())).catch(reportError);
    const response = await downloading;
    const headers = { "Content-Type": "application/wasm" };
    const isMistyped = response.headers.get("Content-Type") !== headers["Content-Type"];
    // Some hosts do not know that type, and browsers insist on it.
    return String(address).endsWith(".wasm") && isMistyped
      ? new Response(response.body, { headers })
      : response;
  };
}
