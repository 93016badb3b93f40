// Whether this browser's copy of the campaign and the world's have parted.
//
// A stint is one browser's unbroken run of saves to the world. A copy's line counts the saves of
// every stint that led to it: a version vector. Revisions alone would not do, since two copies
// that have parted go on with the same numbers.

/**
 * @typedef {Record<string, number>} Line
 * @typedef {object} Base What a browser last took from the world, or gave to it.
 * @property {Line} line
 * @property {string} stint The one to which its next save belongs.
 * @property {number} revision The campaign's, at that moment.
 * @property {string} [digest] That of the world's copy, at that moment.
 * @property {number} [links] Their checksum, at that moment.
 */

/**
 * @param {Line} line
 * @param {Line} earlier
 */
function covers(line, earlier) {
  return Object.entries(earlier).every(([stint, saves]) => (line[stint] ?? 0) >= saves);
}

/**
 * The line of a copy that the GM has chosen to succeed both.
 * @param {Line} one
 * @param {Line} other
 * @returns {Line}
 */
export function merged(one, other) {
  const stints = Object.keys({ ...one, ...other });
  return Object.fromEntries(stints.map((stint) => [stint, Math.max(one[stint] ?? 0, other[stint] ?? 0)]));
}

/**
 * Whether the world has lost none of this browser's saves, and has had no other browser's since.
 * @param {Line} world
 * @param {Base} base
 */
export function isUntouched(world, base) {
  // A tab may close between a save and its note of it, so its own stint may be ahead.
  return covers(world, base.line) && covers({ ...base.line, [base.stint]: Infinity }, world);
}

/**
 * Whether all that this browser's copy holds has reached the world.
 * @param {Line} world
 * @param {Base | null} base
 * @param {number} revision That of this browser's copy.
 */
export function isSuperseded(world, base, revision) {
  return !!base && revision === base.revision && covers(world, base.line);
}

/**
 * The copy that holds all that the other does, or null if the GM must choose.
 * @param {Line} world
 * @param {Base | null} base
 * @param {number} revision That of this browser's copy.
 */
export function laterCopy(world, base, revision) {
  if (base && isUntouched(world, base) && revision >= base.revision) return "browser";
  return isSuperseded(world, base, revision) ? "world" : null;
}
