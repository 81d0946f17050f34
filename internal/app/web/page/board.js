// Paints the board from the state.

import { areaOf, boxOf, cellAt, pointOf } from "./camera.js";
import { canvas } from "./dom.js";
import { layerOf } from "./layer.js";
import { state, update, watch } from "./store.js";
import { colour, darkScheme } from "./theme.js";

/** @import {Layer} from "./layer.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Universe} from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const leastGridZoom = 6;

/**
 * Returns the side, in pixels, at which a live pixel of a wide view is drawn: the fewer there are, the larger.
 * @param {number} count
 */
const speckSize = (count) => Math.max(2, Math.min(6, Math.round(60 / Math.sqrt(count))));

/** @type {Layer | undefined} That of the present picture, once it has been painted. */
let layer;
let isDue = false;

function repaint() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    paint();
  });
}

function paint() {
  const { camera, picture, universe } = state;
  const [width, height] = [camera.width, camera.height].map((n) => Math.round(n * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false });
  if (!pen) return;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.fillStyle = colour("paper");
  pen.fillRect(0, 0, camera.width, camera.height);
  if (!universe || !picture) return;
  layer ??= layerOf(picture);
  if (universe.bounded) paintOutside(pen, universe);
  paintCells(pen, picture, layer);
  paintPending(pen);
  if (camera.zoom >= leastGridZoom) paintGrid(pen);
  if (universe.bounded) paintEdge(pen, universe);
  paintDots(pen, picture, layer);
  paintSelection(pen, universe, picture, layer);
  paintRings(pen, universe);
}

/**
 * Returns the side of a picture's pixel on the board, and a function that gives the corner of each.
 * @param {Picture} picture
 */
function placing(picture) {
  const side = state.camera.zoom * 2 ** picture.shift;
  const [left, top] = pointOf(state.camera, picture);
  /** @type {(index: number) => [number, number]} */
  const cornerOf = (index) => [left + (index % picture.width) * side, top + Math.floor(index / picture.width) * side];
  return { side, cornerOf };
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Layer} layer
 */
function paintCells(pen, picture, { image, specks }) {
  const { side, cornerOf } = placing(picture);
  pen.imageSmoothingEnabled = side < 2;
  pen.drawImage(image, ...cornerOf(0), picture.width * side, picture.height * side);
  if (side >= 2) return;
  pen.fillStyle = colour("ink");
  const size = speckSize(specks.length);
  for (const [x, y] of specks.map(cornerOf)) pen.fillRect(x + (side - size) / 2, y + (side - size) / 2, size, size);
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Layer} layer
 */
function paintDots(pen, picture, { dots }) {
  const { side, cornerOf } = placing(picture);
  const size = side < leastGridZoom ? side : 0.44 * side;
  pen.fillStyle = colour("dot");
  for (const [x, y] of dots.map(cornerOf)) {
    pen.beginPath();
    pen.arc(x + side / 2, y + side / 2, size / 2, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @param {Pen} pen */
function paintPending(pen) {
  const { camera } = state;
  for (const { cells, alive } of state.pendingStrokes) {
    pen.fillStyle = colour(alive ? "ink" : "paper");
    for (const cell of cells) pen.fillRect(...pointOf(camera, cell), camera.zoom, camera.zoom);
  }
}

/** @param {Pen} pen */
function paintGrid(pen) {
  const { camera } = state;
  const [left, top] = pointOf(camera, cellAt(camera, 0, 0));
  pen.fillStyle = colour("grid");
  for (let x = left; x < camera.width; x += camera.zoom) pen.fillRect(Math.round(x), 0, 1, camera.height);
  for (let y = top; y < camera.height; y += camera.zoom) pen.fillRect(0, Math.round(y), camera.width, 1);
}

/**
 * @param {Pen} pen
 * @param {Universe} universe
 */
function paintOutside(pen, universe) {
  const { camera } = state;
  pen.beginPath();
  pen.rect(0, 0, camera.width, camera.height);
  pen.rect(...boxOf(camera, areaOf(universe.frame)));
  pen.fillStyle = colour(universe.topology === "free" ? "unknown" : "grid");
  pen.fill("evenodd");
}

/**
 * Draws the edge of a grid: solid where nothing crosses it, and else dashed.
 * @param {Pen} pen
 * @param {Universe} universe
 */
function paintEdge(pen, universe) {
  outline(pen, boxOf(state.camera, areaOf(universe.frame)), "quiet", universe.topology !== "box");
}

/**
 * @param {Pen} pen
 * @param {[number, number, number, number]} box
 * @param {string} name The colour's.
 * @param {boolean} isDashed
 */
function outline(pen, [x, y, width, height], name, isDashed) {
  // Dashes far beyond the board would still cost time.
  const near = (/** @type {number} */ n) => Math.max(-10, Math.min(n, state.camera.width + state.camera.height));
  pen.strokeStyle = colour(name);
  pen.lineWidth = 2;
  pen.setLineDash(isDashed ? [6, 4] : []);
  pen.strokeRect(near(x), near(y), near(x + width) - near(x), near(y + height) - near(y));
  pen.setLineDash([]);
}

/**
 * @param {Pen} pen
 * @param {Universe} universe
 * @param {Picture} picture
 * @param {Layer} layer
 */
function paintSelection(pen, universe, picture, layer) {
  const { camera, dragged } = state;
  const selected = universe.selection && areaOf(universe.selection);
  const area = dragged ?? selected;
  if (!area) return;
  const box = boxOf(camera, area);
  pen.save();
  pen.globalAlpha = 0.12;
  pen.fillStyle = colour("accent");
  pen.fillRect(...box);
  if (dragged?.isMove && selected) {
    // Show the cells where they would land.
    const [x, y] = pointOf(camera, selected);
    pen.beginPath();
    pen.rect(...box);
    pen.clip();
    pen.translate(box[0] - x, box[1] - y);
    pen.globalAlpha = 0.5;
    paintCells(pen, picture, layer);
  }
  pen.restore();
  outline(pen, box, "accent", true);
}

/**
 * Marks the keyboard's cursor, and any cell that an answer names.
 * @param {Pen} pen
 * @param {Universe} universe
 */
function paintRings(pen, universe) {
  const { camera, cursor } = state;
  if (cursor) outline(pen, boxOf(camera, { ...cursor, width: 1n, height: 1n }), "accent", false);
  for (const { cell } of universe.jobs) {
    if (!cell) continue;
    const [x, y] = pointOf(camera, { x: BigInt(cell.x), y: BigInt(cell.y) });
    pen.beginPath();
    pen.arc(x + camera.zoom / 2, y + camera.zoom / 2, Math.max(7, 0.75 * camera.zoom), 0, 2 * Math.PI);
    pen.strokeStyle = colour("ring");
    pen.lineWidth = 3;
    pen.stroke();
  }
}

export function setUpBoard() {
  const measure = () => update({ camera: { ...state.camera, width: canvas.clientWidth, height: canvas.clientHeight } });
  measure();
  new ResizeObserver(measure).observe(canvas);

  const relayer = () => {
    layer = undefined;
    repaint();
  };
  darkScheme.addEventListener("change", relayer);
  watch(["picture"], relayer);
  watch(["camera", "pendingStrokes", "dragged", "cursor", "universe"], repaint);
}
