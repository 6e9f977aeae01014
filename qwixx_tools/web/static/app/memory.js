// What this browser keeps over a reload. Where it may not, this lasts as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any} Null where nothing is kept.
 */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast a reload.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, JSON.stringify(value));
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  storage()?.removeItem(key);
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  const keys = new Set([...Object.keys(storage() ?? {}), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
