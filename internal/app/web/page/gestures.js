// Drawing, selecting, panning and zooming, by mouse and by touch.

import { areaBetween, areaOf, cellAt, holds, magnified, panned } from "./camera.js";
import { canvas } from "./dom.js";
import { beginStroke, commit, dropStroke, moveSelection, selectArea } from "./editing.js";
import { state, update } from "./store.js";
import { toolInForce } from "./tools.js";

/** @import {Area, Cell} from "./types.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * What one pointer is doing, other than panning.
 * @typedef {{move: (cell: Cell) => void, end: () => void, cancel: () => void}} Drag
 */

/**
 * Returns the cells on a straight line, but for the first.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const dx = Number(to.x - from.x);
  const dy = Number(to.y - from.y);
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  return Array.from({ length }, (_, i) => ({
    x: from.x + BigInt(Math.round((dx * (i + 1)) / length)),
    y: from.y + BigInt(Math.round((dy * (i + 1)) / length)),
  }));
}

/**
 * @param {Cell} first
 * @returns {Drag}
 */
function drawing(first) {
  let stroke = beginStroke(first);
  return {
    move(cell) {
      dropStroke(stroke);
      stroke = { ...stroke, cells: stroke.cells.concat(line(stroke.cells[stroke.cells.length - 1], cell)) };
      update({ pendingStrokes: [...state.pendingStrokes, stroke] });
    },
    end: () => commit(stroke),
    cancel: () => dropStroke(stroke),
  };
}

const dropDragged = () => update({ dragged: undefined });

/**
 * A press that does not move selects nothing.
 * @param {Cell} first
 * @returns {Drag}
 */
function selecting(first) {
  update({ dragged: undefined, isPlaying: false });
  return {
    move(cell) {
      const hasMoved = state.dragged || cell.x !== first.x || cell.y !== first.y;
      if (hasMoved) update({ dragged: { ...areaBetween(first, cell), isMove: false } });
    },
    end: () => selectArea(state.dragged),
    cancel: dropDragged,
  };
}

/**
 * @param {Cell} first
 * @param {Area} selected
 * @returns {Drag}
 */
function moving(first, selected) {
  let dx = 0n;
  let dy = 0n;
  return {
    move(cell) {
      dx = cell.x - first.x;
      dy = cell.y - first.y;
      update({ dragged: { ...selected, x: selected.x + dx, y: selected.y + dy, isMove: true } });
    },
    end: () => (dx || dy ? moveSelection(dx, dy) : dropDragged()),
    cancel: dropDragged,
  };
}

/**
 * Returns the drag that a press begins, or nothing if it pans.
 * @param {PointerEvent} event
 */
function begin(event) {
  if (event.button !== 0 || event.shiftKey || toolInForce() === "pan") return undefined;
  const cell = cellAt(state.camera, event.offsetX, event.offsetY);
  if (toolInForce() === "draw") return drawing(cell);
  const selected = state.universe?.selection && areaOf(state.universe.selection);
  return selected && holds(selected, cell) ? moving(cell, selected) : selecting(cell);
}

/**
 * Follows one finger of a pinch. The other stays on its cell.
 * @param {Point} from
 * @param {Point} to
 * @param {Point} other
 */
function pinch(from, to, other) {
  const reach = (/** @type {Point} */ point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
  update({ camera: magnified(state.camera, reach(to) / reach(from), other.x, other.y) });
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const pixelsToALine = 30;
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsToALine);
  const pixelsToDouble = event.ctrlKey ? 60 : 300; // a pinch on a touchpad comes as a wheel with Ctrl
  update({ camera: magnified(state.camera, 2 ** (-pixels / pixelsToDouble), event.offsetX, event.offsetY) });
}

export function setUpGestures() {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Drag | undefined} */
  let drag;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    update({ cursor: undefined });
    drag?.cancel(); // a second finger makes it a pinch
    drag = pointers.size === 1 ? begin(event) : undefined;
  });
  canvas.addEventListener("pointermove", (event) => {
    update({ pointedAt: cellAt(state.camera, event.offsetX, event.offsetY) });
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.offsetX, y: event.offsetY };
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (drag) drag.move(cellAt(state.camera, to.x, to.y));
    else if (other) pinch(from, to, other);
    else update({ camera: panned(state.camera, to.x - from.x, to.y - from.y) });
  });
  canvas.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    drag?.end();
    drag = undefined;
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    drag?.cancel();
    drag = undefined;
  });
  canvas.addEventListener("pointerleave", () => update({ pointedAt: undefined }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", wheel, { passive: false });
}
