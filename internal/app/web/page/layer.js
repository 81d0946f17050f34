// Turns a picture's shades into an image, which the board scales and moves until the next picture arrives.

import { holdsLife, shade } from "./picture.js";
import { colour } from "./theme.js";

/** @import {Picture} from "./picture.js" */

/**
 * @typedef {object} Layer
 * @property {HTMLCanvasElement} image
 * @property {number[]} specks The pixels that hold live cells, if they are few enough to be overlooked.
 * @property {number[]} dots The pixels of a job's overlay.
 */

/** With more pixels than this, a picture shows that it is not blank without help. */
const mostSpecks = 3000;

/** The opacity of the faintest shade, out of 255. */
const faintestInk = 90;

const image = document.createElement("canvas");
let pixels = new ImageData(1, 1);

/** Returns the pixel for each shade, as a canvas stores it. */
function palette() {
  const table = new Uint8ClampedArray(256 * 4);
  const channels = (/** @type {string} */ name) => [1, 3, 5].map((i) => parseInt(colour(name).slice(i, i + 2), 16));
  const ink = channels("ink");
  for (let value = shade.faintest; value < 256; value++) {
    const density = (value - shade.faintest) / (255 - shade.faintest);
    table.set([...ink, faintestInk + density * (255 - faintestInk)], 4 * value);
  }
  table.set([...ink, 255], 4 * shade.dotOnAlive);
  table.set([...channels("unknown"), 255], 4 * shade.unknown);
  table.set([...channels("orphan-dead"), 255], 4 * shade.orphanDead);
  table.set([...channels("orphan-alive"), 255], 4 * shade.orphanAlive);
  return new Uint32Array(table.buffer);
}

/**
 * Returns the layer of a picture. Its image is valid until the next call.
 * @param {Picture} picture
 * @returns {Layer}
 */
export function layerOf({ width, height, shades }) {
  if (pixels.width !== width || pixels.height !== height) {
    pixels = new ImageData(width, height);
    image.width = width;
    image.height = height;
  }
  const colours = palette();
  const words = new Uint32Array(pixels.data.buffer);
  const specks = [];
  const dots = [];
  for (let i = 0; i < shades.length; i++) {
    const value = shades[i];
    words[i] = colours[value];
    if (value === shade.dotOnDead || value === shade.dotOnAlive) dots.push(i);
    if (value !== 0 && specks.length <= mostSpecks && holdsLife(value)) specks.push(i);
  }
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  return { image, specks: specks.length <= mostSpecks ? specks : [], dots };
}
