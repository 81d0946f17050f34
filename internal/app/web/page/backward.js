// Going back: a step, some generations, and from words or a photograph to noise that becomes them.

import { act, actUnderSettings } from "./actions.js";
import { element, input, onClick, onSubmit, scrollToBoard, select } from "./dom.js";
import { isRunning, startJob } from "./jobs.js";
import { openFile } from "./opening.js";
import { generationsToTarget, play, rest } from "./player.js";
import { startFilm } from "./saving.js";
import { state, watchUniverse } from "./store.js";
import { send } from "./universe.js";

/** @import {Universe} from "./types.js" */

/** An emergence takes this many milliseconds for each generation, and no more than `longest` in all. */
const usualFrame = 300;
const longest = 6000;

/** The milliseconds for which the noise is shown first. */
const firstFrame = 600;

export const stepBack = () => actUnderSettings(() => startJob("back", { generations: 1 }));

/** Plays from the start to the pattern that the search went back from. */
function watchEmergence() {
  act(async () => {
    scrollToBoard();
    const start = await send("POST", "/rewind", { continues: true });
    const milliseconds = Math.min(usualFrame, longest / Number(generationsToTarget(start)));
    await rest(firstFrame);
    await play(() => ({ generations: 1n, milliseconds }));
  });
}

/** @param {Record<string, string>} fields */
function emerge(fields) {
  const words = input("words").value.trim();
  actUnderSettings(async () => {
    if (state.universe?.jobs.some((job) => job.kind === "back" && isRunning(job))) {
      throw new Error("a search backward is still under way; stop it first, to start another");
    }
    const rule = state.universe?.rule;
    if (words) await openFile(words, { words: true, size: select("letters").value, rule });
    else if (state.universe?.population === "0") throw new Error("type some words, choose a photo, or draw first");
    await startJob("back", { ...fields, emerge: true }, (/** @type {Universe} */ universe) => {
      if (universe.jobs.some((job) => job.kind === "back" && job.id === universe.placed_by)) watchEmergence();
    });
  });
}

export function setUpBackward() {
  onClick("back", stepBack);
  onSubmit("back-panel", (fields) => actUnderSettings(() => startJob("back", fields)));
  onSubmit("emerge-panel", emerge);
  onClick("photo", () => input("file").click());
  onClick("watch", watchEmergence);
  onClick("save-emergence", () => act(() => startFilm({ emergence: true })));
  watchUniverse((universe, before) => {
    element("emerged").hidden = universe.target_generation === undefined;
    // Words that are left in the field would take the place of what has been opened or drawn since.
    const hasOtherCells = universe.start.revision !== before?.start.revision;
    const isRedrawn = universe.edited && universe.target_generation === undefined; // an edit keeps the name
    const isOfTheWords = universe.name === input("words").value.trim() && !isRedrawn;
    if (hasOtherCells && !isOfTheWords && document.activeElement !== input("words")) input("words").value = "";
  });
}
