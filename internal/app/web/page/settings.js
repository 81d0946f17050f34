// The rule, the world and its size. What the fields show is in force, or else is marked and keeps the pattern still.

import { act } from "./actions.js";
import { element, input, onSubmit, select } from "./dom.js";
import { state, update, watch, watchUniverse } from "./store.js";
import { send } from "./universe.js";
import { keepingInSight } from "./view.js";
import { capitalised, messageOf } from "./words.js";

/** @import {Universe} from "./types.js" */

const fields = ["rule", "width", "height"];

/**
 * Returns what the fields show of a universe. The rule leaves out a grid that the other fields give.
 * @param {Universe} universe
 */
function fieldsOf({ rule, topology, frame, bounded }) {
  return {
    rule: topology ? rule.split(":")[0] : rule,
    world: topology,
    width: bounded ? frame.width : "",
    height: bounded ? frame.height : "",
  };
}

/** Says whether a field shows something that is not in force. */
export function hasUnappliedSettings() {
  if (!state.universe) return false;
  const inForce = Object.entries(fieldsOf(state.universe));
  return state.settingsError !== "" || inForce.some(([id, value]) => fields.includes(id) && input(id).value !== value);
}

/** Shows the settings that are in force, in place of anything that has been typed. */
export function revertSettings() {
  if (!state.universe) return;
  const { rule, world, width, height } = fieldsOf(state.universe);
  input("rule").value = rule;
  select("world").value = world;
  input("width").value = width;
  input("height").value = height;
  element("size").hidden = !world || !width;
  update({ settingsError: "" });
}

/** @param {string} changed The id of the field. */
function apply(changed) {
  const world = select("world").value;
  const typed = input("rule").value;
  const query = {
    rule: changed === "world" ? typed.split(":")[0] : typed,
    world,
    size: changed === "world" || element("size").hidden ? "auto" : `${input("width").value}x${input("height").value}`,
  };
  act(async () => {
    try {
      await keepingInSight(() => send("POST", "/settings", query));
      if (changed === "rule" || state.settingsError) revertSettings(); // such as to the rule's usual spelling
    } catch (error) {
      update({ settingsError: capitalised(messageOf(error)) });
      element(fields.includes(changed) ? changed : "rule").ariaInvalid = "true";
      element("settings-error").scrollIntoView({ block: "nearest" });
    }
  });
}

export function setUpSettings() {
  onSubmit("settings", () => {});
  element("settings").addEventListener("change", ({ target }) => {
    if (target instanceof HTMLElement) apply(target.id);
  });
  watch(["settingsError"], () => {
    element("settings-error").hidden = !state.settingsError;
    element("settings-error").textContent = state.settingsError;
    for (const id of fields) element(id).ariaInvalid = null;
  });
  watchUniverse((universe, before) => {
    if (!before || JSON.stringify(fieldsOf(universe)) !== JSON.stringify(fieldsOf(before))) revertSettings();
  });
}
