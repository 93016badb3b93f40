// Imitations of what each game system does by itself, above all its unmarked follow-up writes.
// They pass the same scenarios as the real code, which real/ loads when the test has checkouts.

import { nextFace } from "./faces.js";

const { world } = parent;
const HP = "system.attribs.hp.value";

function registerSwitches(defaults) {
  for (const [key, value] of Object.entries(defaults)) {
    game.settings.register(game.system.id, key, { scope: "world", type: Boolean, default: value });
  }
}

const setting = (key) => game.settings.get(game.system.id, key);
const roll = (faces) => ({ formula: `1d${faces}`, total: nextFace(faces), dice: [{ faces }] });

function say(actor, content, more = {}) {
  return ChatMessage.create({ content, speaker: { actor: actor.id, token: actor.token?.id }, ...more });
}

const card = (as, load = {}) => ({ CoC7: { load: { as, ...load } } });
const percentile = () => {
  const [tens, units] = [nextFace(10) % 10, nextFace(10) % 10];
  return { formula: "1dt+1d10", total: 10 * tens + units || 100, dice: [{ faces: 10 }, { faces: 10 }] };
};

const CoC7 = {
  statuses: ["criticalWounds", "dying", "tempoInsane", "indefInsane"],

  prepare(system) {
    const { hp } = system.attribs;
    const { con, siz } = system.characteristics;
    system.config = { naturalHealing: setting("pulpRuleFasterRecovery") ? 2 : 1 };
    if (con.value === null) return;
    const full = hp.value === hp.max;
    hp.max = Math.floor((con.value + siz.value) / (setting("pulpRuleDoubleMaxHealth") ? 5 : 10));
    hp.value = full ? hp.max : Math.min(hp.value, hp.max);
  },

  /** Each flag follows its twin effect, in a second write that nobody awaits. */
  start() {
    registerSwitches({ pulpRuleDoubleMaxHealth: false, pulpRuleFasterRecovery: false, pulpRuleIgnoreMajorWounds: false });
    const follow = (held) => (effect, _, userId) => {
      const [flag] = effect.statuses;
      if (userId === game.user.id && [...this.statuses, "dead", "unconscious", "prone"].includes(flag)) {
        this.flagFollows(effect.parent, flag, held);
      }
    };
    Hooks.on("createActiveEffect", follow(true));
    Hooks.on("deleteActiveEffect", follow(false));
  },

  async flagFollows(actor, flag, held) {
    await actor.update({ [`system.conditions.${flag}.value`]: held });
    if (held && flag === "criticalWounds") {
      await this.setCondition(actor, "prone", true);
      const { unconscious, dead } = actor.system.conditions;
      if (!unconscious.value && !dead.value) await this.postConCard(actor);
    }
    for (const other of held && flag === "dead" ? ["criticalWounds", "dying", "unconscious"] : []) {
      await this.setCondition(actor, other, false);
    }
  },

  /** By the effect, or where that is already as wanted, by the flag. */
  setCondition(actor, flag, held) {
    const shown = actor.effects.some((effect) => effect.statuses.has(flag));
    if (shown === held) return actor.update({ [`system.conditions.${flag}.value`]: held });
    return actor.toggleStatusEffect(flag, { active: held });
  },

  postConCard: (actor) => say(actor, "CON check", { flags: card("CoC7ConCheck") }),

  async rollConCard(actor) {
    if (percentile().total > actor.system.characteristics.con.value) await this.setCondition(actor, "unconscious", true);
  },

  async dealDamage(actor, dealt) {
    const { value, max } = actor.system.attribs.hp;
    const amount = dealt - Number(actor.system.attribs.armor?.value ?? 0);
    if (amount <= 0) return;
    const set = (flag) => CoC7.setCondition(actor, flag, true);
    await actor.update({ [HP]: Math.max(0, value - amount) });
    if (amount >= max) return set("dead");
    const heavy = amount >= Math.ceil(max / 2);
    if (setting("pulpRuleIgnoreMajorWounds")) {
      if (amount >= value) return set(heavy ? "dying" : "unconscious");
      return heavy && CoC7.postConCard(actor);
    }
    if (heavy) await set("criticalWounds");
    if (amount < value) return;
    await set("unconscious");
    if (heavy || actor.system.conditions.criticalWounds.value) await set("dying");
  },

  heal(actor, amount) {
    const { value, max } = actor.system.attribs.hp;
    return actor.update({ [HP]: Math.min(max, value + amount) });
  },

  async setSanity(actor, points) {
    const { value, dailyLoss = 0, dailyLimit } = actor.system.attribs.san;
    const lost = Math.max(0, value - points);
    if (lost >= 5) await this.setCondition(actor, "tempoInsane", true);
    if (lost && dailyLoss + lost >= dailyLimit) await this.setCondition(actor, "indefInsane", true);
    actor.update({ system: { attribs: { san: { value: points, dailyLoss: dailyLoss + lost } } } });
  },

  restTool(actor) {
    const { config, conditions } = actor.system;
    const wounded = conditions.criticalWounds.value && !setting("pulpRuleIgnoreMajorWounds");
    if (!wounded) this.heal(actor, config.naturalHealing);
    return ChatMessage.create({ content: '<div class="coc7-rest-block">Rested</div>' });
  },

  rollDamage: (actor) => say(actor, "Damage", { flags: card("CoC7ChatDamage"), rolls: [roll(10)] }),

  /** One card holds the shot's d100 and its damage. */
  attack(actor) {
    const rolls = [percentile(), roll(10)];
    const damage = [{ parts: [{ total: rolls[1].total }] }];
    return say(actor, "A shot", { flags: card("CoC7ChatCombatRanged", { damage }), rolls });
  },
};

const HEALTH = "system.health.value";
const moshCard = (text) => `<div class="mosh"><div class="rollcontainer">${text}</div></div>`;
const inlineRoll = () => `<a class="inline-roll inline-result"><i></i>${nextFace(10)}</a>`;

const mosh = {
  translations: { "Mosh.HealthZeroMessage": "The bar is empty." },

  start: () => registerSwitches({ firstEdition: true }),

  /** At 0 the bar refills, once, unless this is the last wound. The count of wounds does not move. */
  async hurt(actor, amount, { chat = true } = {}) {
    const { health, hits } = actor.system;
    const emptied = setting("firstEdition") && amount >= health.value && hits.value < hits.max;
    const refills = emptied && hits.value + 1 < hits.max;
    actor.update({ [HEALTH]: refills ? health.max + health.value - amount : Math.max(0, health.value - amount) });
    if (chat) await say(actor, moshCard(emptied ? "The bar is empty." : "Ouch."));
  },

  heal(actor, amount) {
    const { value, max } = actor.system.health;
    return actor.update({ [HEALTH]: Math.min(max, value + amount) });
  },

  rollWoundTable(actor) {
    const { value, max } = actor.system.hits;
    actor.update({ "system.hits.value": Math.min(max, value + 1) });
    return say(actor, moshCard("A wound."), { rolls: [roll(10)] });
  },

  async addCondition(actor, name, added) {
    const named = () => actor.items.find((item) => item.name === name);
    const severity = (named()?.system.severity ?? 0) + added;
    const system = { description: `What ${name} does.`, severity: 1 };
    if (!named()) await actor.createEmbeddedDocuments("Item", [{ name, type: "condition", system }]);
    named().update({ "system.severity": severity });
  },

  bleed(actor) {
    return this.hurt(actor, actor.items.find(({ name }) => name === "Bleeding").system.severity);
  },

  restSave(actor) {
    const { stats, other } = actor.system;
    const worst = Math.min(...["sanity", "fear", "body"].map((save) => (stats[save]?.value ?? 10) + (stats[save]?.mod ?? 0)));
    const save = roll(100);
    const { value, min, max } = other.stress;
    const stress = save.total < worst ? value - (save.total % 10) : value + 1;
    actor.update({ "system.other.stress.value": Math.max(min, Math.min(max, stress)) });
    return say(actor, moshCard("A rest."), { rolls: [save] });
  },

  rollDamage: (actor) => say(actor, moshCard(inlineRoll())),

  attack(actor) {
    const rolls = [roll(100)];
    return say(actor, moshCard(inlineRoll()), { rolls });
  },
};

const mothershiprpg = {
  translations: { "Mothership.HealthZeroMessage2": "The bar is refilled." },

  /** Each bar that runs out is a wound, in the same write. Only with none left does it stay empty. */
  async hurt(actor, amount) {
    const { health, hits } = actor.system;
    let [left, wounds] = [health.value - amount, hits.value];
    for (; left <= 0 && wounds < hits.max; wounds++) left += health.max;
    await actor.update({ [HEALTH]: Math.max(0, left), "system.hits.value": wounds });
    await say(actor, moshCard(left > 0 && wounds > hits.value ? "The bar is refilled." : "Ouch."));
  },

  heal: mosh.heal,
  rollWoundTable: mosh.rollWoundTable,
};

const BOXES = { "": [null, "bashing"], "/": ["bashing", "lethal"], x: ["lethal", "aggravated"], "*": ["aggravated", null] };
const LEVELS = ["bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated"];

/** One roll a die. The successes are only in the card's text. */
async function rollPool(actor, title, dice) {
  const rolls = Array.from({ length: dice }, () => roll(10));
  const successes = rolls.filter(({ total }) => total >= 6).length;
  const result = `<div class="tray-roll-area"><div class="tray-success-area"><div>Successes: ${successes}</div></div></div>`;
  say(actor, `<div class="wod20-roll"><div class="tray-title-area">${title}</div>${result}</div>`, { rolls });
  return successes;
}

const worldofdarkness = {
  translations: { "wod.dice.rollingsoak": "Rolling soak", "wod.dialog.weapon.damage": "Damage" },

  /** On the older layout, every owning tab works the actor out again and rewrites all of it. */
  start() {
    const rewrite = (actor) => {
      if (actor.type === "PC" || !actor.isOwner) return;
      const { system } = actor;
      const { bashing, lethal, aggravated } = system.health.damage;
      let marked = bashing + lethal + aggravated;
      const level = marked && LEVELS.find((name) => (marked -= system.health[name].total) <= 0);
      system.health.damage.woundlevel = level ? `wod.health.${level}` : "";
      system.settings.isupdated = true;
      actor.update({ system });
    };
    Hooks.on("updateActor", (actor) => actor.system.settings.isupdated || rewrite(actor));
    Hooks.on("updateItem", (item) => rewrite(item.parent));
  },

  mark(actor, damage) {
    return actor.update({ system: { health: { damage }, settings: { isupdated: false } } });
  },

  /** A click moves a box on: empty, bashing, lethal, aggravated, and empty again. */
  clickBox(actor, state) {
    const { damage } = actor.system.health;
    const [from, to] = BOXES[state];
    if (from) damage[from]--;
    if (to) damage[to]++;
    return this.mark(actor, damage);
  },

  async soak(actor, kind, incoming) {
    const { health } = actor.system;
    const { damage } = health;
    const boxes = LEVELS.reduce((sum, level) => sum + health[level].total, 0);
    const worsen = (from, to) => damage[from] > 0 && (damage[from]--, ++damage[to]);
    for (let left = incoming - (await rollPool(actor, "Rolling soak", kind === "aggravated" ? 0 : 3)); left > 0; left--) {
      if (damage.bashing + damage.lethal + damage.aggravated < boxes) damage[kind]++;
      else if (kind === "bashing") worsen("bashing", "lethal");
      else if (kind === "aggravated") worsen("lethal", kind) || worsen("bashing", kind);
    }
    await this.mark(actor, damage);
  },

  rollDamage: (actor, dice) => rollPool(actor, "Axe (Damage)", dice),
};

world.checkouts ??= frameElement.joining.checkouts;
const real = {
  start: () =>
    import("./real/load.js")
      .then(({ loadSystem }) => loadSystem(world.checkouts))
      // Or the test would wait for this tab for ever.
      .catch((error) => frameElement.joining.booted(Promise.reject(error))),
};

export const SYSTEMS = world.checkouts ? { [world.system]: real } : { CoC7, mosh, mothershiprpg, worldofdarkness };
