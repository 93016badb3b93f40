// The self-check: offering it, running its trials, and telling the GM how they went.

import { ask } from "../dialogs.js";
import { savedLink } from "../settings.js";
import { h, ID, notify, reasonOf, reporting, say } from "../text.js";
import { NotTried, Rehearsal } from "./rehearsal.js";
import { TRIALS } from "./trials.js";

/** @typedef {{name: string, verdict: "Passed" | "Failed" | "NotTried", seen: string}} Outcome */

const SHORTEST_NAME = 3;

const versions = () => `Foundry ${game.version}, ${game.system.id} ${game.system.version}`;

let isRunning = false;

/**
 * Once for each version of Foundry and of the game system.
 * @param {import("../writer.js").Writer} writer
 */
export function offerCheck(writer) {
  if (game.settings.get(ID, "checked") === versions()) return;
  void reporting(async () => {
    await game.settings.set(ID, "checked", versions());
    const buttons = { run: say("Check.Run"), later: say("Check.Later") };
    const reply = await ask({ content: [h("p", {}, say("Check.Offer", { versions: versions() }))], buttons });
    if (reply?.action === "run") await runCheck(writer);
  });
}

/** @param {import("../writer.js").Writer} writer */
export async function runCheck(writer) {
  notify("info", say("Check.Running"));
  if (isRunning) return;
  isRunning = true;
  const rehearsal = new Rehearsal(writer);
  /** @type {Outcome[]} */
  const outcomes = [];
  for (const [name, trial] of Object.entries(TRIALS)) {
    outcomes.push(await outcomeOf(name, () => trial(rehearsal)));
  }
  isRunning = false;
  await show(outcomes);
}

/**
 * @param {string} name
 * @param {() => Promise<string | void>} trial
 * @returns {Promise<Outcome>}
 */
async function outcomeOf(name, trial) {
  try {
    return { name, verdict: "Passed", seen: (await trial()) ?? say("Check.AsExpected") };
  } catch (error) {
    if (error instanceof NotTried) return { name, verdict: "NotTried", seen: error.message };
    return { name, verdict: "Failed", seen: withoutNames(reasonOf(error)) };
  }
}

/**
 * An error may come from anywhere, and the report is for strangers to read.
 * @param {string} text
 */
function withoutNames(text) {
  const documents = [game.users, game.actors, game.scenes].flatMap((each) => each.map(({ name }) => name));
  const names = [...documents, game.world.title, game.world.id, savedLink().split("token=")[1]]
    .filter((name) => name?.length >= SHORTEST_NAME)
    .sort((one, other) => other.length - one.length);
  return names.reduce((rest, name) => rest.replaceAll(name, "…"), text.replace(/\w+:\/\/\S+/g, "…"));
}

/** @param {Outcome[]} outcomes */
function reportOf(outcomes) {
  const modules = [...game.modules.values()].filter(({ id, active }) => active || id === ID);
  return [
    versions(),
    modules.map(({ id, version }) => `${id} ${version}`).join(", "),
    navigator.userAgent,
    "",
    ...outcomes.map(({ name, verdict, seen }) => say(`Check.${verdict}`, { expected: say(`Check.Expects.${name}`), seen })),
    say("Check.NeverTried"),
  ].join("\n");
}

/** @param {Outcome[]} outcomes */
async function show(outcomes) {
  const count = (/** @type {string} */ wanted) => outcomes.filter(({ verdict }) => verdict === wanted).length;
  const failed = outcomes.filter(({ verdict }) => verdict === "Failed");
  await ask({
    title: say("Check.Run"),
    content: [
      h("p", {}, say("Check.Summary", { passed: count("Passed"), failed: failed.length, untried: count("NotTried") })),
      h("ul", {}, ...failed.map(({ name }) => h("li", {}, say(`Check.Costs.${name}`)))),
      h("p", {}, say("Check.ToPaste")),
      h("textarea", { class: "convalesce-report", readonly: true, rows: 16 }, reportOf(outcomes)),
    ],
    buttons: { close: say("Close") },
  });
}
