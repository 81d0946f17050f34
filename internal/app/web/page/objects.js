// The panels that identify the pattern on the board, and that find a new one.

import { actUnderSettings } from "./actions.js";
import { input, onClick, onSubmit, select } from "./dom.js";
import { startJob } from "./jobs.js";
import { update } from "./store.js";

export function identify() {
  update({ panel: "identify" });
  actUnderSettings(() => startJob("identify", {}));
}

/** A strip has only a width, and the board has its own size. */
function showPlace() {
  const place = select("place").value;
  input("find-width").disabled = place === "board";
  input("find-height").disabled = place !== "box";
}

export function setUpObjects() {
  onClick("identify", identify);
  onSubmit("find-panel", (fields) => actUnderSettings(() => startJob("find", fields)));
  select("place").addEventListener("change", showPlace);
  showPlace();
}
