// The stand-in's documents, with the life cycle on which a real system's classes rely.

import * as standIn from "../documents.js";
import { TypeDataModel, withDefaults } from "./models.js";
import { deepClone, diffObject, duplicate, expandObject, mergeObject } from "./utils.js";

const { world } = parent;
const [NONE, OWNER] = [0, 3];

export class Collection extends standIn.Collection {
  invalidDocumentIds = new Set();

  get size() {
    return this.length;
  }

  getName(name) {
    return this.find((each) => each.name === name);
  }
}

/** As Foundry stores it, whether it is given as data or as a document of a compendium. */
function completed(kind, data) {
  const source = expandObject(duplicate(data));
  return kind === "ActiveEffect" ? source : { flags: {}, ...source, system: withDefaults(kind, source) };
}

const prepared = (Base) =>
  class extends Base {
    #system;

    get _id() {
      return this.id;
    }

    get documentName() {
      return this.kind;
    }

    get img() {
      return this.source.img ?? "";
    }

    get permission() {
      return (this.parent ?? this).isOwner ? OWNER : NONE;
    }

    get system() {
      if (this.#system) return this.#system;
      const Model = CONFIG[this.kind].dataModels[this.type];
      const stored = deepClone(this.source.system ?? {});
      return (this.#system = Model ? new Model(stored, { parent: this }) : stored);
    }

    toJSON() {
      return this.toObject();
    }

    reset() {
      this.#system = undefined;
      this.prepareData();
    }

    prepareData() {
      const model = this.system instanceof TypeDataModel ? this.system : null;
      model?.prepareBaseData();
      this.prepareBaseData();
      this.prepareEmbeddedDocuments();
      model?.prepareDerivedData();
      this.prepareDerivedData();
    }

    prepareBaseData() {}
    prepareEmbeddedDocuments() {}
    prepareDerivedData() {}
    async _preCreate() {}
    async _preUpdate() {}
    _onUpdate() {}
    _onUpdateDescendantDocuments() {}

    updateSource(changes) {
      mergeObject(this.source, duplicate(changes));
      this.reset();
    }

    /** Systems hand back a whole copy of the document. Only what differs is written. */
    async update(data, options = {}) {
      const { items, effects, ...own } = expandObject(duplicate(data));
      await this._preUpdate(own, options, game.user);
      return super.update(diffObject(this.source, own), options);
    }

    /** Each tab prepares the actor again, and runs the system's own handlers before the hooks. */
    announce(action, ...rest) {
      for (const client of world.clients) {
        const document = this.on(client);
        const actor = document.parent ?? document;
        actor.reset();
        if (action !== "update") continue;
        const [changed, options] = rest;
        document._onUpdate(changed, options, game.user.id);
        const list = this.kind === "Item" ? "items" : "effects";
        if (actor === document) continue;
        actor._onUpdateDescendantDocuments(actor, list, [document], [changed], options, game.user.id);
      }
      super.announce(action, ...rest);
    }
  };

const embedded = (Base) =>
  class extends prepared(Base) {
    get actor() {
      return this.parent;
    }

    get isEmbedded() {
      return true;
    }

    on(client) {
      return new client.window.CONFIG[this.kind].documentClass(this.source, this.parent.on(client));
    }
  };

export class Item extends embedded(standIn.Item) {
  effects = new Collection();
}

export class ActiveEffect extends embedded(standIn.ActiveEffect) {}

const instances = new WeakMap();

export class Actor extends prepared(standIn.Actor) {
  overrides = {};
  #items = new Collection();

  static of(source) {
    if (!instances.has(source)) {
      instances.set(source, new CONFIG.Actor.documentClass(source, null));
      instances.get(source).reset();
    }
    return instances.get(source);
  }

  static async create(given) {
    const data = standIn.Actor.completed(given);
    const source = completed("Actor", data);
    source.items = data.items.map((item) => ({ _id: world.newId(), ...completed("Item", item) }));
    const actor = Actor.of(source);
    await actor._preCreate(data, {}, game.user);
    Hooks.call("preCreateActor", actor, data, {}, game.user.id);
    return super.create(source);
  }

  static updateDocuments(changes) {
    return Promise.all(changes.map(({ _id, ...values }) => game.actors.get(_id).update(values)));
  }

  reset() {
    this.#items = Collection.from(this.source.items, (item) => new CONFIG.Item.documentClass(item, this));
    super.reset();
  }

  prepareEmbeddedDocuments() {
    for (const item of this.#items) item.prepareData();
  }

  get items() {
    // The stand-in looks a new item up before it announces it.
    if (this.#items.length !== this.source.items.length) this.reset();
    return this.#items;
  }

  get effects() {
    return Collection.from(this.source.effects, (effect) => new CONFIG.ActiveEffect.documentClass(effect, this));
  }

  get itemTypes() {
    return new Proxy({}, { get: (_, type) => this.items.filter((item) => item.type === type) });
  }

  getDependentTokens() {
    return [];
  }

  getActiveTokens() {
    return [];
  }

  createEmbeddedDocuments(kind, sources, options) {
    return super.createEmbeddedDocuments(kind, sources.map((data) => completed(kind, data)), options);
  }

  updateEmbeddedDocuments(kind, changes, options) {
    const documents = kind === "Item" ? this.items : this.effects;
    return Promise.all(changes.map((values) => documents.get(values._id).update(values, options)));
  }
}

standIn.Actor.of = Actor.of;
