// Drawing, panning and zooming, by mouse, touch and keyboard.

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Cell} Cell */

/** The least zoom at which a cell can be aimed at. */
const leastDrawingZoom = 2;

/**
 * Returns the cells on a straight line, but for the first.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  return Array.from({ length }, (_, i) => ({
    x: from.x + BigInt(Math.round((dx * (i + 1)) / length)),
    y: from.y + BigInt(Math.round((dy * (i + 1)) / length)),
  }));
}

/**
 * @param {Board} board
 * @param {() => boolean} drawing says whether a drag draws
 * @param {(cells: Cell[], alive: boolean) => void} commit takes a finished stroke
 */
export function listen(board, drawing, commit) {
  const { canvas } = board;
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  /** @type {{cells: Cell[], alive: boolean} | undefined} */
  let stroke;

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    const cell = board.cellAt(event.offsetX, event.offsetY);
    const draws = drawing() && pointers.size === 1 && event.button === 0 && !event.shiftKey && board.zoom >= leastDrawingZoom;
    stroke = board.wet = draws ? { cells: [cell], alive: !board.isAlive(cell) } : undefined;
    board.cursor = undefined;
    board.paint();
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.offsetX, y: event.offsetY };
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (stroke) {
      stroke.cells.push(...line(stroke.cells[stroke.cells.length - 1], board.cellAt(to.x, to.y)));
      board.paint();
    } else if (other) {
      // The other finger stays on its cell.
      const reach = (/** @type {{x: number, y: number}} */ point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
      board.magnify(reach(to) / reach(from), other.x, other.y);
    } else {
      board.pan(to.x - from.x, to.y - from.y);
    }
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      if (stroke) commit(stroke.cells, stroke.alive);
      stroke = undefined;
    });
  }
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    board.magnify(2 ** (-pixels / (event.ctrlKey ? 60 : 300)), event.offsetX, event.offsetY);
  }, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const [dx, dy] = way ?? [0, 0];
    if (event.shiftKey || board.zoom < leastDrawingZoom) {
      board.pan(-60 * dx, -60 * dy);
      return;
    }
    const outside = (/** @type {Cell} */ cell) => {
      const [x, y] = board.pointOf(cell);
      return x < 0 || y < 0 || x + board.zoom > canvas.clientWidth || y + board.zoom > canvas.clientHeight;
    };
    const from = board.cursor && !outside(board.cursor) ? board.cursor : board.middle;
    board.cursor = { x: from.x + BigInt(dx), y: from.y + BigInt(dy) };
    if (outside(board.cursor)) board.pan(-dx * board.zoom, -dy * board.zoom);
    if (!way) commit([board.cursor], !board.isAlive(board.cursor));
    board.paint();
  });
}
