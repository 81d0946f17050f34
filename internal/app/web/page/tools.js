// What a drag on the board does and where, and saying so.

import { leastDrawingZoom } from "./camera.js";
import { button, canvas, element, onClick, setText } from "./dom.js";
import { state, update, watch } from "./store.js";
import { zoom } from "./view.js";

/** @import {Tool} from "./types.js" */

/** @type {Tool[]} */
const tools = ["draw", "select", "pan"];

/** The zoom that choosing to draw goes to, from one where cells are too small. */
const drawingZoom = 8;

const isTooFarToDraw = () => state.tool === "draw" && state.camera.zoom < leastDrawingZoom;

/** @returns {Tool} */
export const toolInForce = () => (isTooFarToDraw() ? "pan" : state.tool);

/** @param {Tool} tool */
export function chooseTool(tool) {
  update({ tool, dragged: undefined });
  if (isTooFarToDraw()) zoom(drawingZoom / state.camera.zoom);
}

function hint() {
  const { universe, tool, pendingStrokes } = state;
  if (isTooFarToDraw()) return "Dragging pans. Zoom in to draw.";
  if (tool === "select") return "Drag over some cells to select them.";
  const isBlank = universe?.used.width === "0" && universe.revision === universe.start.revision;
  const isUntouched = isBlank && pendingStrokes.length === 0;
  return isUntouched && tool === "draw" ? "Draw some cells, paste a pattern, or open an example." : "";
}

function showPlace() {
  const cell = state.camera.zoom >= leastDrawingZoom && (state.cursor ?? state.pointedAt);
  setText(element("place-name"), cell ? `(${cell.x}, ${cell.y})` : "");
}

export function setUpTools() {
  watch(["cursor", "pointedAt"], showPlace);
  for (const tool of tools) onClick(tool, () => chooseTool(tool));
  watch(["tool", "camera", "universe", "pendingStrokes"], () => {
    for (const tool of tools) button(tool).ariaPressed = String(tool === toolInForce());
    canvas.dataset.drag = toolInForce();
    setText(element("board-hint"), hint());
  });
}
