package format

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/vida-life/vida/internal/pattern"
)

// rleWidth is the longest line of a body.
const rleWidth = 70

func writeRLE(out *bufio.Writer, d pattern.Data) {
	// Golly looks for the position only above the other comments.
	if x, y := d.DefaultPlace(); d.Generation.Sign() != 0 {
		_, _ = fmt.Fprintf(out, "#CXRLE Pos=%d,%d Gen=%d\n", d.X, d.Y, d.Generation)
	} else if d.X.Cmp(x) != 0 || d.Y.Cmp(y) != 0 {
		_, _ = fmt.Fprintf(out, "#CXRLE Pos=%d,%d\n", d.X, d.Y)
	}
	writeNotes(out, d, "#N ", "#O ", "#C ")
	_, _ = fmt.Fprintf(out, "x = %d, y = %d, rule = %v%v\n", d.Frame().W, d.Frame().H, d.Rule, d.Bounds)

	w := &runWriter{out: out}
	switch {
	case d.Sparse != nil:
		t := d.Sparse.Alive
		left, top := int(t.X.Int64()), int(t.Y.Int64())
		for offset, leaves := range t.Bands(t.Square) {
			for y := range 16 {
				for _, p := range leaves {
					w.word(left+int(p.X), top+int(offset)+y, uint64(t.Leaf(p.ID)[y]))
				}
			}
			if w.failed {
				return
			}
		}
	case d.Unknown != nil:
		w.withUnknowns(d)
	default:
		for y := 0; y < d.Cells.H && !w.failed; y++ {
			for i, word := range d.Cells.Row(y) {
				w.word(64*i, y, word)
			}
		}
	}
	w.settle()
	w.run(1, '!')
	_, _ = out.Write(append(w.text[:w.used], '\n'))
}

// A runWriter fills lines with runs.
type runWriter struct {
	out    *bufio.Writer
	failed bool
	text   [4096]byte
	// So much of text is used, and its last line starts at line.
	used, line int
	// The runs so far end at (x, y), and the last of them, of so many live cells, is not written yet.
	x, y, live int
}

// word takes the cells from (x, y) on, in reading order.
func (w *runWriter) word(x, y int, cells uint64) {
	if cells == 0 {
		return
	}
	if y != w.y {
		w.moveTo(y)
	}
	end, live := w.x-x, w.live
	for cells != 0 {
		filled := cells | (cells - 1)
		from, to := bits.TrailingZeros64(cells), bits.TrailingZeros64(^filled)
		if dead := from - end; uint(dead-1)|uint(live-1) < 8 && w.used-w.line <= rleWidth-4 {
			w.used = w.short(w.short(w.used, live, 'o'), dead, 'b')
			live = 0
		} else if dead > 0 {
			w.run(live, 'o')
			w.run(dead, 'b')
			live = 0
		}
		cells, end, live = cells&(filled+1), to, live+to-from
	}
	w.x, w.live = x+end, live
}

// short writes a run of up to 9 cells at a place in the text, and returns the next place. It does not branch on the count.
func (w *runWriter) short(at, n int, symbol byte) int {
	counted := int(uint(1-n) >> 63)
	binary.LittleEndian.PutUint16(w.text[at&(len(w.text)-1):], (uint16('0'+n)|uint16(symbol)<<8)>>(8-8*counted&8))
	return at + 1 + counted
}

func (w *runWriter) settle() {
	w.run(w.live, 'o')
	w.live = 0
}

func (w *runWriter) moveTo(y int) {
	w.settle()
	w.run(y-w.y, '$')
	w.x, w.y = 0, y
}

func (w *runWriter) withUnknowns(d pattern.Data) {
	for y := range d.Cells.H {
		alive, unknown := d.Cells.Row(y), d.Unknown.Row(y)
		end := max(alive.End(), unknown.End())
		if end > 0 {
			w.moveTo(y)
		}
		for w.x < end {
			next, symbol := min(alive.Next(w.x, true), unknown.Next(w.x, true)), byte('b')
			if d.Cells.Get(w.x, y) {
				next, symbol = alive.Next(w.x, false), 'o'
			} else if d.Unknown.Get(w.x, y) {
				next, symbol = unknown.Next(w.x, false), unknownSymbol
			}
			w.run(next-w.x, symbol)
			w.x = next
		}
	}
}

func (w *runWriter) run(n int, symbol byte) {
	if n == 0 {
		return
	}
	start, text := w.used, w.text[:w.used]
	if n > 1 {
		text = strconv.AppendInt(text, int64(n), 10)
	}
	text = append(text, symbol)
	if w.used = len(text); w.used-w.line <= rleWidth {
		return
	}
	copy(w.text[start+1:], text[start:])
	w.text[start], w.line, w.used = '\n', start+1, w.used+1
	if w.line > len(w.text)-2*rleWidth {
		_, err := w.out.Write(w.text[:w.line])
		w.used, w.line, w.failed = copy(w.text[:], w.text[w.line:w.used]), 0, err != nil
	}
}
