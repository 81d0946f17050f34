// The ways in which a pattern comes to the board: an example, a file, pasted text, a link and a kept drawing.

import { act } from "./actions.js";
import { request } from "./api.js";
import {
  closeDialogs, element, input, make, onChoice, onClick, pick, scrollToBoard, select, takesLetters,
} from "./dom.js";
import { paste } from "./editing.js";
import { fail, say } from "./notice.js";
import { asPhoto } from "./photo.js";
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

/** A photograph has no exact ancestor, so its search takes all the time that it is given. */
const photoSeconds = "10";

/** The server's limit on a file. It is refused here, since the server would hang up before the browser has sent it. */
const mostBytes = 32 * 2 ** 20;

/**
 * Puts a file on the board, as a new drawing.
 * @param {string | Blob | ArrayBuffer} file
 * @param {Query} query
 */
export async function openFile(file, query) {
  const blob = new Blob([file]);
  if (blob.size > mostBytes) throw new Error("the page takes files of up to 32 MiB; the command takes larger ones");
  const content = await blob.arrayBuffer().catch(() => undefined);
  if (!content) throw new Error("that cannot be read; is it a folder?");
  if (content.byteLength === 0) throw new Error("there is nothing in it");
  const ruleBefore = state.universe?.rule.split(":")[0];
  const rule = (await send("PUT", "", query, file)).rule.split(":")[0];
  if (rule !== ruleBefore && !state.notice) say(`This pattern has the rule ${rule}, in place of ${ruleBefore}.`);
  revertSettings();
  fit();
  scrollToBoard();
}

/**
 * @param {string} name
 * @param {Query} [query]
 */
export async function openExample(name, query = {}) {
  await openFile(await (await request("GET", `examples/${name}`)).blob(), query);
}

/** @param {{image: Blob, width: number}} photo */
async function openPhoto({ image, width }) {
  await openFile(image, { photo: true, width, rule: state.universe?.rule });
  input("words").value = "";
  input("emerge-generations").value = photoGenerations;
  select("emerge-seconds").value = photoSeconds;
  update({ panel: "emerge" });
  say("Press “Make it emerge” to find noise that becomes this picture.");
}

/**
 * Opens the pattern that an address holds, and says whether it holds one.
 * @param {string} address
 */
async function openAddress(address) {
  const fragment = /^\s*https?:[^#\s]*#(\S*)\s*$/.exec(address)?.[1];
  const { pattern, task, generations } = Object.fromEntries(new URLSearchParams(fragment));
  if (pattern) await openFile(pattern, { task, generations });
  return Boolean(pattern);
}

/**
 * Opens what the user has brought. It is asked the task that is chosen, under the same rule if it names none.
 * @param {string | Blob} file
 */
function receive(file) {
  closeDialogs();
  act(async () => {
    const photo = file instanceof Blob && (await asPhoto(file));
    if (photo) return openPhoto(photo);
    if (typeof file === "string" && (await openAddress(file))) return;
    const { task, task_generations: generations, rule } = state.universe ?? {};
    return openFile(file, { task, generations, rule: task && task !== "arrowslit" && rule });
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
  if (!location.hash) return;
  act(async () => {
    if (await openAddress(location.href)) history.replaceState(null, "", location.pathname);
  });
}

/** @param {ArrayBuffer} png */
function thumbnail(png) {
  const image = Object.assign(new Image(), { alt: "", src: URL.createObjectURL(new Blob([png])) });
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return image;
}

/** @param {Copy} copy */
function drawingItem(copy) {
  const cells = copy.population && `${figure(copy.population)} ${copy.population === "1" ? "cell" : "cells"}`;
  const label = [timeOf(copy), cells, copy.name].filter(Boolean).join(" · ");
  const opener = make("button", label);
  if (copy.picture) opener.prepend(thumbnail(copy.picture));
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
