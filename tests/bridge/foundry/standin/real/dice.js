// Foundry's dice, as far as the systems' formulas go. Their faces come from the test.

import { nextFace } from "../faces.js";

const DICE = /(\d*)d(\d+|[a-z])\b(?:\[[^\]]*\])?/i;
const POOL = /\{([^{}]*)\}k([hl])/g;

export class Die {
  constructor({ number = 1, faces, results = [] }) {
    Object.assign(this, { number, faces, results, class: this.constructor.name, options: {}, modifiers: [] });
  }

  get total() {
    return this.results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
  }

  get formula() {
    return `${this.number}d${this.faces}`;
  }
}

export class Roll {
  /** `terms` are the dice, and the text between them. */
  constructor(formula, _data, options = {}) {
    this.formula = String(formula);
    this.options = options;
    const parts = this.formula.split(DICE);
    this.terms = parts.flatMap((part, index) => {
      if (index % 3 === 0) return part ? [{ text: part.replace(/\[[^\]]*\]/g, "") }] : [];
      if (index % 3 === 2) return [];
      const kind = parts[index + 1];
      return [new (CONFIG.Dice.terms[kind] ?? Die)({ number: Number(part || 1), faces: Number(kind) })];
    });
  }

  static validate() {
    return true;
  }

  static fromData({ formula, terms, total }) {
    const roll = Object.assign(new Roll(formula), { _total: total });
    roll.terms.forEach((term, index) => Object.assign(term, { results: terms[index].results }));
    return roll;
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total() {
    return this._total;
  }

  get isDeterministic() {
    return !this.dice.length;
  }

  evaluateSync({ maximize = false } = {}) {
    for (const die of this.dice) {
      const face = () => (maximize ? die.faces : nextFace(die.faces));
      die.results = Array.from({ length: die.number }, () => ({ result: face(), active: true }));
    }
    const sum = this.terms.map((term) => term.text ?? term.total).join("");
    const arithmetic = sum.replace(POOL, (_, rolls, kept) => `${kept === "h" ? "max" : "min"}(${rolls})`);
    this._total = new Function("floor", "max", "min", `return ${arithmetic}`)(Math.floor, Math.max, Math.min);
    return this;
  }

  async evaluate(options) {
    return this.evaluateSync(options);
  }

  roll(options) {
    return this.evaluate(options);
  }

  async render() {
    return `<div class="dice-roll"><h4 class="dice-total">${this.total}</h4></div>`;
  }

  toJSON() {
    return { formula: this.formula, terms: structuredClone(this.terms), total: this.total };
  }

  toMessage(data) {
    return ChatMessage.create({ content: String(this.total), ...data, rolls: [this] });
  }
}
