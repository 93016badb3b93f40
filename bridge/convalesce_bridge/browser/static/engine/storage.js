// Campaign files and house rules in IndexedDB.
//
// A file is kept in blocks, so that a command costs the same however long the campaign is. Its
// record names the one writer, and each write checks that in its own transaction: two tabs can
// then never both write, even where browsers give a page no locks.

import { Trouble } from "./words.js";

export const BLOCK_BYTES = 16_384;

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{name: string, revision: number, bytes: number, storedAt: number}} Listing
 * @typedef {Listing & {writer: string}} Record
 * @typedef {{bytes: number, blocks: Map<number, Bytes>}} Changes
 * @typedef {{file: string, source: Bytes}} HouseRule
 * @typedef {{[Name in typeof STORES[number]]: IDBObjectStore}} Stores
 */

const STORES = /** @type {const} */ (["campaigns", "blocks", "rules", "bytecode"]);

export class Storage {
  #name;
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {Promise<Listing[]>} */
  async list() {
    /** @type {Record[]} */
    const records = await this.#read(({ campaigns }) => done(campaigns.getAll()));
    return records.map(({ writer, ...listing }) => listing);
  }

  /** @param {string} name */
  get(name) {
    return this.#read(async (stores) => join(stores, await find(stores, name)));
  }

  /** @param {string} name @returns {Promise<string | undefined>} */
  writerOf(name) {
    return this.#read(async ({ campaigns }) => (await done(campaigns.get(name)))?.writer);
  }

  /** Become the writer, and get the file as the last one left it. */
  claim(/** @type {string} */ name, /** @type {string} */ writer) {
    return this.#write(async (stores) => {
      const record = await find(stores, name);
      stores.campaigns.put({ ...record, writer });
      return join(stores, record);
    });
  }

  /** @param {string} name @param {string} writer @param {number} revision @param {Changes} changes */
  update(name, writer, revision, changes) {
    return this.#write(async (stores) => {
      const record = await done(stores.campaigns.get(name));
      if (record?.writer !== writer) throw new Trouble("elsewhere");
      save(stores, { name, writer, revision }, changes);
    });
  }

  /** @param {string} name @param {Bytes} data @param {{revision: number, replace: boolean}} how */
  put(name, data, { revision, replace }) {
    return this.#write(async (stores) => {
      if (!replace && (await done(stores.campaigns.count(name)))) throw new Trouble("taken", name);
      const blocks = new Map();
      for (let at = 0; at < data.length; at += BLOCK_BYTES) {
        blocks.set(at / BLOCK_BYTES, data.slice(at, at + BLOCK_BYTES));
      }
      save(stores, { name, writer: "", revision }, { bytes: data.length, blocks });
    });
  }

  /** @param {string} name */
  remove(name) {
    return this.#write(async ({ campaigns, blocks }) => {
      campaigns.delete(name);
      blocks.delete(blocksOf(name));
    });
  }

  /** @returns {Promise<HouseRule[]>} */
  houseRules() {
    return this.#read(({ rules }) => done(rules.getAll()));
  }

  /** @param {HouseRule} rule */
  putHouseRule(rule) {
    return this.#write(({ rules }) => done(rules.put(rule)));
  }

  /** @param {string} file */
  removeHouseRule(file) {
    return this.#write(({ rules }) => done(rules.delete(file)));
  }

  /** What Python compiled of this build. @param {string} version @returns {Promise<Bytes | undefined>} */
  bytecode(version) {
    return this.#read(({ bytecode }) => done(bytecode.get(version)));
  }

  /** @param {string} version @param {Bytes} archive */
  putBytecode(version, archive) {
    return this.#write(({ bytecode }) => (bytecode.clear(), done(bytecode.put(archive, version))));
  }

  /** @template T @param {(stores: Stores) => Promise<T>} work */
  #read(work) {
    return this.#transact("readonly", work);
  }

  /** @template T @param {(stores: Stores) => Promise<T>} work */
  #write(work) {
    return this.#transact("readwrite", work);
  }

  /**
   * All or nothing. It resolves once the disk has it.
   * @template T @param {IDBTransactionMode} mode @param {(stores: Stores) => Promise<T>} work
   */
  async #transact(mode, work) {
    try {
      const database = await (this.#database ??= this.#open());
      const transaction = database.transaction(STORES, mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
      const working = work(/** @type {Stores} */ (stores));
      // A request that fails aborts its transaction, but an exception of ours does not.
      working.catch(() => transaction.abort()).catch(() => {});
      return (await Promise.all([working, ended]))[0];
    } catch (error) {
      if (error instanceof Trouble) throw error;
      // Browsers drop a connection, as when a phone sleeps. The next call makes another.
      this.#database?.then((database) => database.close()).catch(() => {});
      this.#database = null;
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw new Trouble(isFull ? "full" : "denied");
    }
  }

  async #open() {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("campaigns", { keyPath: "name" });
      request.result.createObjectStore("blocks");
      request.result.createObjectStore("rules", { keyPath: "file" });
      request.result.createObjectStore("bytecode");
    };
    const database = await done(request);
    database.onversionchange = () => database.close(); // A later release must be able to upgrade it.
    return database;
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} name */
const blocksOf = (name, first = 0) => IDBKeyRange.bound([name, first], [name, Infinity]);

/** @param {Stores} stores @param {string} name @returns {Promise<Record>} */
async function find({ campaigns }, name) {
  const record = await done(campaigns.get(name));
  if (!record) throw new Trouble("missing", name);
  return record;
}

/** @param {Stores} stores @param {Record} record */
async function join({ blocks }, { name, bytes }) {
  const data = new Uint8Array(bytes);
  const found = await done(blocks.getAll(blocksOf(name)));
  found.forEach((block, index) => data.set(block, index * BLOCK_BYTES));
  return data;
}

/** @param {Stores} stores @param {Omit<Record, "bytes" | "storedAt">} record @param {Changes} changes */
function save(stores, record, { bytes, blocks }) {
  stores.campaigns.put({ ...record, bytes, storedAt: Date.now() });
  for (const [index, block] of blocks) stores.blocks.put(block, [record.name, index]);
  stores.blocks.delete(blocksOf(record.name, Math.ceil(bytes / BLOCK_BYTES)));
}
