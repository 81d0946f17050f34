// The part of the plane that the board shows. A camera never changes: these functions return another.

/** @import {Area, Cell, Rect} from "./types.js" */

/**
 * @typedef {object} Camera
 * @property {bigint} x The cell at the middle of the board.
 * @property {bigint} y
 * @property {number} withinX The part of a cell, which is kept apart since coordinates outgrow a number.
 * @property {number} withinY
 * @property {number} zoom Pixels to a cell.
 * @property {number} width The board's size in pixels.
 * @property {number} height
 */

const largestZoom = 64;
const smallestZoom = 2 ** -1000;

/** The zoom that a fit does not go beyond. */
const usualZoom = 24;

/** The least zoom at which a cell can be aimed at. */
export const leastDrawingZoom = 3;

/**
 * @param {Rect} rect
 * @returns {Area}
 */
export function areaOf({ x, y, width, height }) {
  return { x: BigInt(x), y: BigInt(y), width: BigInt(width), height: BigInt(height) };
}

/**
 * Returns the least area that holds two cells.
 * @param {Cell} a
 * @param {Cell} b
 * @returns {Area}
 */
export function areaBetween(a, b) {
  const [left, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [top, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { x: left, y: top, width: right - left + 1n, height: bottom - top + 1n };
}

/**
 * @param {Area} area
 * @param {Cell} cell
 */
export function holds(area, { x, y }) {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

/**
 * Returns the cell at a point of the board.
 * @param {Camera} camera
 * @param {number} x
 * @param {number} y
 * @returns {Cell}
 */
export function cellAt(camera, x, y) {
  return {
    x: camera.x + BigInt(Math.floor(camera.withinX + (x - camera.width / 2) / camera.zoom)),
    y: camera.y + BigInt(Math.floor(camera.withinY + (y - camera.height / 2) / camera.zoom)),
  };
}

/**
 * Returns the point at a cell's top-left corner.
 * @param {Camera} camera
 * @param {Cell} cell
 * @returns {[number, number]}
 */
export function pointOf(camera, cell) {
  return [
    (Number(cell.x - camera.x) - camera.withinX) * camera.zoom + camera.width / 2,
    (Number(cell.y - camera.y) - camera.withinY) * camera.zoom + camera.height / 2,
  ];
}

/**
 * Returns an area in pixels: its left, its top, its width and its height.
 * @param {Camera} camera
 * @param {Area} area
 * @returns {[number, number, number, number]}
 */
export function boxOf(camera, area) {
  return [...pointOf(camera, area), Number(area.width) * camera.zoom, Number(area.height) * camera.zoom];
}

/**
 * Moves the cells by some pixels.
 * @param {Camera} camera
 * @param {number} dx
 * @param {number} dy
 * @returns {Camera}
 */
export function panned(camera, dx, dy) {
  const across = camera.withinX - dx / camera.zoom;
  const down = camera.withinY - dy / camera.zoom;
  return {
    ...camera,
    x: camera.x + BigInt(Math.floor(across)),
    y: camera.y + BigInt(Math.floor(down)),
    withinX: across - Math.floor(across),
    withinY: down - Math.floor(down),
  };
}

/**
 * Zooms about a point.
 * @param {Camera} camera
 * @param {number} factor
 * @param {number} [x]
 * @param {number} [y]
 */
export function magnified(camera, factor, x = camera.width / 2, y = camera.height / 2) {
  const zoom = Math.max(smallestZoom, Math.min(largestZoom, camera.zoom * factor));
  const gain = 1 - zoom / camera.zoom;
  return panned({ ...camera, zoom }, (x - camera.width / 2) * gain, (y - camera.height / 2) * gain);
}

/**
 * Shows all of an area, clear of the buttons along the top of the board.
 * @param {Camera} camera
 * @param {Area} area
 * @returns {Camera}
 */
export function fitted(camera, { x, y, width, height }) {
  const buttonPixels = 52;
  const marginCells = 2;
  const across = camera.width / (Number(width) + marginCells);
  const down = (camera.height - buttonPixels) / (Number(height) + marginCells);
  const centred = {
    ...camera,
    x: x + width / 2n,
    y: y + height / 2n,
    withinX: Number(width % 2n) / 2,
    withinY: Number(height % 2n) / 2,
    zoom: Math.max(smallestZoom, Math.min(usualZoom, 0.94 * Math.min(across, down))),
  };
  return panned(centred, 0, buttonPixels / 2);
}
