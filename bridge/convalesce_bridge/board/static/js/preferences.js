// What one viewer chose, kept in their browser. A browser may forbid storage altogether.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`convalesce.${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`convalesce.${name}`, value);
  } catch {
    // The choice then lasts as long as the page.
  }
}
