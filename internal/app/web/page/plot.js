// The plot of the population over the present run. A jump leaves a gap, since nothing is known of what lies between.

import { element, pick, setText } from "./dom.js";
import { state, watchUniverse } from "./store.js";
import { figure } from "./words.js";

/** @import {Universe} from "./types.js" */
/** @typedef {{generation: bigint, population: bigint, isJoined: boolean}} Sample `isJoined` is to the one before. */

const mostSamples = 600;

/** The milliseconds between two drawings. The board needs the time. */
const drawingInterval = 150;

/** The size of the SVG's view box. */
const width = 1000n;
const height = 100n;

/** @type {Sample[]} */
let samples = [];
let isDue = false;

/**
 * Drops every other sample, but none at the edge of a gap.
 * @param {Sample[]} all
 */
const thinned = (all) => all.filter((sample, i) => i % 2 === 0 || !sample.isJoined || !all[i + 1]?.isJoined);

/**
 * @param {Universe} universe
 * @param {Universe | undefined} before
 */
function record(universe, before) {
  if (universe.revision === before?.revision) return;
  const generation = BigInt(universe.generation);
  if (universe.start.revision !== before?.start.revision) {
    const { start } = universe;
    samples = [{ generation: BigInt(start.generation), population: BigInt(start.population), isJoined: false }];
  }
  samples = samples.filter((sample) => sample.generation < generation);
  if (samples.length >= mostSamples) samples = thinned(samples).slice(1 - mostSamples);
  const last = samples.at(-1)?.generation;
  const wasPlayed = state.isPlaying && String(last) === before?.generation;
  const isJoined = wasPlayed || last === generation - 1n;
  samples.push({ generation, population: BigInt(universe.population), isJoined });
  if (!isDue) setTimeout(draw, drawingInterval);
  isDue = true;
}

function draw() {
  isDue = false;
  const first = samples[0].generation;
  const last = samples[samples.length - 1].generation;
  const most = samples.reduce((highest, { population }) => (population > highest ? population : highest), 1n);
  const span = last > first ? last - first : 1n;
  let line = "";
  let points = "";
  samples.forEach(({ generation, population, isJoined }, i) => {
    const point = `${((generation - first) * width) / span} ${height - (population * height) / most}`;
    line += `${isJoined && i > 0 ? "L" : "M"}${point}`;
    if (!samples[i + 1]?.isJoined) points += `M${point}h0`;
  });
  pick("#plot-line", SVGPathElement).setAttribute("d", line);
  pick("#plot-points", SVGPathElement).setAttribute("d", points);
  setText(element("plot-most"), brief(most));
  setText(element("plot-least"), "0");
  setText(element("plot-first"), figure(first));
  setText(element("plot-last"), last > first ? figure(last) : "");
}

/**
 * Returns a number that is short enough to stand beside the plot.
 * @param {bigint} n
 */
function brief(n) {
  const digits = String(n);
  return digits.length <= 7 ? figure(n) : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

export function setUpPlot() {
  watchUniverse(record);
}
