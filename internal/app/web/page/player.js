// Running forward: play, pause, step, going to a generation, and back to the start.

import { act, actUnderSettings, isAnotherWaiting } from "./actions.js";
import { button, element, input, onClick, onSubmit, select, setText } from "./dom.js";
import { startJob } from "./jobs.js";
import { say } from "./notice.js";
import { whenPictured } from "./picture.js";
import { state, update, watch, watchUniverse } from "./store.js";
import { call, send } from "./universe.js";
import { keepingInSight } from "./view.js";
import { figure, parseGeneration } from "./words.js";

/** @import {Universe} from "./types.js" */
/** @typedef {{generations: bigint, milliseconds: number}} Pace The generations of a frame, and its least time. */

/** How long a step may take after Pause, in milliseconds, before the server is asked to cut it short. */
const pauseGrace = 150;

/** How long a single step runs, in milliseconds, before it shows as playing and so can be paused. */
const slowStep = 400;

/** @returns {Pace} */
function chosenPace() {
  const [generations, milliseconds] = select("pace").value.split(" ");
  return { generations: BigInt(generations), milliseconds: Number(milliseconds) };
}

/**
 * Returns how long an ancestor has still to run. For any other pattern, that is 0 or less.
 * @param {Universe} universe
 */
export function generationsToTarget({ generation, target_generation: target = generation }) {
  return BigInt(target) - BigInt(generation);
}

/** @param {number} milliseconds */
export const rest = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Runs some generations, or fewer if the playing stops meanwhile.
 * @param {bigint} generations
 * @param {boolean} continues
 * @param {() => boolean} isPaused
 */
async function advance(generations, continues, isPaused) {
  const pauser = setInterval(() => {
    if (isPaused()) call("POST", "/pause").catch(() => {}); // the step itself tells of any failure
  }, pauseGrace);
  try {
    return await send("POST", "/advance", { generations, continues });
  } finally {
    clearInterval(pauser);
  }
}

/**
 * Plays until it is paused, or an ancestor has become its target.
 * @param {() => Pace} paceNow
 * @returns {Promise<boolean>} Whether it has come to the target.
 */
export async function play(paceNow) {
  if (isAnotherWaiting()) return false; // it came too early to stop the playing
  update({ isPlaying: true });
  try {
    for (let continues = false; state.isPlaying && state.universe; continues = true) {
      const { generations, milliseconds } = paceNow();
      const toTarget = generationsToTarget(state.universe);
      const isLast = toTarget > 0n && toTarget <= generations;
      const frame = milliseconds ? rest(milliseconds) : new Promise(requestAnimationFrame);
      const { note } = await advance(isLast ? toTarget : generations, continues, () => !state.isPlaying);
      if (note || isLast) return isLast && !note && state.isPlaying;
      await whenPictured();
      await frame;
    }
    return false;
  } finally {
    update({ isPlaying: false });
  }
}

export function togglePlay() {
  if (state.isPlaying) {
    update({ isPlaying: false });
    return;
  }
  actUnderSettings(async () => {
    if (await play(chosenPace)) say("This is the generation that you went back from. Play goes on from here.");
  });
}

export function step() {
  actUnderSettings(async () => {
    let isSlow = false;
    const timer = setTimeout(() => {
      isSlow = true;
      update({ isPlaying: true });
    }, slowStep);
    try {
      await advance(1n, false, () => isSlow && !state.isPlaying);
    } finally {
      clearTimeout(timer);
      update({ isPlaying: false });
    }
  });
}

export const rewind = () => act(() => keepingInSight(() => send("POST", "/rewind")));

export function setUpPlayer() {
  onClick("play", togglePlay);
  onClick("step", step);
  onClick("rewind", rewind);
  onSubmit("jump", () => actUnderSettings(() => startJob("run", { to: parseGeneration(input("jump-to").value) })));
  watch(["isPlaying"], () => setText(button("play"), state.isPlaying ? "Pause" : "Play"));
  watchUniverse((universe) => {
    setText(element("name"), universe.name);
    for (const key of /** @type {const} */ (["generation", "population"])) {
      setText(element(key), figure(universe[key]));
      element(key).title = universe[key];
    }
    button("rewind").disabled = universe.revision === universe.start.revision;
  });
}
