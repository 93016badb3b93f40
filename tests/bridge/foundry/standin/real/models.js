// A document's `system`: its defaults and types, from a data model or from template.json.
// Nothing is validated or migrated.

import { deepClone, mergeObject } from "./utils.js";

class DataField {
  constructor(options = {}) {
    Object.assign(this, options);
  }

  clean(value) {
    if (value === undefined) value = typeof this.initial === "function" ? this.initial() : deepClone(this.initial);
    if (value === undefined) return this.whenAbsent();
    return value === null ? null : this.cast(value);
  }

  whenAbsent() {}

  cast(value) {
    return value;
  }
}

const field = (empty, cast) =>
  class extends DataField {
    whenAbsent = empty;
    cast = cast;
  };

const StringField = field(() => "", String);

class SchemaField extends DataField {
  constructor(fields, options) {
    super(options);
    this.fields = fields;
  }

  whenAbsent = () => this.cast({});

  cast(value) {
    return Object.fromEntries(Object.entries(this.fields).map(([key, each]) => [key, each.clean(value[key])]));
  }

  keys() {
    return Object.keys(this.fields);
  }

  getField(path) {
    return path.split(".").reduce((at, key) => at?.fields?.[key], this);
  }
}

class ArrayField extends DataField {
  constructor(element, options) {
    super(options);
    this.element = element;
  }

  whenAbsent = () => [];

  cast(values) {
    return values.map((value) => this.element.clean(value));
  }
}

const ObjectField = field(() => ({}), deepClone);

export const fields = {
  ArrayField,
  BooleanField: field(() => false, Boolean),
  DocumentUUIDField: StringField,
  FilePathField: StringField,
  HTMLField: StringField,
  JSONField: StringField,
  JavaScriptField: StringField,
  NumberField: field(() => null, Number),
  ObjectField,
  SchemaField,
  SetField: ArrayField,
  StringField,
  TypedObjectField: class extends ObjectField {
    constructor(_element, options) {
      super(options);
    }
  },
};

const schemas = new Map();

export class DataModel {
  static get schema() {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this);
  }

  constructor(source, { parent }) {
    Object.defineProperty(this, "parent", { value: parent });
    Object.assign(this, this.schema.clean(source));
  }

  get schema() {
    return this.constructor.schema;
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData() {}

  prepareDerivedData() {}
}

/** What Foundry would store for a new document of this type. */
export function withDefaults(kind, { type, system = {} }) {
  const model = CONFIG[kind].dataModels[type];
  if (model) return model.schema.clean(system);
  const { templates: shared = {}, [type]: { templates = [], ...own } = {} } = game.system.template[kind] ?? {};
  const layers = [...templates.map((name) => shared[name]), own, system];
  return layers.reduce((merged, layer) => mergeObject(merged, deepClone(layer)), {});
}
