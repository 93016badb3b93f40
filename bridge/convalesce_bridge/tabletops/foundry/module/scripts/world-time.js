// The world's calendar and combats as plain data.

const GREGORIAN_MONTHS = "31,28,31,30,31,30,31,31,30,31,30,31";

/** A calendar module may put midnight anywhere, so the hour cannot be worked out from world time. */
export function calendarOfWorld() {
  const { days, months, years } = game.time.calendar;
  const { year, month, dayOfMonth, hour, minute, second } = game.time.components;
  const [minuteLength, hourLength] = [days.secondsPerMinute, days.secondsPerMinute * days.minutesPerHour];
  // Calendaria keeps its months by name.
  const isGregorian = String(Object.values(months?.values ?? []).map((each) => each.days)) === GREGORIAN_MONTHS;
  return {
    round: Math.round(CONFIG.time.roundTime),
    day: Math.round(days.hoursPerDay * hourLength),
    time_of_day: Math.floor(hour * hourLength + minute * minuteLength + second),
    date: isGregorian ? [year + (years?.yearZero ?? 0), month + 1, dayOfMonth + 1] : null,
  };
}

/** The combats that have started. One is `left` if no scene of its is active or looked at. */
export function combatsOfWorld() {
  const watched = game.users.filter(({ active }) => active).map(({ viewedScene }) => viewedScene);
  const isEmpty = (/** @type {Scene} */ scene) => !scene.active && !watched.includes(scene.id);
  const started = game.combats.filter((combat) => combat.started);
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
