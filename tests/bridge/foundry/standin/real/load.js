// Loads a real game system from its checkout, on as much of Foundry's core as its routes need.

import { ChatMessage, startTemplates } from "./chat.js";
import { Die, Roll } from "./dice.js";
import { ActiveEffect, Actor, Collection, Item } from "./documents.js";
import { Application, hollow } from "./hollow.js";
import { DataModel, fields, TypeDataModel } from "./models.js";
import { REAL_SYSTEMS } from "./routes.js";
import * as utils from "./utils.js";

const { world } = parent;
const CORE_STATUSES = ["dead", "unconscious", "prone"];
// They migrate the world and dress windows that the stand-in does not have.
const HOOKS_NOT_RUN = /^(ready$|render)/;

/** @param {string} checkouts The address at which the tests serve them. */
export async function loadSystem(checkouts) {
  const { id } = game.system;
  const { entry, assets, routes } = REAL_SYSTEMS[id];
  const read = async (path) => {
    world.busy++;
    try {
      const response = await fetch(`${checkouts}/${path.replace(`systems/${id}/`, `${id}/${assets}`)}`);
      return response.ok ? await response.text() : null;
    } finally {
      world.busy--;
    }
  };
  const readJson = async (path) => JSON.parse(await read(`systems/${id}/${path}`));
  stayOffline();
  new Function(await read("node_modules/handlebars/dist/handlebars.js")).call(window);
  const manifest = await readJson("system.json");
  Object.assign(game.system, { version: manifest.version, template: (await readJson("template.json")) ?? {} });
  extendFoundry(startTemplates(read));
  extendGame(utils.flattenObject(await readJson("lang/en.json")), await readPacks(manifest, read));
  const source = (path) => import(`${checkouts}/${id}/${path}`);
  await start(() => source(entry));
  Object.assign(game.system, await routes(source), { statuses: CONFIG.statusEffects.map(({ id }) => id) });
}

/** A system may link to fonts on the web. */
function stayOffline() {
  const content = "default-src 'unsafe-inline' 'unsafe-eval' data: http://127.0.0.1:* ws://127.0.0.1:*";
  document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }));
}

async function start(importEntry) {
  const { on, once } = Hooks;
  const stages = { init: [], setup: [] };
  Hooks.on = Hooks.once = (name, handler) => {
    if (name in stages) stages[name].push(handler);
    else if (!HOOKS_NOT_RUN.test(name)) on(name, handler);
  };
  await importEntry();
  for (const handler of Object.values(stages).flat()) await handler();
  Object.assign(Hooks, { on, once });
}

function extendFoundry(handlebars) {
  const sheets = hollow({ ActorSheet: Application, ItemSheet: Application });
  const TextEditor = hollow({ implementation: hollow({ enrichHTML: async (text) => text ?? "" }) });
  Object.assign(foundry.utils, utils, { Collection: Map });
  Object.assign(foundry.abstract, { DataModel, TypeDataModel });
  Object.assign(foundry, {
    applications: hollow({ api: hollow(foundry.applications.api), handlebars, ux: hollow({ TextEditor }) }),
    appv1: hollow({ sheets }),
    canvas: hollow(),
    data: hollow({ fields }),
    dice: hollow({ terms: hollow({ Die }) }),
    documents: hollow(),
    nue: hollow(),
  });
  const settingsOf = (documentClass) => ({ documentClass, dataModels: {}, compendiumIndexFields: [] });
  const kinds = Object.entries({ Actor, Item, ActiveEffect });
  window.CONFIG = hollow({
    ...window.CONFIG,
    ...Object.fromEntries(kinds.map(([kind, documentClass]) => [kind, settingsOf(documentClass)])),
    Dice: { terms: { d: Die }, rolls: [Roll], fulfillment: { methods: {} } },
    statusEffects: CORE_STATUSES.map((id) => ({ id, name: id })),
    Token: { movement: { actions: { walk: {} } } },
  });
  Object.assign(CONST, { TOKEN_DISPOSITIONS: {}, TOKEN_DISPLAY_MODES: {}, DOCUMENT_OWNERSHIP_LEVELS: { OWNER: 3 } });
  Object.assign(window, { Actor, Item, ActiveEffect, ChatMessage, Roll, FormApplication: Application });
  for (const name of ["$", "RegionBehavior"]) window[name] = hollow();
  Object.assign(window, { TokenDocument: class {}, fromUuid, fromUuidSync });
}

function extendGame(translations, packs) {
  const { localize } = game.i18n;
  Object.assign(game.i18n, {
    lang: "en",
    translations: {},
    has: (key) => key in translations,
    localize: (key) => translations[key] ?? localize(key),
    format: (key, values = {}) => game.i18n.localize(key).replace(/\{(\w+)\}/g, (_, name) => values[name]),
  });
  const actors = Object.getOwnPropertyDescriptor(game, "actors").get;
  const messages = () => Collection.from(world.messages, (stored) => new ChatMessage(stored));
  Object.defineProperties(game, { actors: { get: () => Collection.from(actors.call(game)) }, messages: { get: messages } });
  Object.assign(game, { userId: game.user.id, release: { generation: 14 }, packs });
  const core = { rollMode: "publicroll", messageMode: "public", diceConfiguration: {} };
  for (const [key, value] of Object.entries(core)) game.settings.register("core", key, { default: value });
}

/** Only compendiums that are kept as one document a line can be read without building them. */
async function readPacks({ id, packs }, read) {
  const found = new Map();
  for (const { name, path, type } of packs.filter(({ type }) => ["Item", "RollTable"].includes(type))) {
    const lines = (await read(`systems/${id}/${path.replace(/(\.db)?$/, ".db")}`))?.trim().split("\n") ?? [];
    const index = lines.map((line) => JSON.parse(line));
    const getDocument = async (wanted) => asDocument(index.find(({ _id }) => _id === wanted));
    found.set(`${id}.${name}`, { metadata: { id: `${id}.${name}`, type }, index, getDocument });
  }
  return found;
}

function asDocument(data) {
  const getResultsForRoll = (face) =>
    data.results.filter(({ range: [low, high] }) => low <= face && face <= high).map((row) => ({ description: row.text, ...row }));
  return { ...data, getResultsForRoll };
}

function fromUuidSync(uuid) {
  const [owner, item] = String(uuid).split(".Item.");
  const actor = foundry.utils.fromUuidSync(owner);
  return item ? (actor?.items.get(item) ?? null) : actor;
}

const fromUuid = async (uuid) => fromUuidSync(uuid);
