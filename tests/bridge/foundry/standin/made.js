// The scenes and combats that a module makes. The tests' own are in places.js.

import { Actor, Collection } from "./documents.js";

const { world } = parent;

export const madeOf = (Kind) => world.made.filter(({ kind }) => kind === Kind.name).map((source) => new Kind(source));

class Made {
  constructor(source) {
    this.source = source;
    Object.assign(this, { id: source.id, name: source.name, flags: source.flags, active: source.active });
  }

  static create(data) {
    return world.operate(() => {
      const source = { active: true, round: 0, parts: [], ...data, id: world.newId(), kind: this.name };
      world.made.push(source);
      world.broadcast(`create${this.name}`, () => [{ ...source, uuid: `${this.name}.${source.id}` }, {}]);
      return new this(source);
    });
  }

  delete() {
    return world.operate(() => {
      world.made = world.made.filter((each) => each !== this.source);
      for (const uuid of this.source.parts) delete world.actors[uuid];
    });
  }
}

export class Scene extends Made {
  tokens = new Collection();

  createEmbeddedDocuments(_, [{ name, actorId }]) {
    return world.operate(() => {
      const token = { name, uuid: `Scene.${this.id}.Token.${world.newId()}` };
      const uuid = `${token.uuid}.Actor.${actorId}`;
      world.actors[uuid] = { ...JSON.parse(JSON.stringify(world.actors[`Actor.${actorId}`])), uuid, token };
      this.source.parts.push(uuid);
      return [Object.assign(Actor.of(world.actors[uuid]).token, { parent: this, actorId })];
    });
  }
}

export class Combat extends Made {
  get round() {
    return this.source.round;
  }

  get started() {
    return this.round > 0;
  }

  get turns() {
    return (this.source.combatants ?? []).map(({ sceneId, tokenId, actorId, initiative }) => ({
      initiative,
      actor: actor(`Scene.${sceneId}.Token.${tokenId}.Actor.${actorId}`),
    }));
  }

  get combatant() {
    return this.turns[this.source.turn];
  }

  createEmbeddedDocuments(_, combatants) {
    return world.operate(() => void (this.source.combatants = combatants));
  }

  update(changed) {
    return world.operate(() => {
      Object.assign(this.source, changed);
      world.broadcast("updateCombat", () => [this, changed, {}]);
    });
  }
}
