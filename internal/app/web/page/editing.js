// The commands that change cells: strokes, the selection, the clipboard, undo and clear.

import { act } from "./actions.js";
import { areaOf, holds } from "./camera.js";
import { button, element, onClick } from "./dom.js";
import { say } from "./notice.js";
import { isAlive, whenPictured } from "./picture.js";
import { state, update, watch } from "./store.js";
import { call, send } from "./universe.js";
import { keepingInSight } from "./view.js";

/** @import {Area, Cell, Query, Stroke} from "./types.js" */

/**
 * Begins a stroke, which makes each of its cells what the first is not.
 * @param {Cell} first
 * @returns {Stroke}
 */
export function beginStroke(first) {
  const stroke = { cells: [first], alive: !isAlive(first), placedBy: state.universe?.placed_by ?? "" };
  update({ pendingStrokes: [...state.pendingStrokes, stroke], isPlaying: false });
  return stroke;
}

/** @param {Stroke} stroke */
export function dropStroke(stroke) {
  update({ pendingStrokes: state.pendingStrokes.filter((other) => other !== stroke) });
}

/**
 * Sends a stroke. It is pending until the picture has it.
 * @param {Stroke} stroke
 */
export function commit(stroke) {
  const { x, y } = stroke.cells[0];
  const cells = stroke.cells.map((cell) => [Number(cell.x - x), Number(cell.y - y)]);
  const frame = state.universe?.bounded && areaOf(state.universe.frame);
  if (frame && !stroke.cells.some((cell) => holds(frame, cell))) {
    dropStroke(stroke);
    say("Cells can be drawn only on the grid. Its size is under Run.");
    return;
  }
  const body = JSON.stringify({ x: String(x), y: String(y), cells, alive: stroke.alive });
  act(async () => {
    try {
      await send("POST", "/cells", { placed_by: stroke.placedBy }, body);
      await whenPictured();
    } finally {
      dropStroke(stroke);
    }
  });
}

export const undo = () => act(() => keepingInSight(() => send("POST", "/undo")));
export const redo = () => act(() => keepingInSight(() => send("POST", "/redo")));
const clear = () => act(() => keepingInSight(() => send("POST", "/clear")));

/**
 * Sends a change of the selection. What has been dragged stays on show until the picture has it.
 * @param {string} method
 * @param {string} path
 * @param {Query} [query]
 */
function changeSelection(method, path, query) {
  const { dragged } = state;
  act(async () => {
    try {
      await send(method, path, query);
      await whenPictured();
    } finally {
      if (state.dragged === dragged) update({ dragged: undefined });
    }
  });
}

/** @param {Area} [area] Without one, nothing is selected. */
export function selectArea(area) {
  changeSelection("PUT", "/selection", area && { x: area.x, y: area.y, width: area.width, height: area.height });
}

export function selectAll() {
  update({ tool: "select" });
  if (state.universe) selectArea(areaOf(state.universe.used));
}

/**
 * @param {bigint} dx
 * @param {bigint} dy
 */
export const moveSelection = (dx, dy) => changeSelection("POST", "/selection/move", { dx, dy });

/** @param {"turn" | "flip-x" | "flip-y" | "delete"} action */
export const editSelection = (action) => changeSelection("POST", `/selection/${action}`);

async function copySelection() {
  const copied = await (await call("GET", "/file", { format: "rle", part: "selection" })).text();
  update({ copied });
  try {
    await navigator.clipboard.writeText(copied);
    say("Copied, as RLE.");
  } catch {
    say("Copied, for the Paste button. The browser keeps this page from the clipboard.");
  }
}

export const copy = () => act(copySelection);

export function cut() {
  act(async () => {
    await copySelection();
    await send("POST", "/selection/delete");
  });
}

/**
 * Adds a pattern in the middle of the board, and selects it so that it can be moved.
 * @param {string} text
 */
export function paste(text) {
  act(async () => {
    await send("POST", "/paste", { x: state.camera.x, y: state.camera.y }, text);
    update({ tool: "select" });
  });
}

export function setUpEditing() {
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("clear", clear);
  onClick("turn", () => editSelection("turn"));
  onClick("flip", () => editSelection("flip-x"));
  onClick("delete", () => editSelection("delete"));
  onClick("copy", copy);
  onClick("paste", () => paste(state.copied));
  watch(["universe", "tool", "copied"], () => {
    const { universe, tool, copied } = state;
    button("undo").disabled = !universe?.can_undo;
    button("redo").disabled = !universe?.can_redo;
    element("selection").hidden = !universe?.selection && !(tool === "select" && copied);
    for (const id of ["turn", "flip", "copy", "delete"]) button(id).disabled = !universe?.selection;
    button("paste").disabled = !copied;
  });
}
