// The one message that floats above the page. It stays until it is dismissed, or the user does something else.

import { closeDialogs, element, onClick } from "./dom.js";
import { state, update, watch } from "./store.js";
import { capitalised, messageOf } from "./words.js";

/** @param {string} text */
export function say(text) {
  update({ notice: { text, isError: false } });
}

/** @param {unknown} error */
export function fail(error) {
  closeDialogs(); // one would cover the message
  update({ notice: { text: messageOf(error), isError: true } });
}

export function dismiss() {
  update({ notice: undefined });
}

export function setUpNotice() {
  onClick("dismiss", dismiss);
  watch(["notice"], () => {
    element("notice").hidden = !state.notice;
    element("notice").classList.toggle("error", state.notice?.isError ?? false);
    element("message").textContent = capitalised(state.notice?.text ?? "");
  });
}
