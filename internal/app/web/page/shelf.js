// The drawings that the browser keeps, in IndexedDB. This is a stored format: docs/page.md describes it.

/**
 * @typedef {object} Copy
 * @property {string} drawing Its key.
 * @property {number} saved When, in milliseconds since 1970.
 * @property {boolean} edited It exists nowhere else, so only the user removes it.
 * @property {string} name
 * @property {string} population
 * @property {ArrayBuffer} start A pattern file.
 * @property {ArrayBuffer} [later] That of the generation on the board, if it is not the start.
 * @property {ArrayBuffer} [target] That of the pattern that a search went back from, if the start is its ancestor.
 * @property {ArrayBuffer} [picture] The start as a PNG, if it has been edited and is small.
 * @property {string} [world] The world, if the file does not give it.
 * @property {string} [task]
 * @property {string} [generations] The Q of the task.
 */

const formatVersion = 1;

/** How many copies that were not edited are kept. Each tab has one at most, and closed tabs leave theirs. */
const mostUnedited = 20;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("vida", formatVersion);
    opening.onupgradeneeded = () => opening.result.createObjectStore("drawings", { keyPath: "drawing" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * Makes one request, and returns its result once that is committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(drawings: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(mode, ask) {
  database ??= open();
  const transaction = (await database).transaction("drawings", mode);
  const asked = ask(transaction.objectStore("drawings"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(asked.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Copy} copy */
export const put = (copy) => transact("readwrite", (drawings) => drawings.put(copy));

/** @param {string} drawing */
export const remove = (drawing) => transact("readwrite", (drawings) => drawings.delete(drawing));

/**
 * @param {string} drawing
 * @returns {Promise<Copy | undefined>}
 */
export const get = (drawing) => transact("readonly", (drawings) => drawings.get(drawing));

/** @returns {Promise<Copy[]>} The latest first. */
export async function list() {
  const copies = await transact("readonly", (drawings) => drawings.getAll());
  return copies.sort((a, b) => b.saved - a.saved);
}

/** Takes in the drawing of the first release, and removes the oldest copies that were not edited. */
export async function tidy() {
  const released = localStorage.getItem("copy");
  if (released) {
    const { text, world } = JSON.parse(released);
    const start = await new Blob([text]).arrayBuffer();
    const saved = Date.now();
    await put({ drawing: `release-${saved}`, saved, edited: true, name: "", population: "", start, world });
    localStorage.removeItem("copy");
  }
  const unedited = (await list()).filter((copy) => !copy.edited);
  for (const copy of unedited.slice(mostUnedited)) await remove(copy.drawing);
}
