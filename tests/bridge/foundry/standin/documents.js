// The stand-in's documents. Hooks fire on every tab, with a diff and the writer's options.

const { world } = parent;

export const getProperty = (object, path) => path.split(".").reduce((at, key) => at?.[key], object);

function setProperty(object, path, value) {
  const keys = path.split(".");
  keys.slice(0, -1).reduce((at, key) => (at[key] ??= {}), object)[keys.at(-1)] = value;
}

function flatten(values, prefix = "") {
  return Object.entries(values).flatMap(([key, value]) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? flatten(value, `${prefix}${key}.`)
      : [[prefix + key, value]],
  );
}

export class Collection extends Array {
  get contents() {
    return [...this];
  }

  get(id) {
    return this.find((each) => each.id === id);
  }
}

export class Document {
  constructor(source, parent) {
    this.source = source;
    this.parent = parent;
  }

  get id() {
    return this.source._id;
  }

  get name() {
    return this.source.name;
  }

  get type() {
    return this.source.type;
  }

  get flags() {
    return this.source.flags ?? {};
  }

  get system() {
    return structuredClone(this.source.system ?? {});
  }

  toObject() {
    return structuredClone(this.source);
  }

  async update(values, options = {}) {
    const wanted = flatten(values).filter(([path, value]) => getProperty(this.source, path) !== value);
    if (!wanted.length || Hooks.call(`preUpdate${this.kind}`, this, values) === false) return;
    await world.operate(() => {
      const changed = {};
      for (const [path, value] of wanted) {
        setProperty(this.source, path, value);
        setProperty(changed, path, value);
      }
      this.passOn?.(wanted);
      this.announce("update", changed, options);
    });
  }

  announce(action, ...rest) {
    world.broadcast(action + this.kind, (client) => [this.on(client), ...rest, game.user.id]);
  }
}

class Embedded extends Document {
  get uuid() {
    return `${this.parent.uuid}.${this.kind}.${this.id}`;
  }

  on(client) {
    return new client.classes[this.kind](this.source, this.parent.on(client));
  }
}

export class Item extends Embedded {
  kind = "Item";
}

export class ActiveEffect extends Embedded {
  kind = "ActiveEffect";
  disabled = false;

  get statuses() {
    return new Set(this.source.statuses);
  }
}

const LISTS = { Item: "items", ActiveEffect: "effects" };
const instances = new WeakMap();

export class Actor extends Document {
  kind = "Actor";

  static of(source) {
    if (!instances.has(source)) instances.set(source, new Actor(source, null));
    return instances.get(source);
  }

  /** A test gives the whole of an actor. A module gives a part, and `world.blank` has the rest. */
  static completed(data) {
    if (data.uuid) return data;
    const _id = world.newId();
    const source = { items: [], effects: [], ...structuredClone(world.blank), owners: [], _id, uuid: `Actor.${_id}` };
    for (const [path, value] of flatten(data)) setProperty(source, path, value);
    return source;
  }

  static create(data) {
    const source = Actor.completed(data);
    return world.operate(() => {
      for (const item of source.items) item._id ??= world.newId();
      world.actors[source.uuid] = source;
      Actor.of(source).#announceExistence("create");
      return Actor.of(source);
    });
  }

  delete() {
    return world.operate(() => {
      delete world.actors[this.uuid];
      this.#announceExistence("delete");
    });
  }

  /** An unlinked token's actor has no hook of its own for this. */
  #announceExistence(action) {
    if (this.token) world.broadcast(`${action}Token`, () => [this.token, {}]);
    else this.announce(action, {});
  }

  on(client) {
    return client.classes.Actor.of(this.source);
  }

  get uuid() {
    return this.source.uuid;
  }

  get token() {
    return this.source.token ? new Token(this.source) : null;
  }

  /** An unlinked token shows its base actor's values, but for those written to it. No hook says so. */
  passOn(values) {
    if (this.source.token) this.source.own = [...(this.source.own ?? []), ...values.map(([path]) => path)];
    for (const copy of Object.values(world.actors).filter(({ uuid }) => uuid.endsWith(`.${this.uuid}`))) {
      for (const [path, value] of values) if (!copy.own?.includes(path)) setProperty(copy, path, value);
    }
  }

  get isToken() {
    return Boolean(this.token);
  }

  get system() {
    const system = super.system;
    game.system.prepare?.(system);
    return system;
  }

  get items() {
    return Collection.from(this.source.items, (item) => new Item(item, this));
  }

  get effects() {
    return Collection.from(this.source.effects, (effect) => new ActiveEffect(effect, this));
  }

  get hasPlayerOwner() {
    return this.source.owners.length > 0;
  }

  get isOwner() {
    return this.testUserPermission(game.user);
  }

  testUserPermission(user) {
    return user.isGM || this.source.owners.includes(user.id);
  }

  getFlag(scope, key) {
    return this.source.flags?.[scope]?.[key];
  }

  createEmbeddedDocuments(kind, sources, options = {}) {
    return world.operate(() => {
      for (const data of sources) {
        const source = { ...data, _id: world.newId() };
        this.source[LISTS[kind]].push(source);
        this[LISTS[kind]].get(source._id).announce("create", options);
      }
    });
  }

  deleteEmbeddedDocuments(kind, ids, options = {}) {
    return world.operate(() => {
      for (const document of this[LISTS[kind]].filter(({ id }) => ids.includes(id))) {
        this.source[LISTS[kind]] = this.source[LISTS[kind]].filter(({ _id }) => _id !== document.id);
        document.announce("delete", options);
      }
    });
  }

  /** Like Foundry's, it takes no options for the hooks, and knows only registered statuses. */
  async toggleStatusEffect(id, { active }) {
    if (!["dead", "unconscious", "prone", ...(game.system.statuses ?? [])].includes(id)) {
      throw new Error(`Invalid status ID "${id}"`);
    }
    const present = this.effects.filter((effect) => effect.statuses.has(id)).map(({ id }) => id);
    if (active && !present.length) {
      await this.createEmbeddedDocuments("ActiveEffect", [{ name: id, statuses: [id] }]);
    } else if (!active && present.length) {
      await this.deleteEmbeddedDocuments("ActiveEffect", present);
    }
  }
}

/** A token that was placed unlinked. Its `source` is that of its own actor. */
export class Token {
  constructor(source) {
    this.source = source;
    const { uuid, name, actorLink = false } = source.token;
    const [, sceneId, , id] = uuid.split(".");
    Object.assign(this, { uuid, name, actorLink, sceneId, id });
  }

  get baseActor() {
    const base = world.actors[`Actor.${this.source._id}`];
    return base ? Actor.of(base) : null;
  }

  /** Foundry builds it on demand, at a cost. */
  get actor() {
    world.built.add(this.uuid);
    return this.actorLink ? this.baseActor : Actor.of(this.source);
  }

  get _source() {
    const delta = {};
    for (const path of this.source.own ?? []) setProperty(delta, path, getProperty(this.source, path));
    return { delta };
  }

  update(changed) {
    return world.operate(() => {
      Object.assign(this.source.token, changed);
      world.broadcast("updateToken", (client) => [client.classes.Actor.of(this.source).token, changed, {}]);
    });
  }
}
