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
  const typed = input("q").value || usualQ;
  actUnderSettings(async () => {
    const generations = task === "obi" ? parseGeneration(typed) : undefined;
    await keepingInSight(() => send("POST", "/task", { task, generations }));
  });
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
  watchUniverse((universe, before) => {
    showChoice();
    if (universe.task_generations && universe.task_generations !== before?.task_generations) {
      input("q").value = universe.task_generations;
    }
    if (universe.task && universe.task !== before?.task) update({ panel: "tasks" });
  });
}
