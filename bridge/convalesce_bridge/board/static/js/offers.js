// Offering only what the rules would take. The page knows no rule, so the server tries each one.

import { untilReconnected } from "./game.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{name: string, args: Args, form: boolean}} Proposal With `form`, more will be asked.
 */

const PROPOSALS_AT_MOST = 200;
// Changes come in bursts, and so does scrolling.
const SETTLING_MS = 30;

/**
 * Why the rules would refuse each of these now, or null. With no connection, all seem possible.
 * @param {Game} game @param {Proposal[]} proposals @returns {Promise<(string | null)[]>}
 */
export async function refusalsOf(game, proposals) {
  const commands = proposals.slice(0, PROPOSALS_AT_MOST);
  const answer = await game.call("board.refusals", { commands }).catch(untilReconnected);
  return proposals.map((_, at) => answer?.reasons[at] ?? null);
}

/** @type {WeakMap<Element, () => Proposal | undefined>} */
const proposers = new WeakMap();
/** @type {Set<string>} */
const lastRefused = new Set();
let judgeSoon = () => {};

/**
 * Hide a button for as long as the rules would refuse what it proposes.
 * @param {HTMLElement} control @param {() => Proposal | undefined} propose
 */
export function offerIfPossible(control, propose) {
  control.dataset.offer = "";
  // A button that is redrawn must not flash back while its verdict is awaited.
  control.hidden = lastRefused.has(JSON.stringify(propose()));
  proposers.set(control, propose);
  judgeSoon();
}

/** Any change may alter any verdict, so only the buttons near the screen are tried. */
export function watchOffers(/** @type {Game} */ game) {
  /** Those of the present revision, by proposal. @type {Map<string, string | null>} */
  let verdicts = new Map();
  let [wanted, judging] = [false, false];

  async function judge() {
    const known = verdicts;
    const offers = [...document.querySelectorAll("[data-offer]")]
      .filter(isNear)
      .flatMap((control) => {
        const proposal = proposers.get(control)?.();
        return proposal ? { control, proposal, key: JSON.stringify(proposal) } : [];
      });
    const untried = offers.filter(({ key }) => !known.has(key));
    if (untried.length) {
      const reasons = await refusalsOf(
        game,
        untried.map(({ proposal }) => proposal),
      );
      untried.forEach(({ key }, at) => known.set(key, reasons[at]));
    }
    if (known !== verdicts) return;
    for (const { control, key } of offers) {
      if (control.toggleAttribute("hidden", Boolean(known.get(key)))) lastRefused.add(key);
      else lastRefused.delete(key);
    }
  }

  judgeSoon = async () => {
    wanted = true;
    if (judging) return;
    judging = true;
    try {
      while (wanted) {
        await new Promise((resume) => setTimeout(resume, SETTLING_MS));
        wanted = false;
        await judge();
      }
    } finally {
      judging = false;
    }
  };
  game.watch(() => {
    verdicts = new Map();
    judgeSoon();
  });
  // A click or a search may bring other buttons into view.
  for (const event of ["scroll", "resize", "click", "input"]) {
    addEventListener(event, judgeSoon, { capture: true, passive: true });
  }
}

/** By its row, since a hidden button has no place. @param {Element} control */
function isNear(control) {
  const [row] = control.parentElement?.getClientRects() ?? [];
  return row && row.bottom > -innerHeight / 2 && row.top < innerHeight * 1.5;
}
