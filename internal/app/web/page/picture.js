// Fetches what the camera sees: a shade for each pixel, as the server has sampled it.

import { cellAt } from "./camera.js";
import { fail } from "./notice.js";
import { state, update, watch, watchUniverse } from "./store.js";
import { call } from "./universe.js";

/** @import {Cell, Universe} from "./types.js" */

/**
 * Each pixel is a square of 2^shift cells a side, and the first is at (x, y).
 * @typedef {Cell & {shift: number, width: number, height: number, shades: Uint8Array}} Picture
 */

/** The shades of the package render, and of look.go. Those from faintest up hold ever more live cells. */
export const shade = { unknown: 1, orphanDead: 2, orphanAlive: 3, dotOnDead: 12, dotOnAlive: 13, faintest: 16 };

/** @param {number} value */
export function holdsLife(value) {
  return value >= shade.faintest || value === shade.orphanAlive || value === shade.dotOnAlive;
}

/**
 * Says whether a cell is alive, as the board shows it.
 * @param {Cell} cell
 */
export function isAlive(cell) {
  const stroke = state.pendingStrokes.findLast(({ cells }) => cells.some(({ x, y }) => x === cell.x && y === cell.y));
  if (stroke) return stroke.alive;
  const { picture } = state;
  if (picture?.shift !== 0) return false;
  return holdsLife(picture.shades[Number(cell.y - picture.y) * picture.width + Number(cell.x - picture.x)]);
}

async function fetchPicture() {
  const { camera } = state;
  const shift = Math.max(0, Math.ceil(-Math.log2(camera.zoom)));
  const corner = cellAt(camera, 0, 0);
  const [x, y] = [corner.x, corner.y].map((n) => (n >> BigInt(shift)) << BigInt(shift));
  const [width, height] = [camera.width, camera.height].map((n) => Math.ceil(n / camera.zoom / 2 ** shift) + 2);
  const view = { x, y, shift, width, height };
  const response = await call("GET", "/view", view);
  update({ picture: { ...view, shades: new Uint8Array(await response.arrayBuffer()) } });
}

/** @type {Promise<void> | undefined} */
let fetching;
let isStale = false;

/** Gets the picture anew. Only one request is under way at a time. */
function refresh() {
  if (!state.universe) return;
  isStale = true;
  fetching ??= (async () => {
    while (isStale) {
      isStale = false;
      await fetchPicture().catch(fail);
    }
    fetching = undefined;
  })();
}

/** Resolves once the picture is that of the present universe and camera. */
export const whenPictured = () => fetching ?? Promise.resolve();

/**
 * Returns a text that changes whenever the picture may: a job that has ended can mark cells.
 * @param {Universe | undefined} universe
 */
const contentOf = (universe) => [universe?.revision, universe?.jobs.map((job) => job.id + job.status)].join(" ");

export function setUpPicture() {
  watch(["camera"], refresh);
  watchUniverse((universe, before) => {
    if (contentOf(universe) !== contentOf(before)) refresh();
  });
}
