// What this tab remembers across a reload: its universe on the server, and its drawing on the shelf.

/** @typedef {"universe" | "drawing" | "behind"} Key `behind` is set while the shelf lacks the latest change. */

/** @param {Key} key */
export const recall = (key) => sessionStorage.getItem(key) ?? "";

/**
 * @param {Key} key
 * @param {string} value
 */
export const remember = (key, value) => sessionStorage.setItem(key, value);

/**
 * Says whether what the tab remembers belongs to another. A browser copies all of it into a duplicated tab, and with
 * it the mark that a page leaves while it is open. A reload has taken that mark away.
 */
export const isDuplicate = sessionStorage.getItem("open") !== null;

sessionStorage.setItem("open", "yes");
addEventListener("pageshow", () => sessionStorage.setItem("open", "yes"));
addEventListener("pagehide", () => sessionStorage.removeItem("open"));
