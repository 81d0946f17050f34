// The tabs beside the board.

import { button, element, onClick } from "./dom.js";
import { state, update, watch } from "./store.js";

const panels = ["run", "tasks", "back", "emerge", "identify", "find"];

function show() {
  for (const panel of panels) {
    const isChosen = panel === state.panel;
    element(`${panel}-panel`).hidden = !isChosen;
    button(`${panel}-tab`).ariaSelected = String(isChosen);
    button(`${panel}-tab`).tabIndex = isChosen ? 0 : -1;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const panel = panels[(panels.indexOf(state.panel) + step + panels.length) % panels.length];
  update({ panel });
  button(`${panel}-tab`).focus();
}

export function setUpPanels() {
  for (const panel of panels) onClick(`${panel}-tab`, () => update({ panel }));
  element("tabs").addEventListener("keydown", onKey);
  watch(["panel"], show);
  show();
}
