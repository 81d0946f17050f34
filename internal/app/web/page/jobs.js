// The server's jobs: starting and stopping them, and asking how they are while any runs.

import { Refusal } from "./api.js";
import { download } from "./dom.js";
import { fail } from "./notice.js";
import { state, watchUniverse } from "./store.js";
import { call, send } from "./universe.js";

/** @import {Job, Query, Universe} from "./types.js" */

/** The milliseconds between two questions about a running job. */
const pollInterval = 250;

/** @type {Map<string, (universe: Universe) => void>} What is to follow the jobs that this page has started, by kind. */
const followUps = new Map();

/** @param {Job} job */
export const isRunning = (job) => job.status === "running";

/**
 * @param {string} kind
 * @param {Query} query
 * @param {(universe: Universe) => void} [followUp] It is called once the job has ended, unless the page has reloaded.
 */
export async function startJob(kind, query, followUp) {
  await send("POST", "/jobs", { ...query, kind });
  if (followUp) followUps.set(kind, followUp);
  if (state.universe) runFollowUps(state.universe);
}

/** @param {Universe} universe */
function runFollowUps(universe) {
  for (const [kind, followUp] of followUps) {
    if (universe.jobs.some((job) => job.kind === kind && isRunning(job))) continue;
    followUps.delete(kind);
    followUp(universe);
  }
}

/** @param {Job} job */
export function stopJob(job) {
  send("POST", `/jobs/${job.id}/stop`).catch(fail);
}

/**
 * Saves the file that a job has made.
 * @param {Job} job
 */
export async function saveFilm(job) {
  download(await (await call("GET", `/jobs/${job.id}/file`)).blob(), fileName("gif"));
}

/** @param {string} extension */
export function fileName(extension) {
  const mostLetters = 60;
  const words = state.universe?.name.slice(0, mostLetters).match(/[\p{L}\p{N}]+/gu) ?? ["pattern"];
  return `${words.join("-").toLowerCase()}.${extension}`;
}

export function setUpJobs() {
  let isDue = false;
  const poll = () => {
    isDue = false;
    send("GET", "").catch((/** @type {unknown} */ error) => {
      fail(error);
      if (error instanceof Refusal) pollSoon(); // it is busy; one that does not answer is asked again anyway
    });
  };
  const pollSoon = () => {
    if (!isDue) setTimeout(poll, pollInterval);
    isDue = true;
  };
  watchUniverse((universe) => {
    runFollowUps(universe);
    if (universe.jobs.some(isRunning)) pollSoon();
  });
}
