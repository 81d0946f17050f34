// The one owner of the page's state. Other modules read it, change it through update, and watch it.
// The server owns the pattern, its history and the jobs: `universe` is what it last said of them.

/** @import {Camera} from "./camera.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Area, Cell, Stroke, Tool, Universe} from "./types.js" */

/**
 * @typedef {object} State
 * @property {Universe | undefined} universe
 * @property {Camera} camera
 * @property {Picture | undefined} picture What the camera last saw.
 * @property {Tool} tool
 * @property {string} panel
 * @property {boolean} isPlaying
 * @property {Stroke[]} pendingStrokes Strokes that are not in the picture yet.
 * @property {(Area & {isMove: boolean}) | undefined} dragged A selection that is being made or moved.
 * @property {Cell | undefined} cursor That of the keyboard.
 * @property {Cell | undefined} pointedAt The cell under the mouse or the finger.
 * @property {string} copied The last selection that was copied, as RLE.
 * @property {{text: string, isError: boolean} | undefined} notice
 * @property {string} settingsError Why the rule or the world on show is not in force.
 * @property {string} unkept Why the browser has no copy of the drawing.
 */

/** @type {State} */
const values = {
  universe: undefined,
  camera: { x: 0n, y: 0n, withinX: 0, withinY: 0, zoom: 20, width: 1, height: 1 },
  picture: undefined,
  tool: "draw",
  panel: "run",
  isPlaying: false,
  pendingStrokes: [],
  dragged: undefined,
  cursor: undefined,
  pointedAt: undefined,
  copied: "",
  notice: undefined,
  settingsError: "",
  unkept: "",
};

/** @type {Readonly<State>} */
export const state = values;

/** @type {{keys: (keyof State)[], react: (before: State) => void}[]} */
const watchers = [];

/**
 * Calls a function after each update of some keys, with the state before it.
 * @param {(keyof State)[]} keys
 * @param {(before: State) => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/**
 * Calls a function with each universe that arrives, and the one before it.
 * @param {(universe: Universe, before: Universe | undefined) => void} react
 */
export function watchUniverse(react) {
  watch(["universe"], (before) => {
    if (values.universe) react(values.universe, before.universe);
  });
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = { ...values };
  Object.assign(values, changes);
  const due = watchers.filter(({ keys }) => keys.some((key) => values[key] !== before[key]));
  for (const { react } of due) react(before);
}
