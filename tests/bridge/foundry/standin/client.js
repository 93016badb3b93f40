// One tab of the stand-in: Foundry's globals, then the module's real files, as its manifest lists them.

import { dropSockets, hurry, isBusy, waits } from "./browser.js";
import { ActiveEffect, Actor, Collection, Document, getProperty, Item } from "./documents.js";
import { ApplicationV2, apps, getRoute } from "./hosting.js";
import { ChatMessage, DialogV2, openSheet, selectTokens, startInterface } from "./interface.js";
import { Combat, madeOf, Scene } from "./made.js";
import { calendar, combats, markDefeated, scenes, sceneViewedBy, timeComponents } from "./places.js";
import { SYSTEMS } from "./systems.js";

const { world } = parent;
const { user: me, booted, link, language = "en", browser } = frameElement.joining;
const read = async (path) => (await fetch(`/module/${path}`)).json();
const manifest = await read("module.json");
const system = { id: world.system, version: "1.0", ...SYSTEMS[world.system] };
const catalogues = manifest.languages.filter(({ lang }) => lang === language).map(({ path }) => read(path));
const catalogue = Object.assign({}, ...(await Promise.all(catalogues)));

const hooks = new Map();
const handlers = (name) => [...hooks.values()].filter(([hook]) => hook === name).map(([, each]) => each);
const Hooks = {
  on(name, handler) {
    const id = Symbol(name);
    hooks.set(id, [name, handler]);
    return id;
  },
  once: (name, handler) => Hooks.on(name, handler),
  off: (_, id) => hooks.delete(id),
  call: (name, ...values) => handlers(name).every((handler) => handler(...values) !== false),
  callAll: (name, ...values) => world.mute === name || handlers(name).forEach((handler) => handler(...values)),
};

const users = Collection.from(Object.entries(world.users), ([id, isGM]) => ({
  id,
  name: id,
  isGM,
  isSelf: id === me,
  targets: new Set(),
  get viewedScene() {
    return sceneViewedBy(id);
  },
  get active() {
    return world.clients.some((client) => client.user === id);
  },
  get isActiveGM() {
    return users.activeGM === this;
  },
}));
Object.defineProperty(users, "activeGM", { get: () => users.find((user) => user.isGM && user.active) ?? null });

const [registered, menus, keybindings] = [new Map(), new Map(), new Map()];
// Tabs that name the same `browser` share its settings.
const local = browser ? (world.browsers[browser] ??= {}) : {};
if (link) local["convalesce.links"] = { standin: link };
const store = (key) => (registered.get(key).scope === "client" ? local : world.settings);
const settings = {
  settings: registered,
  register: (namespace, key, setting) => registered.set(`${namespace}.${key}`, { ...setting, namespace, key }),
  registerMenu: (namespace, key, menu) => menus.set(`${namespace}.${key}`, menu),
  get: (scope, name) => store(`${scope}.${name}`)[`${scope}.${name}`] ?? registered.get(`${scope}.${name}`).default,
  async set(scope, name, value) {
    const key = `${scope}.${name}`;
    if (store(key) === local) return void (local[key] = value);
    await world.operate(() => {
      world.settings[key] = value;
      world.broadcast("updateSetting", () => [{ key }]);
    });
  },
};
Hooks.on("updateSetting", ({ key }) => registered.get(key)?.onChange?.());

const socket = {
  on: (channel, handler) => Hooks.on(`socket ${channel}`, handler),
  /** The sender does not hear itself, and the server says who sent what. */
  emit(channel, message, { recipients } = {}) {
    const sent = JSON.stringify(message);
    world.operate(() => {
      for (const client of manifest.socket ? world.clients : []) {
        if (client.window === window || (recipients && !recipients.includes(client.user))) continue;
        client.heard.push(sent);
        client.window.Hooks.callAll(`socket ${channel}`, JSON.parse(sent), me);
      }
    });
  },
};

const allActors = () => Collection.from(Object.values(world.actors), Actor.of);
const game = {
  user: users.get(me),
  users,
  settings,
  socket,
  system,
  version: world.version,
  keybindings: { register: (namespace, key, binding) => keybindings.set(`${namespace}.${key}`, binding) },
  world: { id: "standin", title: "The Sunken Parish" },
  modules: new Map([[manifest.id, manifest]]),
  i18n: { lang: language, localize: (key) => catalogue[key] ?? system.translations?.[key] ?? key },
  time: {
    get worldTime() {
      return world.time;
    },
    get calendar() {
      return calendar();
    },
    get components() {
      return timeComponents();
    },
    advance: (delta, options = {}) =>
      world.operate(() => {
        world.time += delta;
        world.broadcast("updateWorldTime", () => [world.time, delta, options, me]);
      }),
  },
  get actors() {
    return allActors().filter((actor) => !actor.isToken);
  },
  get scenes() {
    return scenes();
  },
  get messages() {
    return Collection.from(world.messages, (stored) => ({ ...stored, delete: () => ChatMessage.remove(stored.id) }));
  },
  get combats() {
    return Collection.from([...combats(), ...madeOf(Combat)]);
  },
};

function fromUuidSync(uuid) {
  const source = world.actors[uuid];
  return source && !source.token?.actorLink ? Actor.of(source) : null;
}
const utils = { fromUuidSync, getProperty, getRoute, randomID: () => world.newId() };
const foundry = { utils, abstract: { Document }, applications: { api: { ApplicationV2, DialogV2 }, apps } };

/** With null, the combat ends. Foundry may add some seconds of world time to each round. */
async function setRound(round, seconds = 0) {
  if (seconds) game.time.advance(seconds);
  await world.operate(() => {
    world.combats = round === null ? {} : { fight: round };
    world.broadcast(round === null ? "deleteCombat" : "updateCombat", () => []);
  });
}

/** Give the go to the combatant at this place, in this round. */
function setTurn(round, turn) {
  world.turn = turn;
  return setRound(round);
}

/** Pairs of an actor's uuid and its initiative, in their order of play. */
const setCombatants = (combatants) =>
  world.operate(() => {
    world.combatants = combatants;
    world.broadcast("updateCombatant", () => []);
  });

const heard = [];
Object.assign(window, { Hooks, game, foundry, Actor, ChatMessage, Combat, Scene, menus, keybindings, CONST: {}, CONFIG: { time: world.calendar }, world, markDefeated });
Object.assign(window, { actor: fromUuidSync, openSheet, selectTokens, setRound, setTurn, setCombatants, hurry, waits, heard, local });
startInterface();
await system.start?.();
if (!world.unchecked) world.settings["convalesce.checked"] = `Foundry ${game.version}, ${system.id} ${system.version}`;
for (const script of manifest.esmodules) await import(`${world.assets ?? ""}/module/${script}`);
const classes = { Actor, Item, ActiveEffect };
world.clients.push({ window, user: me, classes, heard, isBusy, hurry, dropSockets, shutDown: dropSockets });
for (const stage of ["init", "setup"]) Hooks.callAll(stage);
ui.players.render();
Hooks.callAll("ready");
booted();
