// What a system touches as it loads, and no route needs: windows, the canvas, the sidebar.

const isClass = (value) => typeof value === "function" && value.prototype !== undefined;

/** Something with any member, that can be called, extended or used as a mixin, and does nothing. */
export function hollow(members = {}) {
  return new Proxy(Object.assign(function () {}, members), {
    get(target, key) {
      if (!(key in target) && typeof key === "string" && key !== "then") target[key] = hollow();
      return target[key];
    },
    apply: (_, __, [first]) => (isClass(first) ? first : hollow()),
  });
}

/** A window that is never drawn. The routes call its handlers. */
export class Application {
  static defaultOptions = {};
  options = {};

  constructor(object) {
    this.object = object;
  }

  get actor() {
    return this.object;
  }

  set actor(value) {
    Object.defineProperty(this, "actor", { value });
  }

  getData() {
    return { object: this.object };
  }

  render() {}

  close() {}
}
