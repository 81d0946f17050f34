// The shapes that the modules share. Those from the server are explained in internal/app/answer/page.go.

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {Cell & {width: bigint, height: bigint}} Area */
/** @typedef {{x: string, y: string, width: string, height: string}} Rect An area as the server spells it. */

/**
 * @typedef {object} Universe
 * @property {string} id
 * @property {number} serial
 * @property {string} revision
 * @property {{revision: string, generation: string, population: string}} start
 * @property {string} drawing
 * @property {boolean} edited
 * @property {string} name
 * @property {string} rule
 * @property {string} topology
 * @property {string} generation
 * @property {string} population
 * @property {Rect} frame
 * @property {Rect} used
 * @property {boolean} bounded
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {Rect} [selection]
 * @property {string} [target_generation]
 * @property {string} [task]
 * @property {string} [task_generations]
 * @property {Job[]} jobs
 * @property {string} [placed_by]
 * @property {string} [note]
 */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {string} kind
 * @property {"running" | "done" | "failed"} status
 * @property {string} text
 * @property {number} [seconds]
 * @property {number} [done]
 * @property {string} [action]
 * @property {{x: string, y: string}} [cell]
 * @property {Findings} [findings]
 * @property {string} [rows]
 * @property {boolean} [has_file]
 */

/** @typedef {{apgcode: string, name: string, count: string, thumbnail?: string}} Finding */
/** @typedef {{facts: [string, string][], objects: Finding[]}} Findings */

/** @typedef {Record<string, string | number | bigint | boolean | undefined>} Query */
/** @typedef {{cells: Cell[], alive: boolean, placedBy: string}} Stroke `placedBy` is as when it was begun. */
/** @typedef {"draw" | "select" | "pan"} Tool */

export {};
