// The helpers that Foundry gives to game systems, in `foundry.utils` and on the built-in types.

export const isPlain = (value) =>
  value !== null && typeof value === "object" && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? {});

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, deepClone(child)]));
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  keys.slice(0, -1).reduce((at, key) => (at[key] ??= {}), object)[keys.at(-1)] = value;
}

export function expandObject(object) {
  const expanded = {};
  for (const [path, value] of Object.entries(object)) {
    setProperty(expanded, path, isPlain(value) ? expandObject(value) : value);
  }
  return expanded;
}

export function flattenObject(object) {
  const entries = Object.entries(object).flatMap(([key, value]) =>
    isPlain(value) && Object.keys(value).length
      ? Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf])
      : [[key, value]],
  );
  return Object.fromEntries(entries);
}

export function mergeObject(original, other = {}, { inplace = true } = {}) {
  const merged = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    merged[key] = isPlain(value) && isPlain(merged[key]) ? mergeObject(merged[key], value) : value;
  }
  return merged;
}

export function diffObject(original, other) {
  const entries = Object.entries(other).flatMap(([key, value]) => {
    if (!isPlain(value) || !isPlain(original[key])) {
      return JSON.stringify(value) === JSON.stringify(original[key]) ? [] : [[key, value]];
    }
    const inner = diffObject(original[key], value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries);
}

export const isNewerVersion = (one, other) =>
  String(one).localeCompare(String(other), "en", { numeric: true }) > 0;

Math.clamp = (value, least, most) => Math.min(most, Math.max(least, value));
Number.isNumeric = (value) => value !== "" && value !== null && !Number.isNaN(Number(value));
Set.prototype.find = function (test) {
  return [...this].find(test);
};
