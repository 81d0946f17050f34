// What this tab remembers across a reload: its universe on the server, and its drawing on the shelf.

/**
 * `behind` is set while the shelf lacks the latest change, and `open` while the page is.
 * @typedef {"universe" | "drawing" | "behind" | "open"} Key
 */

/** @type {Map<Key, string>} It serves, until a reload, in a browser that blocks storage. */
const memory = new Map();

/** @param {Key} key */
export function recall(key) {
  try {
    return sessionStorage.getItem(key) ?? "";
  } catch {
    return memory.get(key) ?? "";
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    memory.set(key, value);
  }
}

/**
 * Says whether another page holds a lock. Without locks, which need localhost or HTTPS, it is taken to.
 * @param {string} name
 */
async function isHeld(name) {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.some((lock) => lock.name === name) ?? true;
}

/**
 * Says whether what the tab remembers belongs to another. A browser copies all of it into a duplicated tab, and with
 * it the name of the lock that an open page holds. After a crash the name is left too, but nothing holds the lock.
 */
export const isDuplicate = recall("open") !== "" && (await isHeld(recall("open")));

const lock = String(Math.random());
navigator.locks?.request(lock, () => new Promise(() => {})).catch(() => {}); // isHeld then takes it to be held
remember("open", lock);
addEventListener("pageshow", () => remember("open", lock));
addEventListener("pagehide", () => remember("open", ""));
