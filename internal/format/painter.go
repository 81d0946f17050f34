package format

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// unknownSymbol stands for a cell that does not matter, in every format.
const unknownSymbol = '?'

// A painter draws rows of text in two symbols. It need not know which of them
// is alive until the end: it draws the second one that it meets.
type painter struct {
	symbols         []rune
	firstSeen       [2]int // line numbers
	second, unknown canvas // the cells in the second symbol, and those that are "?"
	// literal makes "?" a symbol like any other.
	literal bool
	// limit is the memory for both canvases and for the bytes of text that the reader says it has held.
	limit budget.Memory
	held  int
}

func newPainter(opts Options, symbols ...rune) *painter {
	return &painter{
		symbols: symbols, literal: opts.Alive == unknownSymbol, limit: opts.Memory,
		second: canvas{memory: opts.Memory}, unknown: canvas{memory: opts.Memory},
	}
}

// paint draws text, from the given line of the input, as row y.
func (p *painter) paint(text []byte, y, line int) error { return p.paintAt(text, 0, y, line) }

// paintAt draws text as the part of row y that starts at column x.
func (p *painter) paintAt(text []byte, x, y, line int) error {
	p.shareMemory()
	for ; len(text) > 0; x += 64 {
		var second, unknown uint64 // a bit for each of the next 64 cells
		for i := 0; i < 64 && len(text) > 0; i++ {
			// Once both symbols are known, eight cells are taken at a time.
			if len(p.symbols) == 2 && len(text) >= 8 && i <= 64-8 {
				if cells, ok := eightCells(text, p.symbols[0], p.symbols[1]); ok {
					second |= cells << i
					i += 7
					text = text[8:]
					continue
				}
			}
			// One cell: a new symbol, "?", a symbol outside ASCII, or one near the end.
			symbol, size := utf8.DecodeRune(text)
			text = text[size:]
			switch {
			case symbol == unknownSymbol && !p.literal:
				unknown |= 1 << i
			case symbol == utf8.RuneError:
				return errorAt(line, "cell %d is not UTF-8 text", x+i+1)
			case len(p.symbols) == 0:
				p.symbols = append(p.symbols, symbol)
				p.firstSeen[0] = line
			case symbol == p.symbols[0]:
			case len(p.symbols) == 1:
				p.symbols = append(p.symbols, symbol)
				p.firstSeen[1] = line
				second |= 1 << i
			case symbol == p.symbols[1]:
				second |= 1 << i
			default:
				return errorAt(line, "cell %d is a third symbol, %q, in a grid of %q and %q",
					x+i+1, symbol, p.symbols[0], p.symbols[1])
			}
		}
		p.second.or(x, y, second)
		p.unknown.or(x, y, unknown)
	}
	if err := cmp.Or(p.second.err, p.unknown.err); err != nil {
		return errorAt(line, "%w", err)
	}
	return nil
}

// width returns the number of cells in a text that has been painted.
func (p *painter) width(painted []byte) int {
	if slices.ContainsFunc(p.symbols, func(symbol rune) bool { return symbol >= utf8.RuneSelf }) {
		return utf8.RuneCount(painted)
	}
	return len(painted)
}

// isBinary reports whether the symbols that have been seen are 0 and 1.
func (p *painter) isBinary() bool { return isBinary([]byte(string(p.symbols))) }

// expect says how large the grid is, once its first row is drawn, so that the canvases grow no larger than that.
// The height is 0 if it is not known.
func (p *painter) expect(w, h int) {
	for _, c := range []*canvas{&p.second, &p.unknown} {
		c.expected = image.Pt(w, h)
		if c.cells != nil && c.cells.W > w {
			c.cells = c.cells.Shrink(w, c.cells.H)
		}
	}
}

// lineCopies is how many times over a long line is in memory: as it was read, split, read ahead and joined.
const lineCopies = 4

// hold counts a line, whose size is in bytes, against the memory limit.
func (p *painter) hold(size int) error {
	if size <= bufferSize || lineCopies*size <= p.held {
		return nil
	}
	p.held = lineCopies * size
	return p.limit.Check(float64(p.held)+p.second.cells.Bytes()+p.unknown.cells.Bytes(), "the line")
}

// shareMemory leaves each canvas what the other and the text do not take.
func (p *painter) shareMemory() {
	if p.limit > 0 && (p.held > 0 || p.unknown.used()) {
		left := p.limit - budget.Memory(p.held)
		p.second.memory = max(1, left-budget.Memory(p.unknown.cells.Bytes()))
		p.unknown.memory = max(1, left-budget.Memory(p.second.cells.Bytes()))
	}
}

// eightCells returns a bit for each of eight bytes, set where the byte is b, if every one is a or b.
func eightCells(text []byte, a, b rune) (cells uint64, ok bool) {
	const each, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	if a|b >= utf8.RuneSelf {
		return 0, false
	}
	// A byte of diff is 0 for a, and a^b for b. Adding 127 carries any other than 0 into the byte's top bit.
	diff := binary.LittleEndian.Uint64(text) ^ uint64(a)*each
	differs := (diff&low7 + low7) >> 7 & each
	// The product gathers the lowest bit of each byte in the top byte.
	cells = differs * 0x0102040810204080 >> 56
	return cells, diff == differs*uint64(a^b)
}

// finish returns the w x h pattern in which the second symbol is alive.
func (p *painter) finish(w, h int) (pattern.Data, error) {
	d := pattern.New(nil)
	err := fillFrame(&d, w, h, &p.second, &p.unknown, nil)
	return d, err
}
