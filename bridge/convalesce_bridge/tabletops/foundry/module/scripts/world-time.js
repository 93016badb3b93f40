// The world's calendar and combats as plain data.

import { isScratch } from "./check/scratch.js";

const GREGORIAN_MONTHS = "31,28,31,30,31,30,31,31,30,31,30,31";

/** A calendar module may put midnight anywhere, so the hour cannot be worked out from world time. */
export function calendarOfWorld() {
  const { year, month, day, hour, minute, second, months, hours, minutes, seconds } = simpleCalendar() ?? coreCalendar();
  return {
    round: Math.round(CONFIG.time.roundTime),
    day: Math.round(hours * minutes * seconds),
    time_of_day: Math.floor((hour * minutes + minute) * seconds + second),
    date: String(months) === GREGORIAN_MONTHS ? [year, month + 1, day + 1] : null,
  };
}

function coreCalendar() {
  const { days, months, years } = game.time.calendar;
  const now = game.time.components;
  return {
    ...now,
    year: now.year + (years?.yearZero ?? 0),
    day: now.dayOfMonth,
    // Calendaria keeps its months by name.
    months: Object.values(months?.values ?? []).map((each) => each.days),
    hours: days.hoursPerDay,
    minutes: days.minutesPerHour,
    seconds: days.secondsPerMinute,
  };
}

/** Simple Calendar leaves Foundry's own calendar as it was. */
function simpleCalendar() {
  const api = /** @type {Json} */ (globalThis).SimpleCalendar?.api;
  const [now, units] = [api?.timestampToDate?.(game.time.worldTime), api?.getTimeConfiguration?.()];
  if (!now || !units) return null;
  const months = api.getAllMonths().map((/** @type {Json} */ each) => each.numberOfDays);
  return { ...now, months, hours: units.hoursInDay, minutes: units.minutesInHour, seconds: units.secondsInMinute };
}

/** The combats that have started. One is `left` if no scene of its is active or looked at. */
export function combatsOfWorld() {
  const watched = game.users.filter(({ active }) => active).map(({ viewedScene }) => viewedScene);
  const isEmpty = (/** @type {Scene} */ scene) => !scene.active && !watched.includes(scene.id);
  const started = game.combats.filter((combat) => combat.started && !isScratch(combat));
  const left = started.filter((combat) => scenesOf(combat).length > 0 && scenesOf(combat).every(isEmpty));
  return { played: started.filter((combat) => !left.includes(combat)), left };
}

/**
 * A combat that is tied to no scene is wherever its tokens are.
 * @param {Combat} combat
 */
export function scenesOf({ scene, turns }) {
  return scene ? [scene] : turns.flatMap(({ sceneId }) => game.scenes.get(sceneId ?? "") ?? []);
}

/**
 * By the uuid of each actor. A combatant that has none goes by its own, which is linked to nobody.
 * @param {Combat | undefined} combat
 */
export function orderOf(combat) {
  /** @param {Combatant} combatant */
  const key = (combatant) => combatant.actor?.uuid ?? combatant.uuid;
  // Systems break ties with decimals. An actor that is in twice is listed by its first go.
  const numbers = (combat?.turns ?? [])
    .map((each) => [key(each), each.initiative === null ? null : Math.floor(each.initiative ?? 0)])
    .reverse();
  return { numbers: Object.fromEntries(numbers), acting: combat?.combatant ? key(combat.combatant) : null };
}
