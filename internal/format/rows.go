package format

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/pattern"
)

// unknownSymbol stands for a cell that does not matter, in every format.
const unknownSymbol = '?'

// A painter draws rows of text in two symbols. It need not know which of them
// is alive until the end: it draws the second one that it meets.
type painter struct {
	symbols        []rune
	firstSeen      [2]int // line numbers
	second, absent canvas
	// literal makes "?" a symbol like any other.
	literal bool
}

func newPainter(opts Options, symbols ...rune) *painter {
	return &painter{
		symbols: symbols, literal: opts.Alive == unknownSymbol,
		second: canvas{memory: opts.Memory}, absent: canvas{memory: opts.Memory},
	}
}

// paint draws text, from the given line of the input, as row y.
func (p *painter) paint(text []byte, y, line int) error {
	for x := 0; len(text) > 0; x += 64 {
		var second, absent uint64
		for i := 0; i < 64 && len(text) > 0; i++ {
			if len(p.symbols) == 2 && len(text) >= 8 && i <= 64-8 {
				if cells, ok := eightCells(text, p.symbols[0], p.symbols[1]); ok {
					second |= cells << i
					i, text = i+7, text[8:]
					continue
				}
			}
			symbol, size := utf8.DecodeRune(text)
			text = text[size:]
			switch {
			case symbol == unknownSymbol && !p.literal:
				absent |= 1 << i
			case symbol == utf8.RuneError:
				return errorAt(line, "cell %d is not UTF-8 text", x+i+1)
			case len(p.symbols) == 0:
				p.symbols, p.firstSeen[0] = append(p.symbols, symbol), line
			case symbol == p.symbols[0]:
			case len(p.symbols) == 1:
				p.symbols, p.firstSeen[1] = append(p.symbols, symbol), line
				second |= 1 << i
			case symbol == p.symbols[1]:
				second |= 1 << i
			default:
				return errorAt(line, "cell %d is a third symbol, %q, in a grid of %q and %q", x+i+1, symbol, p.symbols[0], p.symbols[1])
			}
		}
		p.second.or(x, y, second)
		p.absent.or(x, y, absent)
	}
	if err := cmp.Or(p.second.err, p.absent.err); err != nil {
		return errorAt(line, "%w", err)
	}
	return nil
}

// eightCells returns a bit for each of eight bytes, set where the byte is b, if every one is a or b.
func eightCells(text []byte, a, b rune) (cells uint64, ok bool) {
	const each, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	if a|b >= utf8.RuneSelf {
		return 0, false
	}
	diff := binary.LittleEndian.Uint64(text) ^ uint64(a)*each
	differs := (diff&low7 + low7) >> 7 & each
	return differs * 0x0102040810204080 >> 56, diff == differs*uint64(a^b)
}

// finish returns the w x h pattern in which the second symbol is alive.
func (p *painter) finish(w, h int) (pattern.Data, error) {
	d := pattern.New(nil)
	err := frame(&d, w, h, &p.second, &p.absent, nil)
	return d, err
}

// writeRows writes a line for each row.
func writeRows(out *bufio.Writer, d pattern.Data, dead, alive byte) {
	const each = 0x0101010101010101
	line := make([]byte, d.Cells.W+8)
	for y := range d.Cells.H {
		row := d.Cells.Row(y)
		for x := 0; x < d.Cells.W; x += 8 {
			// Byte i of spread keeps bit i, and adding 127 carries that to its top.
			spread := row.Bits(x, 8) * each & 0x8040201008040201
			live := (spread + 0x7f*each) >> 7 & each
			binary.LittleEndian.PutUint64(line[x:], uint64(dead)*each^live*uint64(dead^alive))
		}
		if d.Unknown != nil {
			for x := range d.Cells.W {
				if d.Unknown.Get(x, y) {
					line[x] = unknownSymbol
				}
			}
		}
		line[d.Cells.W] = '\n'
		if _, err := out.Write(line[:d.Cells.W+1]); err != nil {
			return
		}
	}
}
