// For each real system: where its checkout keeps things, and how a test takes each of its routes.
// The imitations in ../systems.js answer to the same names.

const click = (dataset) => ({ preventDefault() {}, currentTarget: { dataset } });
const latest = (card) => game.messages.findLast(({ flags }) => flags?.CoC7?.load?.as === card);
const weaponOf = (actor) => actor.items.find(({ type }) => type === "weapon");

async function cthulhu(source) {
  const app = async (name) => (await source(`coc7/apps/${name}.js`)).default;
  const [Utilities, ConCheck, Damage, Ranged] = await Promise.all(
    ["utilities", "con-check", "chat-damage", "chat-combat-ranged"].map(app),
  );
  /** A card's handler does not wait for the message that it edits. */
  const press = async (Card, action) => {
    const edited = new Promise((resolve) => {
      const hook = Hooks.on("updateChatMessage", () => resolve(Hooks.off("updateChatMessage", hook)));
    });
    await Card._onClickEvent(click({ action }), latest(Card.name));
    await edited;
  };
  return {
    dealDamage: (actor, amount) => actor.dealDamage(amount),
    heal: (actor, amount) => actor.setHp(actor.system.attribs.hp.value + amount),
    setSanity: (actor, points) => actor.setSan(points),
    setCondition: (actor, flag, held) => (held ? actor.conditionsSet([flag]) : actor.conditionsUnset([flag])),
    restTool: (actor) => Utilities.startRest([actor.id]),
    rollConCard: () => press(ConCheck, "rollConCheck"),
    async rollDamage(actor) {
      await Damage.createFromWeapon({ attackerUuid: actor.uuid, weaponUuid: weaponOf(actor).uuid, damageRange: "normal" });
      await press(Damage, "rollDamage");
    },
    async attack(actor) {
      await Ranged.createMessage({ attackerUuid: actor.uuid, itemUuid: weaponOf(actor).uuid, targetUuids: [] });
      await press(Ranged, "range-initiator-roll");
      await press(Ranged, "roll-range-damage");
    },
  };
}

async function mothership() {
  const HEALTH = "system.health.value";
  return {
    hurt: (actor, amount, { chat = true } = {}) => actor.modifyActor(HEALTH, -amount, null, chat),
    heal: (actor, amount) => actor.modifyActor(HEALTH, amount, null, true),
    rollWoundTable: (actor) =>
      actor.rollTable(game.settings.get("mosh", "table1eWoundGunshot"), "1d10", "low", true, false, null, null),
    addCondition(actor, name, severity) {
      const { _id } = game.packs.get("mosh.conditions_1e").index.find((each) => each.name === name);
      return actor.modifyItem(_id, severity);
    },
    bleed: (actor) => actor.takeBleedingDamage(),
    restSave: (actor) => actor.rollCheck("1d100", "low", "restSave", "none", 0, null),
    rollDamage: (actor) => actor.rollCheck(null, "low", "damage", null, null, weaponOf(actor)),
    attack: (actor) => actor.rollCheck("1d100", "low", "combat", "none", 0, weaponOf(actor)),
  };
}

async function darkness(source) {
  const { DialogSoakRoll, Soak } = await source("module/dialogs/dialog-soak.js");
  const { DialogWeaponV2 } = await source("module/dialogs/dialog-weaponv2.js");
  const { MortalActorSheet } = await source("module/actor/template/_module.js");
  const { OnSquareCounterChange } = await source("module/scripts/action-helpers.js");
  return {
    mark: (actor, damage) => actor.update({ system: { health: { damage }, settings: { isupdated: false } } }),
    clickBox(actor, state) {
      const event = click({ state, type: CONFIG.worldofdarkness.sheettype.mortal });
      const sheet = new MortalActorSheet(actor);
      if (actor.type === "PC") return OnSquareCounterChange.call(sheet, event, event.currentTarget);
      return sheet._onSquareCounterChange(event);
    },
    async soak(actor, kind, incomingDamage) {
      // Drawing an older sheet leaves this on its actor, and the dialog is opened from there.
      actor.system.listdata ??= { settings: {} };
      const dialog = new DialogSoakRoll(actor, Object.assign(new Soak(actor, 6), { damageKey: kind }));
      await dialog._updateObject(click({}), { bonus: 0, incomingDamage });
      await dialog._soakRoll(click({}));
    },
    rollDamage: (actor, dice) =>
      DialogWeaponV2.prototype._rollDamage.call({
        actor,
        object: { name: "Axe", attributeValue: dice, abilityValue: 0, bonus: 0, dodgebonus: 0, extraSuccesses: 0, difficulty: 6 },
        close() {},
      }),
  };
}

export const REAL_SYSTEMS = {
  CoC7: { entry: "coc7/system.js", assets: "static/", routes: cthulhu },
  mosh: { entry: "module/mosh.js", assets: "", routes: mothership },
  worldofdarkness: { entry: "wod.js", assets: "", routes: darkness },
};
