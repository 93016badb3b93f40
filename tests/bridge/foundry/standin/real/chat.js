// Chat messages that can be edited, and the templates from which the systems make them.

import { Roll } from "./dice.js";
import { deepClone, mergeObject } from "./utils.js";

const { world } = parent;
const StandInMessage = window.ChatMessage;

/** Foundry rolls each `[[formula]]` as the message is created. */
const withInlineRolls = (content) =>
  content.replace(/\[\[(.*?\]?)\]\]/g, (_, formula) => {
    const { total } = new Roll(formula).evaluateSync();
    return `<a class="inline-roll inline-result"><i class="fa-solid fa-dice-d20"></i>${total}</a>`;
  });

export class ChatMessage {
  static async create({ content = "", speaker = {}, ...data }) {
    const id = world.newId();
    const token = speaker.token?.id ?? speaker.token;
    const stored = { flags: {}, ...data, id, speaker: { ...speaker, token }, content: withInlineRolls(content) };
    await StandInMessage.create(stored);
    return game.messages.get(id);
  }

  static getSpeaker({ actor } = {}) {
    return { actor: actor?.id, token: actor?.token?.id, alias: actor?.name };
  }

  static applyMode(data) {
    return data;
  }

  #stored;

  constructor(stored) {
    this.#stored = stored;
    Object.assign(this, deepClone(stored));
  }

  toObject() {
    return deepClone(this.#stored);
  }

  delete() {
    return StandInMessage.remove(this.id);
  }

  canUserModify() {
    return true;
  }

  update(changes) {
    return world.operate(() => {
      mergeObject(this.#stored, changes);
      world.broadcast("updateChatMessage", () => [this.#stored, changes]);
    });
  }
}

export function startTemplates(read) {
  const compiled = new Map();
  const options = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };
  const operands = (values) => values.slice(0, -1);
  Handlebars.registerHelper({
    localize: (key, { hash }) => game.i18n.format(String(key), hash),
    concat: (...values) => operands(values).join(""),
    eq: (one, other) => one === other,
    ne: (one, other) => one !== other,
    lt: (one, other) => one < other,
    gt: (one, other) => one > other,
    lte: (one, other) => one <= other,
    gte: (one, other) => one >= other,
    not: (value) => !value,
    and: (...values) => operands(values).every(Boolean),
    or: (...values) => operands(values).some(Boolean),
    checked: (value) => (value ? "checked" : ""),
  });

  /** A partial is fetched with the first template that names it, so that no sheet's ever is. */
  async function load(path) {
    const text = await read(path);
    for (const [, partial] of text.matchAll(/\{\{~?#?>\s*["']?(systems\/[^\s"'}]+)/g)) {
      Handlebars.registerPartial(partial, await template(partial));
    }
    return Handlebars.compile(text);
  }

  function template(path) {
    if (!compiled.has(path)) compiled.set(path, load(path));
    return compiled.get(path);
  }

  return {
    loadTemplates: async () => [],
    renderTemplate: async (path, data) => (await template(path))(data, options),
  };
}
