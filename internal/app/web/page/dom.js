// Finding and making elements. Whatever comes from a pattern is set as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function pick(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
}

export const element = (/** @type {string} */ id) => pick(`#${id}`, HTMLElement);
export const button = (/** @type {string} */ id) => pick(`#${id}`, HTMLButtonElement);
export const input = (/** @type {string} */ id) => pick(`#${id}`, HTMLInputElement);
export const select = (/** @type {string} */ id) => pick(`#${id}`, HTMLSelectElement);
export const canvas = pick("#board", HTMLCanvasElement);

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Sets an element's text, unless it has that already: the user may be selecting it.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} command
 */
export function onClick(id, command) {
  button(id).addEventListener("click", () => command());
}

/**
 * Calls a command for each button that has a data attribute, with the value of that.
 * @param {string} within The id of the element that holds the buttons.
 * @param {string} key
 * @param {(value: string) => void} command
 */
export function onChoice(within, key, command) {
  for (const choice of element(within).querySelectorAll("button")) {
    const value = choice.dataset[key];
    if (value) choice.addEventListener("click", () => command(value));
  }
}

/**
 * @param {string} id
 * @param {(fields: Record<string, string>) => void} command It gets the fields that have a name.
 */
export function onSubmit(id, command) {
  const form = pick(`#${id}`, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    command(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])));
  });
}

/** @param {EventTarget | null} target */
export function takesLetters(target) {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");
}

/** On a phone, the board may have been scrolled away. */
export function scrollToBoard() {
  element("desk").scrollIntoView({ block: "nearest" });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Hands a file to the browser, to be saved.
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  const longEnough = 60_000; // milliseconds; the browser gives no sign that it has taken the file
  setTimeout(() => URL.revokeObjectURL(link.href), longEnough);
}
