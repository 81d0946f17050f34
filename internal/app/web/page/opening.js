// The ways in which a pattern comes to the board: an example, a file, pasted text, a link and a kept drawing.

import { act } from "./actions.js";
import { request } from "./api.js";
import { closeDialogs, element, input, make, onChoice, onClick, pick, takesLetters } from "./dom.js";
import { paste } from "./editing.js";
import { fail, say } from "./notice.js";
import { photoWidth } from "./photo.js";
import { revertSettings } from "./settings.js";
import * as shelf from "./shelf.js";
import { state, update } from "./store.js";
import { send, settingsOf, timeOf } from "./universe.js";
import { fit } from "./view.js";
import { figure } from "./words.js";

/** @import {Copy} from "./shelf.js" */
/** @import {Query} from "./types.js" */

/** The generations that a photograph goes back by default. Each further one blurs it. */
const photoGenerations = "3";

/** The server's limit on a file. It is refused here, since the server would hang up before the browser has sent it. */
const mostBytes = 32 * 2 ** 20;

/**
 * Puts a file on the board, as a new drawing.
 * @param {string | Blob | ArrayBuffer} file
 * @param {Query} query
 */
export async function openFile(file, query) {
  const { size } = new Blob([file]);
  if (size === 0) throw new Error("there is nothing in it");
  if (size > mostBytes) throw new Error("the page takes files of up to 32 MiB; the vida command takes larger ones");
  await send("PUT", "", query, file);
  revertSettings();
  fit();
}

/**
 * @param {string} name
 * @param {Query} [query]
 */
export async function openExample(name, query = {}) {
  await openFile(await (await request("GET", `examples/${name}`)).blob(), query);
}

/**
 * Opens what the user has brought. It is asked the task that is chosen, unless it is a photograph.
 * @param {string | Blob} file
 */
function receive(file) {
  closeDialogs();
  act(async () => {
    const width = file instanceof Blob ? await photoWidth(file) : undefined;
    if (!width) return openFile(file, { task: state.universe?.task, generations: state.universe?.task_generations });
    await openFile(file, { photo: true, width });
    input("words").value = "";
    input("emerge-generations").value = photoGenerations;
    update({ panel: "emerge" });
    say("Press “Make it emerge” to find noise that becomes this picture.");
  });
}

/** @param {ClipboardEvent} event */
function onPaste({ target, clipboardData }) {
  const file = clipboardData?.files[0];
  const text = clipboardData?.getData("text");
  if (file) return receive(file);
  if (!text || takesLetters(target) || (target instanceof HTMLInputElement && target.type === "number")) return;
  const isOwnCopy = text.replaceAll("\r", "") === state.copied;
  if (isOwnCopy || state.tool === "select") paste(text);
  else receive(text);
}

/** @param {DragEvent} event */
function onDrop(event) {
  const files = event.dataTransfer?.files ?? [];
  const text = event.dataTransfer?.getData("text");
  if (files.length === 0 && takesLetters(event.target)) return;
  event.preventDefault();
  if (files.length > 1) fail("drop one file at a time");
  else if (files[0] ?? text) receive(files[0] ?? text);
}

/** Opens the pattern in the page's address, if there is one, and takes it out so that a reload keeps any edits. */
export function openLink() {
  const { pattern, task, generations } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!pattern) return;
  act(async () => {
    await openFile(pattern, { task, generations });
    history.replaceState(null, "", location.pathname);
  });
}

/** @param {Copy} copy */
function drawingItem(copy) {
  const cells = copy.population && `${figure(copy.population)} ${copy.population === "1" ? "cell" : "cells"}`;
  const label = [timeOf(copy), cells, copy.name].filter(Boolean).join(" · ");
  const opener = make("button", label);
  opener.addEventListener("click", () => {
    closeDialogs();
    act(async () => {
      await openFile(copy.start, settingsOf(copy));
      if (copy.target) await send("PUT", "", { part: "target", continues: true }, copy.target);
    });
  });
  const remover = make("button", "Remove");
  remover.ariaLabel = `Remove ${label}`;
  remover.addEventListener("click", () => {
    if (confirm(`Remove this drawing for good?\n${label}`)) shelf.remove(copy.drawing).then(listDrawings).catch(fail);
  });
  return make("li", opener, remover);
}

async function listDrawings() {
  const copies = await shelf.list().catch(() => []); // the keeper has said that there is no storage
  const others = copies.filter((copy) => copy.edited && copy.drawing !== state.universe?.drawing);
  element("drawings").replaceChildren(...others.map(drawingItem));
  element("kept").hidden = others.length === 0;
}

export async function showOpenDialog() {
  await listDrawings();
  pick("#open-dialog", HTMLDialogElement).showModal();
}

export function setUpOpening() {
  const text = pick("#text", HTMLTextAreaElement);
  onClick("open", showOpenDialog);
  onClick("choose", () => input("file").click());
  onClick("open-text", () => receive(text.value));
  onClick("add-text", () => {
    closeDialogs();
    paste(text.value);
  });
  onChoice("examples", "example", (name) => {
    closeDialogs();
    act(() => openExample(name));
  });
  input("file").addEventListener("change", () => {
    const file = input("file").files?.[0];
    input("file").value = "";
    if (file) receive(file);
  });
  addEventListener("paste", onPaste);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", onDrop);
  addEventListener("hashchange", openLink);
}
