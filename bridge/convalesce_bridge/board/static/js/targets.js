// The characters whom the GM has picked as targets.

export class Targets extends EventTarget {
  /** @type {string[]} */
  ids = [];
  /** A blow is on its way to these, so the next click starts a new choice. */
  spent = false;

  /** @param {string} id */
  toggle(id) {
    const ids = this.spent ? [] : this.ids;
    this.pick(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  }

  /** The GM's own choice, which may move the focus. @param {string[]} ids */
  pick(ids) {
    this.ids = ids;
    this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("pick"));
    this.spent = false;
  }

  /** Drop those who can no longer be targets. @param {(id: string) => boolean} eligible */
  keep(eligible) {
    const lost = this.ids.filter((id) => !eligible(id));
    if (!lost.length) return;
    this.ids = this.ids.filter(eligible);
    this.dispatchEvent(new CustomEvent("lose", { detail: lost }));
    this.dispatchEvent(new Event("change"));
  }
}
