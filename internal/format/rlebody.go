package format

import (
	"bufio"
	"bytes"
	"cmp"
	"image"
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// An rleBody draws runs: an optional count, then "b" for dead cells, "o" for
// live ones, "?" for unknown ones or "$" for the ends of rows. "!" ends them.
type rleBody struct {
	*rleReader
	alive, unknown canvas
	// marked is the dead cells that a History or Super file draws, as against those that it leaves in state 0.
	marked canvas

	x, y, width int
	word        uint64 // the live cells from x&^63 up to x, which are not drawn yet
	count       int
	counting    bool // a count has been begun, though its digits may all be 0
	inComment   bool
	remark      []byte // what has been read of the comment
	ended       bool
}

func (r *rleReader) newBody() *rleBody {
	blank := canvas{memory: r.memory, expected: image.Pt(r.w, r.h)}
	b := &rleBody{rleReader: r, alive: blank, unknown: blank, marked: blank}
	layers := []*canvas{&b.alive, &b.unknown, &b.marked}
	for _, c := range layers {
		c.layers = layers
	}
	return b
}

// readBody reads the runs in begun, and those that follow in the input.
func (r *rleReader) readBody(begun []byte) (pattern.Data, error) {
	b := r.newBody()
	r.line++
	r.d.FirstLine = r.line
	used, err := b.draw(begun)
	if b.ended { // the rest of the line has been read already
		r.in = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(begun[used:]), r.in), bufferSize)
	}
	endsLine := len(begun) > 0
	for err == nil && !b.ended {
		text := r.head()
		if len(text) == 0 {
			if _, err := r.in.ReadByte(); err != io.EOF && err != nil {
				r.line--
				r.fail(err)
				return r.d, r.err
			}
			break
		}
		used, err = b.draw(text)
		endsLine = text[len(text)-1] == '\n'
		_, _ = r.in.Discard(used)
	}
	if err != nil {
		return r.d, err
	}
	if !b.ended && endsLine {
		r.line--
	}
	return b.finish()
}

// draw returns how much of the text it has used: all, but for a symbol that is cut off, or what follows the end.
func (b *rleBody) draw(text []byte) (used int, err error) {
	for ; used < len(text) && err == nil; used++ {
		c := text[used]
		if byteClasses[c].value != slowClass && !b.inComment && b.count < slowClass && b.counting == (b.count > 0) {
			// The usual case: a digit or a cell, with no long count and no "0" before it.
			used += b.drawShortRuns(text[used:]) - 1
			continue
		}
		switch {
		case c == '\n':
			if b.inComment {
				err = b.endComment()
			}
			b.line++
			b.inComment = false
			b.remark = b.remark[:0]
		case b.inComment && len(b.remark) > maxNoteBytes:
			err = b.note(string(b.remark)) // which refuses it
		case b.inComment:
			b.remark = append(b.remark, c)
		case c == ' ', c == '\t':
		case c >= '0' && c <= '9':
			b.count = b.count*10 + int(c-'0')
			b.counting = true
			if b.count > maxSide {
				err = errorAt(b.line, "a count is above the limit of 2^40")
			}
		case c == '#' && !b.counting:
			b.inComment = true
		case c == '!': // a count before it counts nothing
			b.ended = true
			return used + 1, b.failure()
		case c >= firstPrefix && c <= lastPrefix && used+1 == len(text) && used > 0:
			return used, b.failure() // its letter may follow in the next text
		case c >= firstPrefix && c <= lastPrefix && used+1 < len(text) && isStateLetter(text[used+1]):
			used++
			err = b.runInState(lettersPerPrefix*int(c-firstPrefix+1) + int(text[used]-'A'+1))
		case isStateLetter(c):
			err = b.runInState(int(c - 'A' + 1))
		case c < utf8.RuneSelf:
			err = b.run(rune(c))
		case !utf8.FullRune(text[used:]) && used > 0:
			return used, b.failure() // the rest of the symbol follows in the next text
		default:
			symbol, size := utf8.DecodeRune(text[used:])
			used += size - 1
			if !unicode.IsSpace(symbol) && !isInvisible(symbol) {
				err = b.run(symbol)
			}
		}
	}
	return used, cmp.Or(err, b.failure())
}

// failure returns the error of a canvas that has outgrown the memory limit.
func (b *rleBody) failure() error {
	if err := cmp.Or(b.alive.err, b.unknown.err, b.marked.err); err != nil {
		return errorAt(b.line, "%w", err)
	}
	return nil
}

const unendedPattern = `another pattern begins here, but no "!" ends the first; add that, and %v`

func (b *rleBody) endComment() error {
	remark := string(b.remark)
	if b.width+b.x+b.y > 0 && beginsPattern([]byte("#"+remark)) {
		return errorAt(b.line, unendedPattern, b.opts.eachHint())
	}
	if text, ok := cutRuleTag(remark, 'r'); ok && startsWithRule(text) {
		return b.setRule(text)
	}
	return b.note(remark)
}

// States from 1 up are "A" to "X", then "pA" to "pX", and so on. A prefix that stands alone is a live cell.
const (
	firstPrefix, lastPrefix = 'p', 'y'
	lettersPerPrefix        = 24
)

func isStateLetter(c byte) bool { return c >= 'A' && c < 'A'+lettersPerPrefix }

// runInState draws a run of cells in a state above 0.
func (b *rleBody) runInState(state int) error {
	switch alive, ok := b.state(state); {
	case alive && ok:
		return b.fill(&b.alive)
	case ok:
		return b.fill(&b.marked)
	case state <= lettersPerPrefix:
		return errorAt(b.line, "%q is not a cell of a two-state RLE pattern", rune('A'+state-1))
	}
	return errorAt(b.line, "state %d is not a cell of a two-state RLE pattern", state)
}

// run draws the run that a symbol completes.
func (b *rleBody) run(symbol rune) error {
	switch {
	case symbol == 'b' || symbol == '.':
		return b.fill(nil)
	case symbol >= 'o' && symbol <= lastPrefix:
		return b.fill(&b.alive)
	case symbol == unknownSymbol:
		return b.fill(&b.unknown)
	case symbol == '$':
		b.flush()
		b.x, b.y = 0, b.y+b.takeCount()
		return b.checkSize()
	case symbol == '=' || symbol == '[':
		return errorAt(b.line, unendedPattern, b.opts.eachHint())
	}
	return errorAt(b.line, "%q is not a cell of a two-state RLE pattern", symbol)
}

// takeCount returns the length of the run that has just ended.
func (b *rleBody) takeCount() int {
	if b.counting && b.count == 0 {
		b.warnOnce("a count is 0; it is read as 1, as Golly reads it")
	}
	n := max(b.count, 1)
	b.count = 0
	b.counting = false
	return n
}

// fill draws a run on a layer. Dead cells have none.
func (b *rleBody) fill(layer *canvas) error {
	n := b.takeCount()
	b.flush()
	if layer != nil && n > maxLiveRun {
		return errorAt(b.line, "a run of %d cells is above the limit of %d; a macrocell file can hold such a pattern",
			n, maxLiveRun)
	}
	if layer != nil {
		layer.fill(b.x, b.y, n)
	}
	b.x += n
	return b.checkSize()
}

func (b *rleBody) checkSize() error {
	if b.x > maxSide || b.y > maxSide {
		return errorAt(b.line, "the pattern is over 2^40 cells across")
	}
	return nil
}

// flush draws the cells that wait in word.
func (b *rleBody) flush() {
	b.width = max(b.width, b.x)
	if b.word != 0 {
		b.alive.or(b.x&^63, b.y, b.word)
		b.word = 0
	}
}

// rows returns how many rows have been begun.
func (b *rleBody) rows() int {
	if b.x > 0 {
		return b.y + 1
	}
	return b.y
}

// setFrame gives the pattern what has been drawn.
func (b *rleBody) setFrame() error {
	b.flush()
	if err := b.failure(); err != nil {
		return err
	}
	if err := fillFrame(&b.d, max(b.w, b.width), max(b.h, b.rows()), &b.alive, &b.unknown, &b.marked); err != nil {
		return errorAt(b.line, "%w", err)
	}
	b.d.History = b.family.Marks()
	return nil
}

func (b *rleBody) finish() (d pattern.Data, err error) {
	b.flush()
	switch {
	case b.ended:
	case b.counting:
		return d, errorAt(b.line, "the pattern is cut short after a count")
	case b.width == 0:
		return d, errorAt(b.line, "the pattern is cut short before its first cell")
	case b.rows() < b.h:
		b.warnOnce("there is no final \"!\", and only %d of the header's %d rows; the file may be cut short",
			b.rows(), b.h)
	}
	if err := b.setFrame(); err != nil {
		return d, err
	}
	b.place()
	if b.ended {
		err = b.trailer()
	}
	return b.d, err
}
