// A stand-in for Foundry's server, written from its published types and its systems' behaviour.
// It is not Foundry. Each iframe is one browser tab, with its own copy of the module.

const pause = () => new Promise((resolve) => setTimeout(resolve));

class World {
  /** Actors by uuid. An unlinked token's has a `token`. */
  actors = {};
  combats = {};
  combatants = [];
  combatScene = "s";
  /** The uuids of the combatants that are marked so. */
  defeated = [];
  scenes = { s: "The Docks", crypt: "The Crypt" };
  activeScene = "s";
  /** By user, where it is not the active one. */
  viewedScenes = {};
  /** The uuids of the tokens whose actor has been asked for. */
  built = new Set();
  /** What a calendar module sets. `epoch` is the seconds from the start of `yearZero` to time 0. */
  calendar = { roundTime: 0, hoursPerDay: 24, yearZero: 0, epoch: 0, months: [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31] };
  /** The scenes and combats that were made through the API. */
  made = [];
  version = "14.360";
  turn = 0;
  messages = [];
  settings = { "convalesce.settle": 40 };
  browsers = {};
  folders = new Set();
  time = 0;
  users = { gm: true, gm2: true, alice: false, bob: false };
  clients = [];
  /** Operations that have not finished. */
  busy = 0;
  /** While true, no socket reaches Convalesce. */
  severed = false;
  #operations = Promise.resolve();
  #lastId = 0;

  newId() {
    return `id${++this.#lastId}`;
  }

  async join(name, user, options = {}) {
    const frame = Object.assign(document.createElement("iframe"), { name, src: "client.html" });
    await new Promise((booted) => {
      frame.joining = { user, booted, ...options };
      document.body.append(frame);
    });
    this.broadcast("userConnected", () => []);
  }

  leave(name) {
    const client = this.clients.find((each) => each.window.name === name);
    this.clients = this.clients.filter((each) => each !== client);
    client.shutDown();
    client.window.frameElement.remove();
    this.broadcast("userConnected", () => []);
  }

  /** Operations are carried out one at a time, a moment after they are asked for. */
  operate(work) {
    this.busy++;
    const done = this.#operations.then(pause).then(work);
    this.#operations = done.catch(() => null).finally(() => this.busy--);
    return done;
  }

  broadcast(hook, argumentsFor) {
    for (const client of this.clients) client.window.Hooks.callAll(hook, ...argumentsFor(client));
  }

  sever(severed) {
    this.severed = severed;
    for (const client of this.clients) severed ? client.dropSockets() : client.hurry();
  }

  /** Resolve once nothing is under way, and every connected tab has heard of this revision. */
  async quiet(revision) {
    for (let calm = 0; calm < 3; ) {
      await pause();
      const working = this.clients.some((client) => client.isBusy(revision));
      calm = this.busy || working || this.#changingHands() ? 0 : calm + 1;
    }
  }

  /** The writing tab has left, and Convalesce has yet to tell those that stand by. */
  #changingHands() {
    const anyTab = (state) =>
      this.clients.some(({ window }) => window.document.querySelector(`[data-state=${state}]`));
    return anyTab("standby") && !anyTab("writing");
  }
}

window.world = new World();
