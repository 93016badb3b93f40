// The dice of the game systems, real or imitated.

const { world } = parent;

/** The next of those that the test put in `world.faces`. After them, every die shows 2. */
export const nextFace = (sides) => Math.min(world.faces?.shift() ?? 2, sides);
