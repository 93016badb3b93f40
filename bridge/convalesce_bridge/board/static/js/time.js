// The campaign's clock counts seconds from day 1 at 00:00.

export const DAY = 24 * 60 * 60;
export const WEEK = 7 * DAY;

/** @param {number} time */
export const dayOf = (time) => Math.floor(time / DAY) + 1;
