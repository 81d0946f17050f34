// Moves the camera: at the user's word, and where a change would leave nothing in sight.

import { areaOf, fitted, leastDrawingZoom, magnified } from "./camera.js";
import { onClick, scrollToBoard } from "./dom.js";
import { holdsLife, whenPictured } from "./picture.js";
import { state, update, watchUniverse } from "./store.js";

/** @import {Universe} from "./types.js" */

/** A pattern that is smaller than this on the board, in pixels, is taken to be lost. */
const leastPixels = 20;

/** @param {Universe} universe */
const extentOf = (universe) => areaOf(universe.bounded ? universe.frame : universe.used);

/** Shows the whole pattern, or the whole of a bounded grid. */
export function fit() {
  if (state.universe) update({ camera: fitted(state.camera, extentOf(state.universe)) });
}

/** @param {number} factor */
export function zoom(factor) {
  update({ camera: magnified(state.camera, factor) });
}

/**
 * Makes a change, and then fits the view if it no longer suits the pattern.
 * @param {() => Promise<unknown>} change
 */
export async function keepingInSight(change) {
  const before = state.universe;
  await change();
  await whenPictured();
  const { universe, camera, picture } = state;
  if (!universe || universe.revision === before?.revision) return;
  const { width, height } = extentOf(universe);
  const isTiny = camera.zoom < leastDrawingZoom && Number(width > height ? width : height) * camera.zoom < leastPixels;
  const isOutOfSight = universe.population !== "0" && !picture?.shades.some(holdsLife);
  const isOnAnotherGrid = universe.bounded && JSON.stringify(universe.frame) !== JSON.stringify(before?.frame);
  const isAnotherDrawing = universe.drawing !== before?.drawing;
  if (isTiny || isOutOfSight || isOnAnotherGrid || isAnotherDrawing) fit();
}

export function setUpView() {
  onClick("fit", fit);
  onClick("zoom-in", () => zoom(2));
  onClick("zoom-out", () => zoom(0.5));
  watchUniverse((universe, before) => {
    const isPlaced = universe.placed_by && universe.placed_by !== before?.placed_by;
    if (!before || isPlaced) fit();
    if (isPlaced) scrollToBoard();
  });
}
