// Keeps a copy of the drawing on the shelf, after each change, and says so if it cannot.

import { NoAnswer, Refusal } from "./api.js";
import { element, setText } from "./dom.js";
import * as shelf from "./shelf.js";
import { state, update, watch } from "./store.js";
import { recall, remember } from "./tab.js";
import { call } from "./universe.js";
import { messageOf } from "./words.js";

/** @import {Copy} from "./shelf.js" */
/** @import {Universe} from "./types.js" */

/** The population from which a macrocell file is tried before RLE, which might not fit. */
const mostCellsAsRuns = 4_000_000n;

/** The most bytes of a later generation that are kept. It can be had again from the start. */
const mostLaterBytes = 8_000_000;

/** The most bytes of a start that gets a picture. A larger one would slow each stroke. */
const mostPicturedBytes = 50_000;

/** @type {{copy: Copy, version: string} | undefined} The last that was put on the shelf. */
let kept;

/** @type {{file: ArrayBuffer, revision: string} | undefined} The last start, even if the shelf has refused it. */
let fetched;

/** The version and the revision that have last been tried, whether or not they could be kept. */
let triedVersion = "";
let triedRevision = "";

let keepingStart = Promise.resolve();
let keepingLater = Promise.resolve();

/** Resolves once the start of the present drawing is kept, or has failed to be. */
export const whenKept = () => keepingStart;

/** Resolves once the same is true of the generation on the board. */
export const whenAllKept = () => keepingLater;

/** Returns the file of the present drawing's start, if the page has it. */
export const startFile = () => (fetched?.revision === state.universe?.start.revision ? fetched?.file : undefined);

/**
 * Returns a text that changes with all that a copy holds, but for the later generation.
 * @param {Universe} u
 */
const versionOf = (u) => [u.drawing, u.start.revision, u.target_generation, u.task, u.task_generations].join(" ");

/**
 * Returns the file of a part, or else of the present generation, unless the universe has gone on to another.
 * @param {Universe} universe
 * @param {"start" | "target"} [part]
 */
async function fetchFile(universe, part) {
  const { population, revision } = part ? universe.start : universe;
  const [first, second] = BigInt(population) > mostCellsAsRuns ? ["mc", "rle"] : ["rle", "mc"];
  const most = part ? undefined : mostLaterBytes;
  const response = await call("GET", "/file", { format: first, part, most }).catch((/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal)) throw error;
    return call("GET", "/file", { format: second, part, most });
  });
  const sent = response.headers.get(part ? "Vida-Start-Revision" : "Vida-Revision");
  return sent === revision ? response.arrayBuffer() : undefined;
}

async function keepStart() {
  const { universe } = state;
  if (!universe || versionOf(universe) === triedVersion) return;
  const version = versionOf(universe);
  triedVersion = version;
  triedRevision = universe.start.revision;
  remember("behind", "yes");
  try {
    const start = await fetchFile(universe, "start");
    if (!start) return; // the next universe to arrive is kept in its place
    fetched = { file: start, revision: universe.start.revision };
    const target = universe.target_generation ? await fetchFile(universe, "target") : undefined;
    const { drawing, name, task, task_generations: generations } = universe;
    const { population } = universe.start;
    const edited = universe.edited && population !== "0";
    const copy = { drawing, saved: Date.now(), edited, name, population, start, target, task, generations };
    await shelf.put(copy);
    if (kept && kept.copy.drawing !== drawing && !kept.copy.edited) await shelf.remove(kept.copy.drawing);
    kept = { copy, version };
    remember("drawing", drawing);
    remember("behind", "");
    update({ unkept: "" });
  } catch (error) {
    if (error instanceof NoAnswer) triedVersion = "";
    const isTooLarge = error instanceof Refusal && error.status === 422;
    update({ unkept: isTooLarge ? "it is too large" : messageOf(error) });
  }
}

/** Adds a picture to the copy, by which the user can tell it from others. */
async function keepPicture() {
  await keepingStart;
  const last = kept;
  if (!last?.copy.edited || last.copy.picture || last.copy.start.byteLength > mostPicturedBytes) return;
  const response = await call("GET", "/file", { format: "png", part: "start" });
  const picture = await response.arrayBuffer();
  await keepingStart;
  if (kept !== last || !last.version.includes(String(response.headers.get("Vida-Start-Revision")))) return;
  last.copy.picture = picture;
  await shelf.put(last.copy);
}

async function keepLater() {
  await keepingStart;
  const { universe } = state;
  if (!universe || state.isPlaying || universe.revision === triedRevision) return;
  triedRevision = universe.revision;
  const isAtStart = universe.revision === universe.start.revision;
  const later = isAtStart ? undefined : await fetchFile(universe).catch(() => undefined);
  await keepingStart;
  if (kept?.version !== versionOf(universe)) return;
  Object.assign(kept.copy, { saved: Date.now(), later });
  await shelf.put(kept.copy);
}

export function setUpKeeper() {
  watch(["universe", "isPlaying"], () => {
    keepingStart = keepingStart.then(keepStart);
    keepingLater = keepingLater.then(keepLater).then(keepPicture).catch(() => {}); // the start gives both again
  });
  watch(["unkept"], () => {
    element("unkept").hidden = !state.unkept;
    setText(element("unkept"), `This browser keeps no copy of this pattern, so save it. The cause: ${state.unkept}`);
  });
  addEventListener("beforeunload", (event) => {
    if (state.unkept && recall("behind")) event.preventDefault();
  });
}
