// The words and figures around the board. Whatever comes from a pattern is set as text, never as markup.

import { colour } from "./board.js";

/** @typedef {import("./server.js").State} State */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} text
 */
const make = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/**
 * Shows a message over the board, or none.
 * @param {string} message
 */
export function say(message, isError = false) {
  const notice = element("notice", HTMLElement);
  notice.hidden = message === "";
  notice.classList.toggle("error", isError);
  element("message", HTMLElement).textContent = message.charAt(0).toUpperCase() + message.slice(1);
}

/** @param {string} digits */
export const figure = (digits) =>
  digits.length > 15 ? `${digits.slice(0, digits.startsWith("-") ? 2 : 1)}.${digits.replace("-", "").slice(1, 4)}e${digits.replace("-", "").length - 1}` : BigInt(digits).toLocaleString("en");

/** @type {{generation: bigint, population: number}[]} */
let samples = [];
/** @type {number | undefined} The plot is drawn less often than the board, which needs the time. */
let plotting;

/**
 * @param {State} state
 * @param {boolean} follows says that the state comes from the last one by running
 */
export function show(state, follows) {
  element("name", HTMLElement).textContent = state.name || "Pattern";
  for (const key of /** @type {const} */ (["generation", "population"])) {
    Object.assign(element(key, HTMLElement), { textContent: figure(state[key]), title: state[key] });
  }
  element("undo", HTMLButtonElement).disabled = !state.can_undo;
  if (!follows) {
    element("rule", HTMLInputElement).value = state.rule;
    Object.assign(element("world", HTMLSelectElement), { value: state.world, disabled: state.rule.includes(":") });
    if (state.rule.includes(":")) element("world", HTMLSelectElement).value = state.rule.includes(":P") ? "box" : "torus";
    showFindings({ facts: [], objects: [] });
    samples = [];
  }
  const generation = BigInt(state.generation);
  samples = samples.filter((s, i) => s.generation < generation && (samples.length < 600 || i % 2 === 0));
  samples.push({ generation, population: Math.min(Number(state.population), Number.MAX_VALUE) });
  plotting ??= setTimeout(plot, 150);
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", plot);
addEventListener("resize", plot);

function plot() {
  plotting = undefined;
  const canvas = element("plot", HTMLCanvasElement);
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen || samples.length < 2) return;
  const first = samples[0].generation;
  const span = samples[samples.length - 1].generation - first;
  const most = Math.max(1, ...samples.map((s) => s.population));
  for (const s of samples) {
    pen.lineTo((width * Number(((s.generation - first) * 10000n) / span)) / 10000, height * (0.95 - (0.85 * s.population) / most));
  }
  pen.strokeStyle = pen.fillStyle = colour("accent");
  pen.lineWidth = 1.5 * devicePixelRatio;
  pen.stroke();
  pen.lineTo(width, height);
  pen.lineTo(0, height);
  pen.globalAlpha = 0.15;
  pen.fill();
}

/** @param {import("./server.js").Findings} findings */
export function showFindings({ facts, objects }) {
  element("facts", HTMLElement).replaceChildren(...facts.flatMap(([label, value]) => [make("dt", label), make("dd", value)]));
  element("objects", HTMLElement).replaceChildren(...objects.map((object) => {
    const item = Object.assign(document.createElement("li"), { title: object.apgcode });
    if (object.thumbnail) item.append(Object.assign(new Image(), { src: object.thumbnail, alt: "" }));
    item.append(make("span", `${figure(object.count)} × ${object.name || object.apgcode}`));
    return item;
  }));
}
