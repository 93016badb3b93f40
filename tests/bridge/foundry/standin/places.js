// The stand-in's scenes, combats and calendar.

import { Actor, Collection } from "./documents.js";
import { madeOf, Scene } from "./made.js";

const { world } = parent;

export const sceneViewedBy = (user) => world.viewedScenes[user] ?? world.activeScene;

export function scenes() {
  const tokens = Collection.from(Object.values(world.actors), Actor.of).flatMap(({ token }) => token ?? []);
  const all = Collection.from(Object.entries(world.scenes), ([id, name]) => ({
    id,
    name,
    active: id === world.activeScene,
    tokens: tokens.filter(({ sceneId }) => sceneId === id),
    view() {
      world.viewedScenes[game.user.id] = id;
      Hooks.callAll("canvasReady");
      world.broadcast("renderSceneNavigation", () => []);
    },
  }));
  all.push(...madeOf(Scene));
  return Object.assign(all, { viewed: all.get(sceneViewedBy(game.user.id)) });
}

export function combats() {
  const turns = world.combatants.map(([uuid, initiative]) => ({
    uuid,
    initiative,
    sceneId: "s",
    actor: actor(uuid),
    defeated: world.defeated.includes(uuid),
    update: ({ defeated }) => setDefeated(uuid, defeated),
  }));
  const tracker = { turns, combatant: turns[world.turn], active: true, scene: scenes().get(world.combatScene) };
  return Collection.from(Object.entries(world.combats), ([id, round]) => ({ id, round, started: round > 0, ...tracker }));
}

function setDefeated(uuid, defeated) {
  return world.operate(() => {
    world.defeated = [...world.defeated.filter((each) => each !== uuid), ...(defeated ? [uuid] : [])];
    world.broadcast("updateCombatant", () => []);
  });
}

/** The tracker's skull. */
export async function markDefeated(uuid, defeated) {
  await setDefeated(uuid, defeated);
  await actor(uuid).toggleStatusEffect("dead", { active: defeated });
}

export function calendar() {
  const { hoursPerDay, yearZero, months } = world.calendar;
  return {
    days: { hoursPerDay, minutesPerHour: 60, secondsPerMinute: 60 },
    months: { values: months.map((days) => ({ days })) },
    years: { yearZero },
  };
}

/** Always by the Gregorian calendar, whatever the months. */
export function timeComponents() {
  const { yearZero, epoch } = world.calendar;
  const date = new Date(new Date(0).setUTCFullYear(yearZero) + (world.time + epoch) * 1000);
  return {
    year: date.getUTCFullYear() - yearZero,
    month: date.getUTCMonth(),
    dayOfMonth: date.getUTCDate() - 1,
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
  };
}
