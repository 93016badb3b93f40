// The commands, rule modules and options that the server declares.

export class Catalogue {
  /** @param {{commands?: Command[], plugins?: RuleModule[], options?: RuleOption[], orders?: Field[]}} listed */
  constructor({ commands = [], plugins = [], options = [], orders = [] } = {}) {
    this.commands = commands;
    this.plugins = plugins;
    this.options = options;
    this.orders = orders;
  }

  /** @param {string} name */
  command(name) {
    return this.commands.find((command) => command.name === name);
  }

  /** @param {string} id */
  plugin(id) {
    return this.plugins.find((plugin) => plugin.id === id);
  }

  /** The plugin on which this one is built, at the root. @param {string} id @returns {string} */
  family(id) {
    const [base] = this.plugin(id)?.requires ?? [];
    return base ? this.family(base) : id;
  }

  /**
   * Whether a plugin seems to bear on a character: the card has a fact that the plugin sets,
   * or, if it sets none, all that it requires bear on them. Being a guess, this only decides
   * what is offered first.
   * @param {string} id @param {Card} card @returns {boolean}
   */
  concerns(id, card) {
    const facts = this.command("set")?.fields.filter((field) => field.plugin === id) ?? [];
    if (facts.length) return facts.some((field) => field.name in card.facts);
    return (this.plugin(id)?.requires ?? []).every((required) => this.concerns(required, card));
  }
}

/** The field that says whom a command is about. @param {Command} command */
export const subjectOf = (command) =>
  command.fields.find((field) => field.kind.startsWith("character"));

/** The argument that makes a command be about these characters. */
export function subjectArgs(/** @type {Command} */ command, /** @type {string[]} */ ids) {
  const subject = subjectOf(command);
  const references = ids.map((id) => ({ id }));
  if (!subject || !ids.length) return {};
  return { [subject.name]: subject.kind === "characters" ? references : references[0] };
}
