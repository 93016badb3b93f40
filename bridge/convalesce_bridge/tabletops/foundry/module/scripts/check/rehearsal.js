// What the self-check's trials share: a scratch campaign, and the documents made so far.

import { snapshot } from "../snapshot.js";
import { say } from "../text.js";
import { applyWrite } from "../writes.js";

const PATIENCE = 10_000;
const MOST_WRITES = 3;

/** The trial cannot be made here. Its message says why. */
export class NotTried extends Error {}

/**
 * @param {unknown} holds
 * @param {string} key What happened instead.
 * @param {Record<string, string | number>} [values]
 */
export function insist(holds, key, values) {
  if (!holds) throw new Error(say(`Check.${key}`, values));
}

/**
 * What an earlier trial should have made.
 * @template Made
 * @param {Made | undefined} made
 */
export function needed(made) {
  if (made === undefined) throw new NotTried(say("Check.AfterFailure"));
  return made;
}

/**
 * @template Result
 * @param {Promise<Result>} work
 * @param {string} what
 * @returns {Promise<Result>}
 */
export function inTime(work, what, patience = PATIENCE) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(say("Check.NeverCame", { what }))), patience);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Do something, and resolve to the arguments of the first of these hooks that it calls.
 * @param {string[]} hooks
 * @param {(...values: Json[]) => unknown} isWanted
 * @param {() => Promise<unknown>} cause
 * @returns {Promise<Json[]>}
 */
export async function hearing(hooks, isWanted, cause) {
  const untyped = /** @type {Json} */ (Hooks);
  /** @type {unknown[]} */
  let ids = [];
  /** @type {Promise<Json[]>} */
  const heard = new Promise((resolve) => {
    ids = hooks.map((hook) => untyped.on(hook, (/** @type {Json[]} */ ...values) => void (isWanted(...values) && resolve(values))));
  });
  try {
    await cause();
    return await inTime(heard, hooks.join(", "));
  } finally {
    hooks.forEach((hook, place) => untyped.off(hook, ids[place]));
  }
}

export class Rehearsal {
  /** @type {Actor | undefined} */
  actor;
  /** @type {Json} */
  token;
  /** @type {{writes: Json[], before: Json, after: Json} | undefined} A blow, and the vital bar around it. */
  blow;
  #writer;

  /** @param {import("../writer.js").Writer} writer */
  constructor(writer) {
    this.#writer = writer;
  }

  /**
   * @param {string} step
   * @param {object} [params]
   */
  call(step, params = {}) {
    if (!["writing", "standby"].includes(this.#writer.state)) throw new NotTried(say("NotConnected"));
    return this.#writer.call(`foundry.check.${step}`, params);
  }

  /** The type of an actor that the GM has linked, or else of any. */
  get likelyType() {
    const linked = [...this.#writer.actors.values()].flatMap(({ actor }) => actor ?? []);
    return [...linked, ...game.actors][0]?.type;
  }

  /**
   * Report an actor, and write to it until it agrees with its character.
   * @param {Actor} actor
   * @returns {Promise<{bar: string, writes: Json[]}>} Its vital bar then, and what was written.
   */
  async sync(actor) {
    const written = [];
    for (let tries = 0; ; tries++) {
      const { bar, writes } = await this.call("report", { actor: snapshot(actor) });
      if (!writes.length) return { bar, writes: written };
      insist(tries < MOST_WRITES, "NotKept");
      for (const write of writes) await applyWrite(actor, write, 0);
      written.push(...writes);
    }
  }
}
