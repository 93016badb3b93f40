// A line chart. Only the lines stretch; the labels are ordinary text, legible at any width.

import { h, svg } from "../dom.js";
import { untilReconnected } from "../game.js";
import { dayOf } from "../time.js";

const LINE_STYLES = 5;
const TICKS_AT_MOST = 4;

/**
 * @typedef {[x: number, y: number]} Point Each from 0 to 1.
 * @typedef {{at: number, label: string | HTMLElement}} Tick
 */

/**
 * The first line is the main one: it is shaded, and drawn over the others.
 * @param {{description: string, lines: Point[][], across: Tick[], up: Tick[]}} chart
 */
export function chartView({ description, lines, across, up }) {
  const path = (/** @type {Point[]} */ points) =>
    `M${points.map(([x, y]) => `${x},${1 - y}`).join("L")}`;
  const plot = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "grid", d: up.map(({ at }) => `M0,${1 - at}H1`).join("") }),
    svg("path", { class: "shade", d: `${path(lines[0])}V1H${lines[0][0][0]}z` }),
    lines.map((points, at) => svg("path", { class: lineClass(at), d: path(points) })).reverse(),
  );
  const axis = (/** @type {string} */ name, /** @type {Tick[]} */ ticks) =>
    h(
      "div",
      { class: name },
      ticks.map(({ at, label }) => h("span", { "--at": at }, label)),
    );
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": description },
    axis("up", up),
    plot,
    axis("across", across),
  );
}

/** The days' names, which last as long as the rules do. @type {WeakMap<object, Map<number, Promise<Args>>>} */
const dayNames = new WeakMap();

/**
 * A day on an axis, without its year. Only the server knows the campaign's calendar.
 * @param {import("../game.js").Game} game @param {number} time @param {string} undated
 */
export function dayLabel(game, time, undated) {
  const names = dayNames.get(game.catalogue) ?? new Map();
  dayNames.set(game.catalogue, names);
  if (!names.has(dayOf(time))) names.set(dayOf(time), game.call("board.day", { time }));
  const label = h("time", {}, undated);
  const show = (/** @type {Args} */ { name }) =>
    name && (label.textContent = name.replace(/(?<=\d.*\D),? \d+$/, ""));
  names.get(dayOf(time)).then(show, untilReconnected);
  return label;
}

/** A sample of a line, for a legend. Lines differ by their dashes as well as their colour. */
export function lineSample(/** @type {number} */ at) {
  const attributes = { class: "sample", viewBox: "0 0 28 8", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { class: lineClass(at), d: "M0,4H28" }));
}

/** @param {number} at */
const lineClass = (at) => `series series-${at % LINE_STYLES}`;

/** A few evenly spaced whole numbers within a range. @param {number} low @param {number} high */
export function spacedWithin(low, high) {
  const step = Math.max(1, Math.ceil((high - low) / TICKS_AT_MOST));
  const first = Math.ceil(low);
  return Array.from({ length: Math.floor((high - first) / step) + 1 }, (_, n) => first + n * step);
}
