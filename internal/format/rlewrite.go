package format

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"sync"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// rleWidth is the bytes of the longest line of a body, as Golly writes it.
const rleWidth = 70

func writeRLE(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	left, top := marginsOffGrid(d)
	frame := d.Frame()
	x, y := pattern.Plus(d.X, left), pattern.Plus(d.Y, top)
	width, height := int(frame.W.Int64())-left, int(frame.H.Int64())-top

	// Golly looks for the position only above the other comments.
	usualX, usualY := headerCorner(width, height, d.Topology)
	isUsual := x.Cmp(big.NewInt(int64(usualX))) == 0 && y.Cmp(big.NewInt(int64(usualY))) == 0
	if d.Generation.Sign() != 0 {
		_, _ = fmt.Fprintf(out, "#CXRLE Pos=%d,%d Gen=%d\n", x, y, d.Generation)
	} else if !isUsual || fitsOnlyIfCentred(d, width, height) {
		_, _ = fmt.Fprintf(out, "#CXRLE Pos=%d,%d\n", x, y)
	}
	writeNotes(out, d, "#N ", "#O ", "#C ")
	_, _ = fmt.Fprintf(out, "x = %d, y = %d, rule = %v%v\n", width, height, d.Rule, d.Topology)

	text := spareTexts.Get().(*runText)
	defer spareTexts.Put(text)
	w := &runWriter{out: out, text: text, left: left, x: left, y: top}
	switch {
	case d.Sparse != nil:
		w.tree(d.Sparse.Alive)
	case d.Unknown != nil:
		w.withUnknowns(d)
	default:
		w.grid(d.Cells)
	}
	w.endLiveRun()
	w.run(1, '!')
	_, err := out.Write(append(w.text[:w.used], '\n'))
	return err
}

// marginsOffGrid returns how many columns and rows to leave out, at the left and the top of the frame. Golly drops the
// cells that are further into a frame than the bounded grid is wide, even if they lie on the grid. Where that would
// happen, the frame is cut to start where the grid does.
func marginsOffGrid(d pattern.Data) (left, top int) {
	if d.Topology.Shape == geom.Plane || d.CheckInside() != nil || d.Live().Empty() {
		return 0, 0
	}
	margin := func(start, liveEnd *big.Int, side int) int {
		if side == 0 || liveEnd.Cmp(pattern.Plus(start, side)) <= 0 {
			return 0
		}
		return -(side / 2) - int(start.Int64())
	}
	live := d.Live()
	return margin(d.X, live.EndX(), d.Topology.Width), margin(d.Y, live.EndY(), d.Topology.Height)
}

// A runText holds some lines of runs. Its length is a power of two.
type runText [4096]byte

// spareTexts keeps them between calls. Making one takes longer than writing a small pattern.
var spareTexts = sync.Pool{New: func() any { return new(runText) }}

// A runWriter fills lines with runs.
type runWriter struct {
	out    *bufio.Writer
	failed bool
	text   *runText
	used   int // bytes of text
	line   int // where the last line starts in text
	x, y   int // where the runs that have been taken end
	live   int // the length of the last of them, which is alive, and is not written until it has ended
	left   int // the x at which a row starts
}

func (w *runWriter) grid(g *grid.Grid) {
	for y := range g.H {
		for i, word := range g.Row(y) {
			w.word(64*i, y, word)
			if w.failed {
				return
			}
		}
	}
}

func (w *runWriter) tree(t *quadtree.Tree) {
	for top, leaves := range treeBands(t) {
		var used quadtree.Leaf
		for y := range used {
			if y > 0 && used[y] == 0 {
				continue
			}
			for x, leaf := range leaves {
				if y == 0 { // the first pass finds the rows that need one
					for i, row := range leaf {
						used[i] |= row
					}
				}
				w.word(int(x), int(top)+y, uint64(leaf[y]))
				if w.failed {
					return
				}
			}
		}
	}
}

// word takes the cells from (x, y) on, in reading order.
func (w *runWriter) word(x, y int, cells uint64) {
	if cells == 0 {
		return
	}
	if y != w.y {
		w.moveTo(y)
	}
	end := w.x - x // of the last live run, counted from the word's start
	live := w.live
	for cells != 0 {
		// The lowest run of ones reaches from "from" up to "to". Filled has ones all the way up to there.
		filled := cells | (cells - 1)
		from := bits.TrailingZeros64(cells)
		to := bits.TrailingZeros64(^filled)
		dead := from - end
		if uint(dead-1)|uint(live-1) < 8 && w.used-w.line <= rleWidth-4 {
			// As in a soup: the waiting run and the gap each have 1 to 8 cells, and fit on the line.
			w.used = w.shortRun(w.shortRun(w.used, live, 'o'), dead, 'b')
			live = 0
		} else if dead > 0 { // with no gap, the waiting run goes on from the word before
			w.run(live, 'o')
			w.run(dead, 'b')
			live = 0
		}
		cells &= filled + 1
		end = to
		live += to - from
	}
	w.x = x + end
	w.live = live
}

// shortRun writes a run of up to 9 cells at a place in the text, and returns the next place.
// It does not branch on the count: it stores a digit and the symbol, or for one cell shifts the digit out.
func (w *runWriter) shortRun(at, n int, symbol byte) int {
	counted := int(uint(1-n) >> 63) // 1 if n > 1
	both := uint16('0'+n) | uint16(symbol)<<8
	binary.LittleEndian.PutUint16(w.text[at&(len(w.text)-1):], both>>(8-8*counted&8))
	return at + 1 + counted
}

func (w *runWriter) endLiveRun() {
	w.run(w.live, 'o')
	w.live = 0
}

func (w *runWriter) moveTo(y int) {
	w.endLiveRun()
	w.run(y-w.y, '$')
	w.x, w.y = w.left, y
}

func (w *runWriter) withUnknowns(d pattern.Data) {
	for y := 0; y < d.Cells.H && !w.failed; y++ {
		alive, unknown := d.Cells.Row(y), d.Unknown.Row(y)
		end := max(alive.End(), unknown.End())
		if end == 0 {
			continue
		}
		w.moveTo(y)
		// Each is sought only once it has been passed, so that a long row is gone through once.
		nextAlive, nextUnknown := -1, -1
		for w.x < end && !w.failed {
			if nextAlive < w.x {
				nextAlive = alive.Next(w.x, true)
			}
			if nextUnknown < w.x {
				nextUnknown = unknown.Next(w.x, true)
			}
			next := min(nextAlive, nextUnknown)
			symbol := byte('b')
			if nextAlive == w.x {
				next = alive.Next(w.x, false)
				symbol = 'o'
			} else if nextUnknown == w.x {
				next = unknown.Next(w.x, false)
				symbol = unknownSymbol
			}
			w.run(next-w.x, symbol)
			w.x = next
		}
	}
}

// run writes a run of any length, on a new line if it does not fit.
func (w *runWriter) run(n int, symbol byte) {
	if n == 0 {
		return
	}
	start := w.used
	text := w.text[:start]
	if n > 1 {
		text = strconv.AppendInt(text, int64(n), 10)
	}
	text = append(text, symbol)
	w.used = len(text)
	if w.used-w.line <= rleWidth {
		return
	}
	// Break the line before the run.
	copy(w.text[start+1:], text[start:])
	w.text[start] = '\n'
	w.line = start + 1
	w.used++
	if w.line > len(w.text)-2*rleWidth { // another line might not fit, so the whole ones go out
		_, err := w.out.Write(w.text[:w.line])
		w.failed = err != nil
		w.used = copy(w.text[:], w.text[w.line:w.used])
		w.line = 0
	}
}
