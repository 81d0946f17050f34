// Drawing, selecting and panning by keyboard, while the board has the focus.

import { areaBetween, leastDrawingZoom, panned, pointOf } from "./camera.js";
import { canvas } from "./dom.js";
import { beginStroke, commit, moveSelection, selectArea } from "./editing.js";
import { state, update } from "./store.js";
import { toolInForce } from "./tools.js";

/** @import {Cell} from "./types.js" */

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const panPixels = 60;

/** @type {Cell | undefined} The corner at which a selection has been begun. */
let corner;

/** @param {Cell} cell */
function isInSight(cell) {
  const { camera } = state;
  const [x, y] = pointOf(camera, cell);
  return x >= 0 && y >= 0 && x + camera.zoom <= camera.width && y + camera.zoom <= camera.height;
}

/** Returns the cursor, or the middle of the board if that is not in sight. */
function cursorCell() {
  const { cursor, camera } = state;
  return cursor && isInSight(cursor) ? cursor : { x: camera.x, y: camera.y };
}

/**
 * @param {number} dx
 * @param {number} dy
 */
function moveCursor(dx, dy) {
  const from = cursorCell();
  const cursor = { x: from.x + BigInt(dx), y: from.y + BigInt(dy) };
  const { camera } = state;
  if (!isInSight(cursor)) update({ camera: panned(camera, -dx * camera.zoom, -dy * camera.zoom) });
  update({ cursor });
  if (corner && state.dragged) update({ dragged: { ...areaBetween(corner, cursor), isMove: false } });
}

/** Draws the cursor's cell, or begins or ends a selection there. */
function press() {
  const cursor = cursorCell();
  update({ cursor });
  if (toolInForce() === "draw") {
    commit(beginStroke(cursor));
  } else if (corner && state.dragged) {
    corner = undefined;
    selectArea(state.dragged);
  } else {
    corner = cursor;
    update({ dragged: { ...areaBetween(cursor, cursor), isMove: false } });
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const way = arrows[event.key];
  const isPress = event.key === " " || event.key === "Enter";
  if ((!way && !isPress) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [dx, dy] = way ?? [0, 0];
  const canAim = toolInForce() !== "pan" && state.camera.zoom >= leastDrawingZoom;
  if (event.shiftKey || !canAim) update({ camera: panned(state.camera, -panPixels * dx, -panPixels * dy) });
  else if (isPress) press();
  else if (toolInForce() === "select" && state.universe?.selection && !corner) moveSelection(BigInt(dx), BigInt(dy));
  else moveCursor(dx, dy);
}

export function setUpCursor() {
  canvas.addEventListener("keydown", onKey);
}
