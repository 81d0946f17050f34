// The ways in which a pattern leaves the page: a file, a film and a link. None of them disturbs a search.

import { act, actUnderSettings } from "./actions.js";
import { NoAnswer, Refusal, encode } from "./api.js";
import { button, closeDialogs, download, input, onChoice, onClick, onSubmit, pick } from "./dom.js";
import { fileName, saveFilm, startJob } from "./jobs.js";
import { startFile } from "./keeper.js";
import { fail, say } from "./notice.js";
import { state } from "./store.js";
import { darkScheme } from "./theme.js";
import { call } from "./universe.js";
import { parseGeneration } from "./words.js";

/** The most bytes of RLE in a link. Some programs cut a much longer address short. */
const mostLinkBytes = 4000;

const theme = () => (darkScheme.matches ? "dark" : "light");

/** @param {string} format */
function save(format) {
  closeDialogs();
  act(async () => download(await (await call("GET", "/file", { format, theme: theme() })).blob(), fileName(format)));
}

/**
 * Starts the job that makes a GIF, and saves that when it is ready.
 * @param {{generations?: bigint, emergence?: boolean}} span
 */
export function startFilm(span) {
  return startJob("film", { ...span, theme: theme() }, ({ jobs }) => {
    const film = jobs.find((job) => job.has_file);
    if (film) saveFilm(film).catch(fail);
  });
}

/** Returns an address that opens the present pattern, or nothing if it is too large. */
async function makeLink() {
  try {
    const pattern = await (await call("GET", "/file", { format: "rle", most: mostLinkBytes })).text();
    const fragment = encode({ pattern, task: state.universe?.task, generations: state.universe?.task_generations });
    return `${location.origin}${location.pathname}#${fragment}`;
  } catch (error) {
    if (error instanceof Refusal) return "";
    throw error;
  }
}

/**
 * Saves the browser's copy, since the server is away.
 * @param {unknown} error
 */
function saveCopy(error) {
  const start = startFile();
  if (!(error instanceof NoAnswer) || !start) throw error;
  const isMacrocell = new TextDecoder().decode(start.slice(0, 4)) === "[M2]";
  download(new Blob([start]), fileName(isMacrocell ? "mc" : "rle"));
  throw new Error(`${error.message} The browser's copy of your drawing, at its start, has been saved as a file.`);
}

export function showSaveDialog() {
  act(async () => {
    const link = await makeLink().catch(saveCopy);
    input("link").value = link || "The pattern is too large for one";
    button("copy-link").disabled = !link;
    pick("#save-dialog", HTMLDialogElement).showModal();
  });
}

async function copyLink() {
  input("link").select();
  try {
    await navigator.clipboard.writeText(input("link").value);
  } catch {
    return; // the link is selected, for the user to copy
  }
  closeDialogs();
  say("The link is copied. It opens wherever Vida is served at this address.");
}

export function setUpSaving() {
  onClick("save", showSaveDialog);
  onClick("copy-link", copyLink);
  onChoice("save-dialog", "format", save);
  onSubmit("film", () => {
    const typed = input("film-generations").value.trim();
    closeDialogs();
    actUnderSettings(() => startFilm({ generations: typed ? parseGeneration(typed) : undefined }));
  });
}
