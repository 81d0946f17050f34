package format

import (
	"io"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/pattern"
)

// An rleBody draws runs: an optional count, then "b" for dead cells, "o" for
// live ones, "?" for unknown ones or "$" for the ends of rows. "!" ends them.
type rleBody struct {
	*rleReader
	alive, unknown canvas
	// marked is the dead cells that a LifeHistory file draws, as against those that it leaves in state 0.
	marked canvas

	x, y, width int
	count       int // -1 if none has been begun
	inComment   bool
	ended       bool
	killer      bool // state 6 has been met
}

// readBody reads the runs in begun, and those that follow in the input.
func (r *rleReader) readBody(begun []byte) (pattern.Data, error) {
	blank := canvas{memory: r.memory}
	b := &rleBody{rleReader: r, alive: blank, unknown: blank, marked: blank, count: -1}
	if err := b.alive.reserve(r.w, r.h); err != nil {
		return r.d, errorAt(r.line, "%w", err)
	}
	r.line++
	r.d.FirstLine = r.line
	err := b.draw(begun)
	endsLine := len(begun) > 0
	for err == nil && !b.ended {
		text := r.peek()
		if len(text) == 0 {
			if _, err := r.in.ReadByte(); err != io.EOF {
				return r.d, err
			}
			break
		}
		err, endsLine = b.draw(text), text[len(text)-1] == '\n'
		_, _ = r.in.Discard(len(text))
	}
	if err != nil {
		return r.d, err
	}
	if !b.ended && endsLine {
		r.line--
	}
	return b.finish()
}

func (b *rleBody) draw(text []byte) error {
	for i, c := range text {
		switch {
		case c == '\n':
			b.line, b.inComment = b.line+1, false
		case b.inComment, c == ' ', c == '\t':
		case c >= '0' && c <= '9':
			if b.count = max(b.count, 0)*10 + int(c-'0'); b.count > maxRLESide {
				return errorAt(b.line, "a count is above 2^40")
			}
		case c == '#' && b.count < 0:
			b.inComment = true
		case c == '!' && b.count < 0:
			b.ended = true
			return nil
		default:
			if err := b.run(c, text[i:]); err != nil {
				return err
			}
		}
	}
	return nil
}

// run draws the run that the symbol c, at the start of text, completes.
func (b *rleBody) run(c byte, text []byte) (err error) {
	n := b.count
	switch {
	case n == 0:
		return errorAt(b.line, "a count is 0")
	case n < 0:
		n = 1
	}
	b.count = -1
	switch {
	case c == 'b' || c == '.':
	case c == 'o' || c == 'A' || !b.history && (c == 'x' || c == 'y'), b.history && (c == 'C' || c == 'E'):
		err = b.alive.fill(b.x, b.y, n)
	case c == '$':
		b.x, b.y, n = 0, b.y+n, 0
	case c == unknownSymbol:
		err = b.unknown.fill(b.x, b.y, n)
	case b.history && (c == 'B' || c == 'D' || c == 'F'):
		if c == 'F' && !b.killer {
			b.killer = true
			b.opts.warn("line %d: LifeHistory's state 6 kills its neighbours, which two states cannot do; it is read as dead", b.line)
		}
		err = b.marked.fill(b.x, b.y, n)
	case c == '!':
		return errorAt(b.line, "a count stands before the final \"!\"")
	default:
		symbol, _ := utf8.DecodeRune(text)
		return errorAt(b.line, "%q is not a cell of a two-state RLE pattern", symbol)
	}
	if err != nil {
		return errorAt(b.line, "%w", err)
	}
	b.x += n
	if b.width = max(b.width, b.x); b.x > maxRLESide || b.y > maxRLESide {
		return errorAt(b.line, "the pattern is over 2^40 cells across")
	}
	return nil
}

func (b *rleBody) finish() (d pattern.Data, err error) {
	rows := b.y
	if b.x > 0 {
		rows++
	}
	switch {
	case b.ended:
	case b.count >= 0:
		return d, errorAt(b.line, "the pattern is cut short after a count")
	case b.width == 0:
		return d, errorAt(b.line, "the pattern is cut short before its first cell")
	case rows < b.h:
		b.opts.warn("line %d: there is no final \"!\", and only %d of the header's %d rows; the file may be cut short", b.line, rows, b.h)
	}
	w, h := max(b.w, b.width), max(b.h, rows)
	if b.d.Cells, err = b.alive.finish(w, h); err == nil {
		b.d.Unknown, err = b.unknown.finishIfUsed(w, h)
	}
	if err == nil {
		b.d.Unmarked, err = b.marked.finishIfUsed(w, h)
	}
	if err != nil {
		return d, errorAt(b.line, "%w", err)
	}
	if b.d.Unmarked != nil {
		b.d.Unmarked.Invert()
		b.d.Unmarked.Remove(b.d.Cells)
	}
	b.place()
	return b.d, nil
}
