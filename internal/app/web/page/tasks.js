// The panel of the three tasks. The server asks the chosen one anew after each change, and a card has the answer.

import { act, actUnderSettings } from "./actions.js";
import { element, input, onChoice, onSubmit } from "./dom.js";
import { openExample } from "./opening.js";
import { state, update, watchUniverse } from "./store.js";
import { send } from "./universe.js";
import { keepingInSight } from "./view.js";
import { parseGeneration } from "./words.js";

const tasks = ["eden", "arrowslit", "obi"];

/** The Q that a bounded grid is asked about, until the user gives one. */
const usualQ = "10";

function showChoice() {
  const task = state.universe?.task;
  for (const name of tasks) input(`task-${name}`).checked = name === task;
  element("obi").hidden = task !== "obi";
}

/** @param {string} task */
function ask(task) {
  input("q").value ||= usualQ;
  const typed = input("q").value;
  actUnderSettings(async () => {
    const generations = task === "obi" ? parseGeneration(typed) : undefined;
    await keepingInSight(() => send("POST", "/task", { task, generations }));
  });
}

/** Asks about a Q that is being typed. What is no number yet gets its error when the field is left. */
function askAsTyped() {
  try {
    const generations = parseGeneration(input("q").value);
    act(() => send("POST", "/task", { task: "obi", generations, continues: true }));
  } catch {
    // The card still names the Q that it answers.
  }
}

export function setUpTasks() {
  for (const task of tasks) {
    input(`task-${task}`).addEventListener("click", (event) => {
      event.preventDefault(); // it is checked once the server has taken it
      ask(task);
    });
  }
  onChoice("tasks-panel", "example", (task) => act(() => openExample(task, { task, generations: usualQ })));
  onSubmit("obi", () => {});
  input("q").addEventListener("change", () => ask("obi"));
  input("q").addEventListener("input", askAsTyped);
  watchUniverse((universe, before) => {
    showChoice();
    const hasOtherQ = universe.task_generations !== before?.task_generations;
    if (hasOtherQ && document.activeElement !== input("q")) input("q").value = universe.task_generations ?? "";
    if (universe.task && universe.task !== before?.task) update({ panel: "tasks" });
  });
}
