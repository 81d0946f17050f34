// What the controls do. Actions take turns, so each starts from the state that the last one left.

import { Board } from "./board.js";
import { listen } from "./gestures.js";
import { element, figure, say, show, showFindings } from "./panel.js";
import { call, keepCopy, reports, request } from "./server.js";

/** @typedef {import("./server.js").State} State */

/** @param {unknown} error */
const fail = (error) => say(error instanceof Error ? error.message : String(error), true);

const board = new Board(element("board", HTMLCanvasElement), fail);
const button = (/** @type {string} */ id) => element(id, HTMLButtonElement);
const select = (/** @type {string} */ id) => element(id, HTMLSelectElement);
const progress = element("progress", HTMLProgressElement);

let turn = Promise.resolve();
let playing = false;
/** @type {AbortController | undefined} */
let job;

/**
 * Stops playing and any search, and runs an action in its turn.
 * @param {() => Promise<void>} action
 */
function act(action) {
  playing = false;
  job?.abort();
  turn = turn.then(async () => {
    say("");
    await action().catch(fail);
    if (board.state) await keepCopy(board.state);
  });
}

/**
 * @param {State} state
 * @param {boolean} [follows] says that it comes from the last one by running
 */
async function accept(state, follows = false) {
  board.state = state;
  await board.refresh();
  show(state, follows);
  if (state.note) say(state.note);
}

/**
 * Runs a job that can be cancelled. It shows itself only if it takes a while.
 * @param {string} message
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
async function cancellable(message, work) {
  const { signal } = (job = new AbortController());
  progress.removeAttribute("value");
  const timer = setTimeout(() => {
    if (element("notice", HTMLElement).hidden) say(message);
    progress.hidden = button("cancel").hidden = false;
  }, 250);
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    await accept(await (await call("POST", "/advance?generations=0&continues").catch(() => call("GET", ""))).json(), true);
    say("Cancelled.");
  } finally {
    clearTimeout(timer);
    progress.hidden = button("cancel").hidden = true;
    job = undefined;
  }
}

/** @param {string | Blob} file */
async function load(file) {
  const photo = file instanceof Blob && file.type.startsWith("image/") && (await createImageBitmap(file).then((image) => image.width > 256, () => false));
  if ((file instanceof Blob ? file.size : file.length) === 0) throw new Error("the file is empty");
  const state = await (await call("PUT", photo ? "?photo" : "", { body: file })).json();
  board.state = state;
  board.fit();
  await accept(state);
}

/** @param {bigint} generations */
function advance(generations) {
  return cancellable("Running…", async (signal) => {
    const state = await (await call("POST", `/advance?generations=${generations}`, { signal })).json();
    say("");
    await accept(state, true);
  });
}

async function play() {
  playing = true;
  button("play").textContent = "Pause";
  let drawn = Promise.resolve();
  try {
    for (let continues = ""; playing; continues = "&continues") {
      const [generations, rest] = select("pace").value.split(" ");
      const frame = new Promise((resolve) => (rest === "0" ? requestAnimationFrame(resolve) : setTimeout(resolve, Number(rest))));
      // The next generation is worked out while this one is drawn.
      const [response] = await Promise.all([call("POST", `/advance?generations=${generations}${continues}`), drawn]);
      const state = await response.json();
      drawn = accept(state, true);
      playing &&= !state.note;
      await frame;
    }
    await drawn;
  } finally {
    playing = false;
    button("play").textContent = "Play";
  }
}

function stepBack() {
  return cancellable("Looking for a parent…", async (signal) => {
    let doing = "Looking for a parent";
    for await (const report of reports(await call("POST", "/back", { signal }))) {
      if (report.error) throw new Error(report.error);
      if (report.state) {
        await accept(report.state, report.verdict === "found");
        say({
          orphan: "Garden of Eden: nothing could have come before this. The lit cells are an orphan.",
          none: report.state.bounded ? "This has no parent in this world." : "Garden of Eden: nothing could have come before this.",
          unknown: "No parent lies close around this pattern. One that reaches further out may exist.",
        }[report.verdict ?? ""] ?? "");
      } else {
        if (report.verdict) doing = "There is no parent. Looking for the orphan";
        if (report.done) progress.value = report.done;
        if (!progress.hidden) say(`${doing}: ${figure(String(report.steps ?? 0))} steps so far`);
      }
    }
  });
}

/**
 * Reads a generation such as 1000, 1e9 or 2^64.
 * @param {string} text
 */
function parseGeneration(text) {
  const match = /^(-?\d{1,300})(?:(e|\^)(\d{1,3}))?$/.exec(text.replace(/[\s,_]/g, "").toLowerCase());
  if (!match) throw new Error("give a generation such as 1000, 1e9 or 2^64");
  const [number, exponent] = [BigInt(match[1]), BigInt(match[3] ?? 0)];
  return match[2] === "^" ? number ** exponent : number * 10n ** exponent;
}

/** @type {Record<string, () => void>} */
const commands = {
  back: () => act(stepBack),
  step: () => act(() => advance(1n)),
  play: () => act(playing ? async () => {} : play),
  cancel: () => job?.abort(),
  undo: () => act(async () => accept(await (await call("POST", "/undo")).json())),
  clear: () => act(async () => {
    await call("PUT", "");
    await accept(await (await call("POST", `/settings?continues&${settings()}`)).json());
  }),
  draw: () => {
    button("draw").ariaPressed = String(!board.canvas.classList.toggle("panning"));
  },
  fit: () => board.fit(),
  "zoom-in": () => board.magnify(2),
  "zoom-out": () => board.magnify(0.5),
  open: () => element("file", HTMLInputElement).click(),
  save: () => act(async () => {
    const format = select("format").value;
    const href = URL.createObjectURL(await (await call("GET", `/file?format=${format}`)).blob());
    Object.assign(document.createElement("a"), { href, download: `pattern.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }),
  identify: () => act(() => cancellable("Running until it settles…", async (signal) => {
    showFindings(await (await call("POST", "/census", { signal })).json());
    say("");
    button("identify").parentElement?.scrollIntoView({ block: "nearest" });
  })),
};
for (const [id, command] of Object.entries(commands)) button(id).addEventListener("click", command);

addEventListener("keydown", (event) => {
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  /** @type {Record<string, string>} */
  const keys = event.ctrlKey || event.metaKey
    ? { z: "undo" }
    : { b: "back", n: "step", p: "play", d: "draw", f: "fit", i: "identify", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", escape: "cancel" };
  const command = commands[keys[event.key.toLowerCase()]];
  if (command && !typing && !event.altKey) {
    event.preventDefault();
    command();
  }
});

listen(board, () => button("draw").ariaPressed === "true", (cells, alive) => act(async () => {
  const { x, y } = cells[0];
  const body = JSON.stringify({ x: String(x), y: String(y), alive, cells: cells.map((cell) => [Number(cell.x - x), Number(cell.y - y)]) });
  try {
    await accept(await (await call("POST", "/cells", { body })).json());
  } finally {
    if (board.wet?.cells === cells) board.wet = undefined;
    board.paint();
  }
}));

const settings = () => new URLSearchParams({
  rule: element("rule", HTMLInputElement).value,
  world: select("world").disabled ? "plane" : select("world").value,
});
element("settings", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
element("settings", HTMLFormElement).addEventListener("change", () => {
  const wanted = settings();
  act(async () => accept(await (await call("POST", `/settings?${wanted}`)).json()));
});

element("jump", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  act(async () => {
    const generations = parseGeneration(element("target", HTMLInputElement).value) - BigInt(board.state?.generation ?? 0);
    if (generations < 0n) throw new Error("that generation has passed; Undo or Step backward goes toward it");
    await advance(generations);
    board.fit();
  });
});

select("example").addEventListener("change", () => {
  const { value, dataset } = select("example").selectedOptions[0];
  if (!value) return;
  act(async () => {
    await load(await (await request(`api/examples/${value}`)).text());
    say(dataset.hint ?? "");
  });
});

element("file", HTMLInputElement).addEventListener("change", () => {
  const input = element("file", HTMLInputElement);
  const file = input.files?.[0];
  input.value = "";
  if (file) act(() => load(file));
});

/** @param {DataTransfer | null} data */
function receive(data) {
  const file = data?.files[0] ?? data?.getData("text");
  select("example").value = "";
  if (file) act(() => load(file));
}
addEventListener("paste", (event) => event.target instanceof HTMLInputElement || receive(event.clipboardData));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
});

act(async () => {
  const state = await (await call("GET", "")).json();
  board.state = state;
  board.fit();
  await accept(state);
  if (state.population === "0") say("Draw some cells, paste a pattern, or choose an example.");
});
