// The board shows part of the universe. The server sends a shade for each
// visible pixel, and the last such picture is moved and scaled until the next arrives.

import { call } from "./server.js";

/** @typedef {import("./server.js").State} State */
/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {Cell & {shift: number, width: number, height: number, shades: Uint8Array}} Picture */

const faintest = 16;
const largestZoom = 64;
const smallestZoom = 2 ** -1000;

const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Record<string, string>} Asking for a style is too slow to do in each frame. */
const colours = {};

/** @param {string} name */
export const colour = (name) =>
  (colours[`${name} ${dark.matches}`] ??= getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());

/** Returns the pixel for each shade, as a canvas stores it. */
function palette() {
  const pixels = new Uint8ClampedArray(256 * 4);
  const channels = (/** @type {string} */ name) => [1, 3, 5].map((i) => parseInt(colour(name).slice(i, i + 2), 16));
  const ink = channels("ink");
  for (let shade = faintest; shade < 256; shade++) {
    pixels.set([...ink, 70 + ((shade - faintest) * 185) / (255 - faintest)], 4 * shade);
  }
  ["unknown", "orphan-dead", "orphan-alive"].forEach((name, i) => pixels.set([...channels(name), 255], 4 * (i + 1)));
  return new Uint32Array(pixels.buffer);
}

export class Board {
  /** The cell at the middle of the board. Coordinates outgrow a number, so the part of a cell is kept apart. */
  middle = { x: 0n, y: 0n };
  within = { x: 0, y: 0 };
  /** Pixels to a cell. */
  zoom = 20;
  /** @type {State | undefined} */
  state;
  /** @type {Cell | undefined} The keyboard's cursor. */
  cursor;
  /** @type {{cells: Cell[], alive: boolean} | undefined} What has been drawn, but is not in the picture yet. */
  wet;

  /** @type {Picture | undefined} */
  #picture;
  #layer = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #palette = palette();
  /** @type {Promise<void> | undefined} */
  #fetching;
  #stale = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(error: unknown) => void} fail
   */
  constructor(canvas, fail) {
    this.canvas = canvas;
    this.fail = fail;
    new ResizeObserver(() => this.state && this.#moved()).observe(canvas);
    dark.addEventListener("change", () => {
      this.#palette = palette();
      this.#moved();
    });
  }

  /**
   * Returns the cell at a point of the board.
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  cellAt(x, y) {
    return {
      x: this.middle.x + BigInt(Math.floor(this.within.x + (x - this.canvas.clientWidth / 2) / this.zoom)),
      y: this.middle.y + BigInt(Math.floor(this.within.y + (y - this.canvas.clientHeight / 2) / this.zoom)),
    };
  }

  /**
   * Returns the point at a cell's top-left corner.
   * @param {Cell} cell
   * @returns {[number, number]}
   */
  pointOf(cell) {
    return [
      (Number(cell.x - this.middle.x) - this.within.x) * this.zoom + this.canvas.clientWidth / 2,
      (Number(cell.y - this.middle.y) - this.within.y) * this.zoom + this.canvas.clientHeight / 2,
    ];
  }

  /** @param {Cell} cell */
  isAlive(cell) {
    const p = this.#picture;
    const shade = p?.shift === 0 ? p.shades[Number(cell.y - p.y) * p.width + Number(cell.x - p.x)] : 0;
    return shade >= faintest || shade === 3;
  }

  /**
   * Moves the cells by so many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    for (const [axis, pixels] of /** @type {const} */ ([["x", dx], ["y", dy]])) {
      const cells = this.within[axis] - pixels / this.zoom;
      this.middle[axis] += BigInt(Math.floor(cells));
      this.within[axis] = cells - Math.floor(cells);
    }
    this.#moved();
  }

  /**
   * Zooms about a point.
   * @param {number} factor
   */
  magnify(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const zoom = Math.max(smallestZoom, Math.min(largestZoom, this.zoom * factor));
    const gain = 1 - zoom / this.zoom;
    this.zoom = zoom;
    this.pan((x - this.canvas.clientWidth / 2) * gain, (y - this.canvas.clientHeight / 2) * gain);
  }

  /** Shows the whole frame. */
  fit() {
    if (!this.state) return;
    const { x, y, width, height } = this.state.frame;
    const room = Math.min(this.canvas.clientWidth / (Number(width) + 4), this.canvas.clientHeight / (Number(height) + 4));
    this.zoom = Math.max(smallestZoom, Math.min(24, 0.9 * room));
    this.middle = { x: BigInt(x) + BigInt(width) / 2n, y: BigInt(y) + BigInt(height) / 2n };
    this.within = { x: Number(BigInt(width) % 2n) / 2, y: Number(BigInt(height) % 2n) / 2 };
    this.#moved();
  }

  #moved() {
    this.paint();
    this.refresh().catch(this.fail);
  }

  /** Gets the picture anew. Only one request is under way at a time. */
  refresh() {
    this.#stale = true;
    this.#fetching ??= (async () => {
      try {
        while (this.#stale) {
          this.#stale = false;
          await this.#fetch();
        }
      } finally {
        this.#fetching = undefined;
      }
    })();
    return this.#fetching;
  }

  async #fetch() {
    const shift = Math.max(0, Math.ceil(-Math.log2(this.zoom) - 0.3));
    const corner = this.cellAt(0, 0);
    const [x, y] = [corner.x, corner.y].map((n) => (n >> BigInt(shift)) << BigInt(shift));
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((n) => Math.ceil(n / this.zoom / 2 ** shift) + 2);
    const response = await call("GET", `/view?x=${x}&y=${y}&shift=${shift}&width=${width}&height=${height}`);
    const shades = new Uint8Array(await response.arrayBuffer());
    if (this.#image.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    const image = this.#image;
    const pixels = new Uint32Array(image.data.buffer);
    const table = this.#palette;
    for (let i = 0; i < shades.length; i++) pixels[i] = table[shades[i]];
    if (this.#layer.width !== width || this.#layer.height !== height) Object.assign(this.#layer, { width, height });
    this.#layer.getContext("2d")?.putImageData(image, 0, 0);
    this.#picture = { x, y, shift, width, height, shades };
    this.paint();
  }

  paint() {
    const { canvas, zoom } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) return;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = colour("paper");
    pen.fillRect(0, 0, width, height);
    if (this.#picture) {
      const scale = zoom * 2 ** this.#picture.shift;
      pen.imageSmoothingEnabled = scale < 1;
      pen.drawImage(this.#layer, ...this.pointOf(this.#picture), this.#picture.width * scale, this.#picture.height * scale);
    }
    pen.fillStyle = colour(this.wet?.alive ? "ink" : "paper");
    for (const cell of this.wet?.cells ?? []) pen.fillRect(...this.pointOf(cell), zoom, zoom);
    if (zoom >= 6) {
      pen.fillStyle = colour("grid");
      const [left, top] = this.pointOf(this.cellAt(0, 0));
      for (let x = left; x < width; x += zoom) pen.fillRect(Math.round(x), 0, 1, height);
      for (let y = top; y < height; y += zoom) pen.fillRect(0, Math.round(y), width, 1);
    }
    if (this.state?.bounded) {
      const { frame } = this.state;
      pen.beginPath();
      pen.rect(0, 0, width, height);
      pen.rect(...this.pointOf({ x: BigInt(frame.x), y: BigInt(frame.y) }), Number(frame.width) * zoom, Number(frame.height) * zoom);
      pen.fillStyle = colour("line");
      pen.fill("evenodd");
    }
    if (this.cursor) {
      pen.strokeStyle = colour("accent");
      pen.lineWidth = 2;
      pen.strokeRect(...this.pointOf(this.cursor), zoom, zoom);
    }
  }
}
