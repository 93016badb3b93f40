// A character's health over time.

import { h, region } from "../dom.js";
import { attemptAgain } from "../forms/attempt.js";
import { DAY, dayOf } from "../time.js";
import { chartView, dayLabel, spacedWithin } from "../views/chart.js";
import { t } from "../words.js";

/** @param {import("../game.js").Game} game @param {string} id @param {AbortSignal} closed */
export function historyView(game, id, closed) {
  const section = h("section", { class: "health-history", "data-refusals": true });
  const draw = region(section, (/** @type {HealthHistory} */ history) =>
    historyChart(history, game),
  );
  /** @type {Card | undefined} */
  let charted;
  game.watch(() => {
    const card = game.cards.get(id);
    if (!card || card === charted) return;
    charted = card;
    attemptAgain(section, async () => draw(await game.call("history", { character: { id } })));
  }, closed);
  return section;
}

/** @param {HealthHistory} history @param {import("../game.js").Game} game */
function historyChart({ label, points }, game) {
  if (!points.length) return null;
  const [first, last] = [points[0], points[points.length - 1]];
  const top = points.reduce((most, { value, maximum }) => Math.max(most, value, maximum ?? 0), 1);
  const lowest = points.reduce((least, { value }) => Math.min(least, value), top);
  const span = last.time - first.time;
  // While the clock has not moved, changes are spread out in their order.
  const x = (/** @type {number} */ at) =>
    span ? (points[at].time - first.time) / span : at / points.length;
  /** @type {import("../views/chart.js").Point[]} */
  const steps = points.flatMap(({ value }, at) => [
    [x(at), value / top],
    [at + 1 < points.length ? x(at + 1) : 1, value / top],
  ]);
  const midnights = span ? spacedWithin(first.time / DAY, last.time / DAY) : [];
  const dayTick = (/** @type {number} */ time, /** @type {number} */ at) => ({
    at,
    label: dayLabel(game, time, t("d{day}", { day: dayOf(time) })),
  });
  const across = midnights.map((days) => dayTick(days * DAY, (days * DAY - first.time) / span));
  const description = t(
    "From {first} on day {start} to {last} on day {end}; {lowest} at the lowest.",
    {
      first: first.value,
      start: dayOf(first.time),
      last: last.value,
      end: dayOf(last.time),
      lowest,
    },
  );
  return [
    h("h3", { class: "rule" }, t("{bar} over time", { bar: label })),
    chartView({
      description,
      lines: [steps],
      across: across.length ? across : [dayTick(first.time, 0)],
      up: [...new Set([0, Math.ceil(top / 2), top])].map((value) => ({
        at: value / top,
        label: String(value),
      })),
    }),
  ];
}
