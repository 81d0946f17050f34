// What the user asks for takes turns, so that each action starts from the state that the last one left.

import { whenKept } from "./keeper.js";
import { dismiss, fail } from "./notice.js";
import { state, update } from "./store.js";

let turn = Promise.resolve();
let waiting = 0;

/**
 * Runs an action in its turn, and shows any error. It stops the playing, but never a job.
 * @param {() => Promise<unknown>} action
 */
export function act(action) {
  dismiss();
  update({ isPlaying: false });
  waiting++;
  turn = turn.then(async () => {
    await whenKept();
    waiting--;
    try {
      await action();
    } catch (error) {
      fail(error);
    }
  });
}

/**
 * Is act, for an action whose result depends on the rule and the world. Those on show must be in force.
 * @param {() => Promise<unknown>} action
 */
export function actUnderSettings(action) {
  act(async () => {
    if (!state.settingsError) return action();
    update({ panel: "run" });
    throw new Error(`Mend the settings first, or press Esc to take them back. ${state.settingsError}`);
  });
}

/** Resolves once the actions that have been asked for are done. */
export const whenIdle = () => turn;

/** Says whether an action waits for the present one to end. */
export const isAnotherWaiting = () => waiting > 0;
