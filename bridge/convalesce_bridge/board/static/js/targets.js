// The characters whom the GM has picked as targets.

export class Targets extends EventTarget {
  /** @type {string[]} */
  ids = [];

  /** @param {string} id */
  toggle(id) {
    this.pick(this.ids.includes(id) ? this.ids.filter((other) => other !== id) : [...this.ids, id]);
  }

  /** The GM's own choice, which may move the focus. @param {string[]} ids */
  pick(ids) {
    this.ids = ids;
    this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("pick"));
  }

  /** Drop those who can no longer be targets. @param {(id: string) => boolean} eligible */
  keep(eligible) {
    if (this.ids.every(eligible)) return;
    this.ids = this.ids.filter(eligible);
    this.dispatchEvent(new Event("change"));
  }
}
