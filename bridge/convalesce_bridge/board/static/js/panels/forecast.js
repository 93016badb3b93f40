// "Will she be fit for the expedition?": the chances of recovery, under each set of orders.

import { button, fill, h } from "../dom.js";
import { attempt, form } from "../forms/attempt.js";
import { openDialog } from "../forms/dialog.js";
import { inputFor, ownField, readArgs } from "../forms/inputs.js";
import { WEEK } from "../time.js";
import { chartView, dayLabel, lineSample, spacedWithin } from "../views/chart.js";
import { language, t } from "../words.js";

/** @typedef {import("../game.js").Game} Game */

// Fewer than the command line's, so that the table is not kept waiting.
const RUNS = 400;

/** @param {Game} game @param {Card} card */
export function openForecast(game, { id, name }) {
  const by = inputFor(ownField("by", "text", t("Fit by"), { required: true }), t("8 weeks"));
  const examples = game.overview.date ? t("3 weeks, 14 April…") : t("3 weeks, day 40…");
  by.element.querySelector("input")?.setAttribute("placeholder", examples);
  const runs = inputFor(
    ownField("runs", "number", t("Futures to play"), { required: true, minimum: 1 }),
    RUNS,
  );
  const progress = h("progress", { "aria-label": t("Progress"), hidden: true });
  const result = h("div", { class: "forecast" });
  // The server reads spans in fewer languages than the page may speak.
  const untouched = () => by.read() === t("8 weeks");
  let running = new AbortController();

  async function play() {
    running.abort();
    const { signal } = (running = new AbortController());
    const draw = (/** @type {Forecast} */ forecast, /** @type {boolean} */ settled) =>
      signal.aborted || fill(result, forecastView(game, forecast, settled));
    const refine = (/** @type {{done: number, so_far?: Forecast}} */ { done, so_far }) => {
      progress.value = done;
      if (so_far) draw(so_far, false);
    };
    // Figures for another date must not stand under this one, if it is refused.
    fill(result);
    progress.hidden = false;
    progress.value = 0;
    try {
      const request = {
        character: { id },
        ...readArgs([by, runs]),
        ...(untouched() && { by: "8w" }),
      };
      draw(await game.forecast(request, { signal, progress: refine }), true);
    } catch (error) {
      // The first futures may have been drawn before the refusal came.
      if (!signal.aborted) fill(result);
      throw error;
    } finally {
      if (!signal.aborted) progress.hidden = true;
    }
  }

  openDialog({ title: t("Forecast"), about: name, wide: true }, ({ closed }) => {
    closed.addEventListener("abort", () => running.abort());
    const settings = form(
      { class: "row inline", repeatable: true },
      play,
      by.element,
      runs.element,
      h("button", {}, t("Forecast")),
    );
    queueMicrotask(() => settings.requestSubmit());
    return [settings, progress, result];
  });
}

/** Until it is `settled` it is drawn again and again, so it offers no button.
 * @param {Game} game @param {Forecast} forecast @param {boolean} settled */
function forecastView(game, forecast, settled) {
  const { recovered, comparison, horizon, runs, margin } = forecast;
  const weeks = horizon / WEEK;
  const verdict = t("chance of having recovered by {when}", { when: forecast.by_when });
  const weekLabel = (/** @type {number} */ week) =>
    dayLabel(game, game.overview.time + week * WEEK, t("{week} wk", { week }));
  /** @param {Plan} plan @returns {import("../views/chart.js").Point[]} */
  const line = (plan) => {
    const byWeek = plan.recovered_by_week.slice(0, Math.ceil(weeks) - 1);
    const points = byWeek.map(
      (chance, at) => /** @type {[number, number]} */ ([(at + 1) / weeks, chance]),
    );
    return [[0, plan.p90_day === 0 ? 1 : 0], ...points, [1, plan.recovered]];
  };
  return [
    h("p", { class: "verdict" }, h("b", {}, percent(recovered)), " ", verdict),
    chartView({
      description: t("The chance of having recovered, week by week. The table gives the figures."),
      lines: comparison.map(line),
      across: spacedWithin(0, weeks).map((week) => ({
        at: week / weeks,
        label: week ? weekLabel(week) : t("now"),
      })),
      up: [0, 0.5, 1].map((at) => ({ at, label: percent(at) })),
    }),
    h(
      "div",
      { class: "table-scroll", tabindex: 0, role: "group", "aria-label": t("Care orders") },
      comparisonTable(game, forecast, settled),
    ),
    h(
      "p",
      { class: "hint" },
      t("From {runs} futures of downtime. Margin of error: {margin}.", {
        runs,
        margin: percent(margin),
      }),
    ),
  ];
}

/** @param {Game} game @param {Forecast} forecast @param {boolean} settled */
function comparisonTable(game, { comparison, labels, character }, settled) {
  /** @typedef {[heading: string, cell: (plan: Plan) => Child]} Column */
  /** Only what happens under some orders. @returns {Column[]} */
  const columnsOf = (
    /** @type {"risks" | "costs"} */ kind,
    /** @type {(value: number) => string} */ format,
  ) =>
    Object.keys(comparison[0][kind])
      .filter((name) => comparison.some((plan) => plan[kind][name]))
      .map((name) => [labels[kind][name], (plan) => format(plan[kind][name])]);
  /** @type {Column[]} */
  const spans = [
    [t("1 in 2 within"), (plan) => days(plan.median_day)],
    [t("9 in 10 within"), (plan) => days(plan.p90_day)],
  ];
  /** @type {Column[]} */
  const dates = [
    [t("1 in 2 by"), (plan) => plan.median_when ?? t("later")],
    [t("9 in 10 by"), (plan) => plan.p90_when ?? t("later")],
  ];
  /** @type {Column[]} */
  const columns = [
    [t("Recovered"), (plan) => percent(plan.recovered)],
    ...(game.overview.date ? dates : spans),
    ...columnsOf("risks", percent),
    ...columnsOf("costs", (mean) => mean.toLocaleString(language(), { maximumFractionDigits: 1 })),
  ];
  const adopt = (/** @type {Plan} */ { orders }) => {
    const give = () => game.command("care", { characters: [{ id: character }], ...orders });
    const act = async (/** @type {HTMLElement} */ pressed) => {
      if (await attempt(pressed, give)) pressed.closest("dialog")?.close();
    };
    return Object.keys(orders).length > 0 && button(t("Order this"), act, { class: "small" });
  };
  const headings = [t("Care orders"), ...columns.map(([heading]) => heading)];
  const rows = comparison.map((plan, at) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, lineSample(at), plan.label),
      columns.map(([heading, cell]) => h("td", { "data-heading": heading }, cell(plan))),
      game.gm && h("td", { "data-refusals": true }, settled && adopt(plan)),
    ),
  );
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
    game.gm && h("td"),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

/** Rounding never turns a small chance into none, or a large one into certainty. */
function percent(/** @type {number} */ chance) {
  const shown = (/** @type {number} */ value) =>
    value.toLocaleString(language(), { style: "percent" });
  if (chance > 0 && chance < 0.01) return `< ${shown(0.01)}`;
  return chance > 0.99 && chance < 1 ? `> ${shown(0.99)}` : shown(chance);
}

/** @param {number | null} count */
function days(count) {
  if (count === null) return t("longer");
  return count.toLocaleString(language(), { style: "unit", unit: "day", unitDisplay: "long" });
}
