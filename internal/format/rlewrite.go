package format

import (
	"bufio"
	"fmt"
	"strconv"

	"github.com/vida-life/vida/internal/grid"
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
	_, _ = fmt.Fprintf(out, "x = %d, y = %d, rule = %v%v\n", d.Cells.W, d.Cells.H, d.Rule, d.Bounds)

	w := runWriter{out: out, line: make([]byte, 0, 2*rleWidth)}
	last := 0 // the row that was written last
	for y := range d.Cells.H {
		var unknown grid.Row
		if d.Unknown != nil {
			unknown = d.Unknown.Row(y)
		}
		alive := d.Cells.Row(y)
		if end := max(alive.End(), unknown.End()); end > 0 {
			w.run(y-last, '$')
			w.row(alive, unknown, end)
			last = y
		}
	}
	w.run(1, '!')
	_, _ = out.Write(append(w.line, '\n'))
}

// A runWriter fills lines with runs.
type runWriter struct {
	out  *bufio.Writer
	line []byte
}

func (w *runWriter) row(alive, unknown grid.Row, end int) {
	nextUnknown := func(x int) int {
		if x = unknown.Next(x, true); x < len(unknown)*64 {
			return x
		}
		return end
	}
	for x, open := 0, nextUnknown(0); x < end; {
		from := min(alive.Next(x, true), open)
		w.run(from-x, 'b')
		if from == open {
			x = unknown.Next(from, false)
			w.run(x-from, unknownSymbol)
			open = nextUnknown(x)
		} else {
			x = alive.Next(from, false)
			w.run(x-from, 'o')
		}
	}
}

func (w *runWriter) run(n int, symbol byte) {
	before := len(w.line)
	switch {
	case n == 0:
		return
	case n == 1:
	case n < 10:
		w.line = append(w.line, '0'+byte(n))
	default:
		w.line = strconv.AppendInt(w.line, int64(n), 10)
	}
	if w.line = append(w.line, symbol); len(w.line) > rleWidth {
		_, _ = w.out.Write(w.line[:before])
		_ = w.out.WriteByte('\n')
		w.line = w.line[:copy(w.line, w.line[before:])]
	}
}
