// The page's side of the routes. It also keeps a copy of the pattern in the
// browser, from which the universe is made anew if the server has lost it.

/**
 * @typedef {{x: string, y: string, width: string, height: string}} Frame
 * @typedef {{id: string, name: string, rule: string, world: string, generation: string, population: string,
 *   frame: Frame, bounded: boolean, can_undo: boolean, note?: string}} State
 * @typedef {{steps?: number, done?: number, verdict?: string, state?: State, error?: string}} Report
 * @typedef {{apgcode: string, name: string, count: string, thumbnail?: string}} Finding
 * @typedef {{facts: [string, string][], objects: Finding[]}} Findings
 */

/** The most bytes of a pattern that are kept in the browser. */
const largestCopy = 2_000_000;

let id = sessionStorage.getItem("universe") ?? "none";

/** @type {Promise<void> | undefined} */
let restoring;

/**
 * Makes a request, and turns a failure into an error in words.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function request(url, init) {
  const response = await fetch(url, init).catch((/** @type {unknown} */ error) => {
    throw init?.signal?.aborted ? error : new Error("Vida does not answer. Is “vida serve” still running?");
  });
  if (!response.ok) {
    throw new Error((await response.json()).error, { cause: response.status });
  }
  return response;
}

async function restore() {
  const copy = JSON.parse(localStorage.getItem("copy") ?? "{}");
  const response = await request(`api/universes?world=${encodeURIComponent(copy.world ?? "")}`, { method: "POST", body: copy.text })
    .catch(() => request("api/universes", { method: "POST" }));
  id = (await response.json()).id;
  sessionStorage.setItem("universe", id);
}

/**
 * Makes a request about this page's universe.
 * @param {string} method
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function call(method, path, init) {
  const used = id;
  try {
    return await request(`api/universes/${used}${path}`, { ...init, method });
  } catch (error) {
    if (!(error instanceof Error) || error.cause !== 404) throw error;
    if (used === id) {
      restoring ??= restore().finally(() => (restoring = undefined));
      await restoring;
    }
    return request(`api/universes/${id}${path}`, { ...init, method });
  }
}

/**
 * Copies the pattern into the browser, unless it is too large. The server has it in any case.
 * @param {State} state
 */
export async function keepCopy(state) {
  for (const format of ["rle", "mc"]) {
    try {
      const text = await (await call("GET", `/file?format=${format}&most=${largestCopy}`)).text();
      localStorage.setItem("copy", JSON.stringify({ text, world: state.world }));
      return;
    } catch {
      // The other format may be smaller.
    }
  }
}

/**
 * Yields each line of an answer as it arrives.
 * @param {Response} response
 * @returns {AsyncGenerator<Report>}
 */
export async function* reports(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
