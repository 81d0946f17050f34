// The keys that work anywhere on the page. In a field that takes letters, a letter needs Alt.

import { stepBack } from "./backward.js";
import { canvas, takesLetters } from "./dom.js";
import { copy, cut, editSelection, redo, selectAll, selectArea, undo } from "./editing.js";
import { isRunning, stopJob } from "./jobs.js";
import { dismiss } from "./notice.js";
import { identify } from "./objects.js";
import { showOpenDialog } from "./opening.js";
import { rewind, step, togglePlay } from "./player.js";
import { showSaveDialog } from "./saving.js";
import { hasUnappliedSettings, revertSettings } from "./settings.js";
import { state, update } from "./store.js";
import { chooseTool } from "./tools.js";
import { fit, zoom } from "./view.js";

/** @typedef {Record<string, (() => void) | undefined>} Keys */

/** @type {Keys} */
const letters = {
  p: togglePlay,
  n: step,
  b: stepBack,
  i: identify,
  o: showOpenDialog,
  f: fit,
  d: () => chooseTool("draw"),
  s: () => chooseTool("select"),
  h: () => chooseTool("pan"),
  r: () => editSelection("turn"),
  x: () => editSelection("flip-x"),
  y: () => editSelection("flip-y"),
};

/** @type {Keys} Any field has its own use for these. */
const signs = {
  "+": () => zoom(2),
  "=": () => zoom(2),
  "-": () => zoom(0.5),
  home: rewind,
  delete: () => editSelection("delete"),
  backspace: () => editSelection("delete"),
};

/** @type {Keys} With Ctrl or Command. Any field has its own use for these too. */
const edits = { z: undo, y: redo, a: selectAll, c: copy, x: cut };

/** Leaves any field, and ends one thing. A job comes last, since it may have cost minutes. */
function escape() {
  const job = state.universe?.jobs.findLast(isRunning);
  if (hasUnappliedSettings()) revertSettings();
  else if (state.isPlaying) update({ isPlaying: false });
  else if (state.universe?.selection || state.dragged) selectArea();
  else if (job) stopJob(job);
  canvas.focus({ preventScroll: true });
  dismiss();
}

/** @param {KeyboardEvent} event */
function commandFor(event) {
  const key = event.key.toLowerCase();
  const { target } = event;
  const isInField = takesLetters(target) || (target instanceof HTMLInputElement && target.type === "number");
  if (key === "escape") return escape;
  if (!event.ctrlKey && !event.metaKey) {
    if (takesLetters(target)) return event.altKey ? letters[key] : undefined;
    return letters[key] ?? (isInField || event.altKey ? undefined : signs[key]);
  }
  if (event.altKey) return undefined; // Ctrl and Alt are AltGr, which types letters
  if (key === "s") return showSaveDialog;
  if (isInField) return undefined;
  if (key === "z" && event.shiftKey) return redo;
  const copiesText = key === "c" && (String(getSelection()) !== "" || !state.universe?.selection);
  return copiesText ? undefined : edits[key];
}

export function setUpShortcuts() {
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || event.isComposing) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  });
}
