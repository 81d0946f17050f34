// This tab's universe on the server. If the server has lost it, it is made anew from the browser's copy.

import { NoAnswer, Refusal, request } from "./api.js";
import { dismiss, fail, say } from "./notice.js";
import * as shelf from "./shelf.js";
import { state, update } from "./store.js";
import { isDuplicate, recall, remember } from "./tab.js";
import { figure, messageOf } from "./words.js";

/** @import {Copy} from "./shelf.js" */
/** @import {Query, Universe} from "./types.js" */

let id = isDuplicate ? "" : recall("universe");

/** @type {Promise<void> | undefined} */
let restoring;

/** The milliseconds between two requests to a server that does not answer. */
const retryInterval = 2000;
let retrying = 0;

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
    if (error instanceof NoAnswer) askAgainSoon(error);
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  if (asked === id) restoring ??= restore().finally(() => (restoring = undefined));
  await restoring;
  return ask();
}

/**
 * Asks for the universe until the server is back, and then takes away the message that it is not.
 * @param {NoAnswer} error
 */
function askAgainSoon({ message }) {
  clearTimeout(retrying);
  retrying = setTimeout(async () => {
    const universe = await send("GET", "").catch(() => undefined); // that calls this again
    if (universe && state.notice?.text === message) dismiss();
  }, retryInterval);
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
 * Returns what a copy's files do not say.
 * @param {Copy} copy
 * @returns {Query}
 */
export const settingsOf = ({ world, task, generations }) => ({ world, task, generations });

/**
 * Starts a universe.
 * @param {Copy} [copy]
 * @param {boolean} [isOwn] This tab has made the copy, and goes on with it. Any other is left as it is.
 * @returns {Promise<Universe>}
 */
async function create(copy, isOwn) {
  const query = copy && { ...settingsOf(copy), drawing: isOwn && copy.drawing, edited: isOwn && copy.edited };
  let universe = await (await request("POST", "universes", query, copy?.start)).json();
  for (const part of /** @type {const} */ (["target", "later"])) {
    if (!copy?.[part]) continue;
    universe = await (await request("PUT", `universes/${universe.id}`, { part, continues: true }, copy[part])).json();
  }
  return universe;
}

/** Returns the copy of this tab's drawing, or for a new tab the latest. A browser without storage has none. */
async function findCopy() {
  const drawing = recall("drawing");
  if (!drawing && recall("behind")) return undefined; // this tab had a drawing, which was never kept
  const finding = drawing ? shelf.get(drawing) : shelf.list().then((copies) => copies[0]);
  return finding.catch(() => undefined);
}

async function restore() {
  const wasLost = id !== "";
  const copy = await findCopy();
  let universe;
  try {
    universe = await create(copy, wasLost && copy?.drawing === recall("drawing"));
    tell(universe, copy, wasLost);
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
 * Says what has come to the board, and what has not.
 * @param {Universe} universe
 * @param {Copy | undefined} copy
 * @param {boolean} wasLost This tab had a universe.
 */
function tell(universe, copy, wasLost) {
  const cause = wasLost ? "Vida was restarted, or has too many pages open. " : "";
  if (!copy) {
    if (wasLost) fail(`${cause}This browser has no copy of what was on the board.`);
  } else if (recall("behind")) {
    fail(`${cause}The last change was not kept, so this is the drawing as it was at ${timeOf(copy)}.`);
  } else if (wasLost) {
    say(`${cause}Your drawing is back, at generation ${figure(universe.generation)}. Undo and any search are gone.`);
  } else if (universe.start.population !== "0") {
    say(`This is the drawing that you had at ${timeOf(copy)}.`);
  }
}

/** @param {Copy} copy */
export function timeOf(copy) {
  return new Date(copy.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
