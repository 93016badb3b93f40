// The campaign's clock counts seconds from day 1 at 00:00.

import { language, t } from "./words.js";

const ROUNDS_AT_MOST = 100;
const MINUTE = 60;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

/** @param {number} time */
export const dayOf = (time) => Math.floor(time / DAY) + 1;

/**
 * How long until a time. What ends within moments, or within a fight's span, is told in turns.
 * @param {number} until @param {Overview} overview
 */
export function timeLeft(until, { time, turn, combat }) {
  const seconds = Math.max(0, until - time);
  const count = Math.ceil(seconds / turn);
  if (combat && count <= ROUNDS_AT_MOST) {
    return count === 1 ? t("1 round") : t("{count} rounds", { count });
  }
  if (seconds < MINUTE) return count === 1 ? t("1 turn") : t("{count} turns", { count });
  const rounded = Math.ceil(seconds / MINUTE) * MINUTE;
  const counts = {
    day: Math.floor(rounded / DAY),
    hour: Math.floor((rounded % DAY) / HOUR),
    minute: rounded < DAY ? (rounded % HOUR) / MINUTE : 0,
  };
  return Object.entries(counts)
    .filter(([, count]) => count)
    .map(([unit, count]) => count.toLocaleString(language(), { style: "unit", unit }))
    .join(" ");
}

/**
 * When something is due. Times are told to the minute, so what is nearer is counted down.
 * @param {Card["due"][number]} due @param {Overview} overview
 */
export function withWhen(due, overview) {
  const { time, turn, combat } = overview;
  const isNear = due.at - time < MINUTE || (combat && due.at - time <= ROUNDS_AT_MOST * turn);
  return isNear ? { ...due, when: t("In {span}", { span: timeLeft(due.at, overview) }) } : due;
}

/** Spans for forms to offer: their words, and the same for the server, whatever the language. */
export const usualSpans = () =>
  new Map([
    [t("1 hour"), "1h"],
    [t("8 hours"), "8h"],
    [t("1 day"), "1d"],
    [t("3 days"), "3d"],
    [t("1 week"), "1w"],
    [t("1 month"), "1mo"],
  ]);

/** The same, for a fight. */
export const shortSpans = () =>
  new Map([
    [t("1 round"), "1 turn"],
    ...[2, 3, 5, 10].map(
      (count) => /** @type {const} */ ([t("{count} rounds", { count }), `${count} turns`]),
    ),
    [t("1 hour"), "1h"],
  ]);

/** What to send for a span, which the page may have offered in words that the server cannot read. */
export const readableSpan = (/** @type {string} */ text) =>
  usualSpans().get(text) ?? shortSpans().get(text) ?? text;

/** The other way: a span that the page offers, in the reader's words. @param {any} span */
export const spanInWords = (span) =>
  [...usualSpans(), ...shortSpans()].find(([, same]) => same === span)?.[0] ?? span;
