// This tab's universe on the server. If the server has lost it, it is made anew from the browser's copy.

import { Refusal, request } from "./api.js";
import { fail, say } from "./notice.js";
import * as shelf from "./shelf.js";
import { state, update } from "./store.js";
import { isDuplicate, recall, remember } from "./tab.js";
import { figure, messageOf } from "./words.js";

/** @import {Copy} from "./shelf.js" */
/** @import {Query, Universe} from "./types.js" */

let id = isDuplicate ? "" : recall("universe");

/** @type {Promise<void> | undefined} */
let restoring;

/**
 * Makes a request about the universe.
 * @param {string} method
 * @param {string} path
 * @param {Query} [query]
 * @param {BodyInit} [body]
 */
export async function call(method, path, query, body) {
  const asked = id;
  const ask = () => request(method, `universes/${id}${path}`, query, body);
  try {
    if (id) return await ask();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  if (asked === id) restoring ??= restore().finally(() => (restoring = undefined));
  await restoring;
  return ask();
}

/**
 * Makes a request whose answer is the universe, and takes that in unless a later one has come.
 * @param {string} method
 * @param {string} path
 * @param {Query} [query]
 * @param {BodyInit} [body]
 */
export async function send(method, path, query, body) {
  /** @type {Universe} */
  const universe = await (await call(method, path, query, body)).json();
  const isOvertaken = universe.id === state.universe?.id && universe.serial < state.universe.serial;
  if (universe.id === id && !isOvertaken) update({ universe });
  if (universe.note) say(universe.note);
  return universe;
}

/**
 * Returns what a copy's file does not say.
 * @param {Copy} copy
 * @returns {Query}
 */
export const settingsOf = ({ world, task, generations, goal }) => ({ world, task, generations, goal });

/**
 * Starts a universe.
 * @param {Copy} [copy]
 * @param {boolean} [isOwn] This tab has made the copy, and goes on with it. Any other is left as it is.
 * @returns {Promise<Universe>}
 */
async function create(copy, isOwn) {
  const query = copy && { ...settingsOf(copy), drawing: isOwn && copy.drawing, edited: isOwn && copy.edited };
  const started = await (await request("POST", "universes", query, copy?.start)).json();
  if (!copy?.later) return started;
  const later = { later: true, continues: true };
  return (await request("PUT", `universes/${started.id}`, later, copy.later)).json();
}

/** Returns the copy of this tab's drawing, or for a new tab the latest. A browser without storage has none. */
async function findCopy() {
  const drawing = recall("drawing");
  const finding = drawing ? shelf.get(drawing) : shelf.list().then((copies) => copies[0]);
  return finding.catch(() => undefined);
}

async function restore() {
  const wasLost = id !== "";
  const copy = await findCopy();
  let universe;
  try {
    universe = await create(copy, wasLost);
    if (wasLost) tellOfLoss(universe, copy);
    else if (copy && universe.start.population !== "0") say(`This is the drawing that you had at ${timeOf(copy)}.`);
  } catch (error) {
    if (!(error instanceof Refusal) || !copy) throw error;
    universe = await create();
    await shelf.put({ ...copy, edited: true });
    fail(`Your drawing is still kept under Open, but could not be opened: ${messageOf(error)}`);
  }
  id = universe.id;
  remember("universe", id);
  update({ universe });
}

/**
 * Says that the server has lost the universe, and what has come back.
 * @param {Universe} universe
 * @param {Copy | undefined} copy
 */
function tellOfLoss(universe, copy) {
  const cause = "Vida was restarted, or has too many pages open.";
  if (!copy) {
    fail(`${cause} This browser has no copy of what was on the board.`);
  } else if (recall("behind")) {
    fail(`${cause} The last change was not kept, so this is the drawing as it was at ${timeOf(copy)}.`);
  } else {
    say(`${cause} Your drawing is back, at generation ${figure(universe.generation)}. Undo and any search are gone.`);
  }
}

/** @param {Copy} copy */
export function timeOf(copy) {
  return new Date(copy.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
