// Stand-ins for what each game system does by itself, above all its unmarked follow-up writes.

const HP = "system.attribs.hp.value";

const CoC7 = {
  statuses: ["criticalWounds", "dying", "tempoInsane", "indefInsane"],

  prepare({ attribs: { hp }, characteristics: { con, siz } }) {
    if (con.value === null) return;
    const full = hp.value === hp.max;
    hp.max = Math.floor((con.value + siz.value) / 10);
    hp.value = full ? hp.max : Math.min(hp.value, hp.max);
  },

  /** Each flag follows its twin effect, in a second write that nobody awaits. */
  start() {
    const follow = (held) => (effect, _, userId) => {
      const [flag] = effect.statuses;
      if (userId === game.user.id && flag in effect.parent.system.conditions) {
        this.flagFollows(effect.parent, flag, held);
      }
    };
    Hooks.on("createActiveEffect", follow(true));
    Hooks.on("deleteActiveEffect", follow(false));
  },

  async flagFollows(actor, flag, held) {
    await actor.update({ [`system.conditions.${flag}.value`]: held });
    if (held && flag === "criticalWounds") {
      await actor.toggleStatusEffect("prone", { active: true });
      const { unconscious, dead } = actor.system.conditions;
      if (!unconscious.value && !dead.value) await ChatMessage.create({ content: "CON check" });
    }
    for (const other of held && flag === "dead" ? ["criticalWounds", "dying", "unconscious"] : []) {
      await actor.toggleStatusEffect(other, { active: false });
      await actor.update({ [`system.conditions.${other}.value`]: false });
    }
  },

  async dealDamage(actor, amount) {
    const { value, max } = actor.system.attribs.hp;
    const set = (flag) => actor.toggleStatusEffect(flag, { active: true });
    await actor.update({ [HP]: Math.max(0, value - amount) });
    if (amount >= max) return set("dead");
    const heavy = amount >= Math.ceil(max / 2);
    if (heavy) await set("criticalWounds");
    if (amount < value) return;
    await set("unconscious");
    if (heavy || actor.system.conditions.criticalWounds.value) await set("dying");
  },

  restTool(actor) {
    actor.update({ [HP]: actor.system.attribs.hp.value + 1 });
    return ChatMessage.create({ content: '<div class="coc7-rest-block">Rested</div>' });
  },
};

const mosh = {
  translations: { "Mosh.HealthZeroMessage": "The bar is empty." },

  /** At 0 the bar refills, unless this is the last wound. The count of wounds does not move. */
  async hurt(actor, amount, { chat = true } = {}) {
    const { health, hits } = actor.system;
    const emptied = amount >= health.value;
    const refills = emptied && hits.value + 1 < hits.max;
    const left = refills ? health.max + health.value - amount : Math.max(0, health.value - amount);
    actor.update({ "system.health.value": left });
    const content = emptied ? "The bar is empty." : "Ouch.";
    if (chat) await ChatMessage.create({ content, speaker: { actor: actor.id, token: actor.token?.id } });
  },

  rollWoundTable(actor) {
    return actor.update({ "system.hits.value": actor.system.hits.value + 1 });
  },
};

const worldofdarkness = {
  /** On the older layout, every owning tab works the actor out again and rewrites all of it. */
  start() {
    const rewrite = (actor) => {
      if (actor.type === "PC" || !actor.isOwner) return;
      const { system } = actor;
      const { bashing, lethal, aggravated } = system.health.damage;
      system.health.damage.woundlevel = `level ${bashing + lethal + aggravated}`;
      system.settings.isupdated = true;
      actor.update({ system });
    };
    Hooks.on("updateActor", (actor) => actor.system.settings.isupdated || rewrite(actor));
    Hooks.on("updateItem", (item) => rewrite(item.parent));
  },

  mark(actor, damage) {
    return actor.update({ system: { health: { damage }, settings: { isupdated: false } } });
  },
};

export const SYSTEMS = { CoC7, mosh, worldofdarkness };
