package format

import (
	"bufio"
	"encoding/binary"
	"fmt"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A rowStyle says how rows of cells are written.
type rowStyle struct {
	dead, alive byte
	separator   byte // between cells, or 0
	quote       bool // an unknown cell is a string
	// Open starts the first row, between parts each two, and close ends the last.
	open, between, close string
}

func writeBits(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	return digitRows(0).write(out, d)
}

func writeCSV(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	return digitRows(',').write(out, d)
}

func writeTable(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	_, _ = fmt.Fprintf(out, "%d %d\n", d.Cells.H, d.Cells.W)
	return digitRows(' ').write(out, d)
}

func writeJSON(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	style := digitRows(',')
	style.quote = true
	style.open, style.between, style.close = "[[", "],[", "]]\n"
	return style.write(out, d)
}

// digitRows returns the style that has a line of 0 and 1 for each row.
func digitRows(separator byte) rowStyle {
	return rowStyle{dead: '0', alive: '1', separator: separator, between: "\n", close: "\n"}
}

// pieceCells is how many cells of a row are turned into text at a time, so that a long row takes no memory.
const pieceCells = 4096

// write writes a dense pattern.
func (s rowStyle) write(out *bufio.Writer, d pattern.Data) error {
	symbols := make([]byte, min(d.Cells.W, pieceCells)+8)
	var parted []byte
	_, _ = out.WriteString(s.open)
	for y := range d.Cells.H {
		if y > 0 {
			_, _ = out.WriteString(s.between)
		}
		for x := 0; x < d.Cells.W; x += pieceCells {
			text := s.spell(symbols, d, x, y)
			if s.separator != 0 {
				parted = s.part(parted[:0], text)
				text = parted
				if x == 0 {
					text = text[1:]
				}
			}
			if _, err := out.Write(text); err != nil {
				return err
			}
		}
	}
	_, err := out.WriteString(s.close)
	return err
}

// spell puts a symbol in text for each cell of the piece of row y that starts at column left.
func (s rowStyle) spell(text []byte, d pattern.Data, left, y int) []byte {
	const each = 0x0101010101010101
	row := d.Cells.Row(y)
	n := min(pieceCells, d.Cells.W-left)
	dead := uint64(s.dead) * each
	flip := uint64(s.dead ^ s.alive)
	for i := 0; i < n; i += 8 {
		// Byte i of spread keeps bit i, and adding 127 carries that to its top.
		spread := row.Bits(left+i, 8) * each & 0x8040201008040201
		live := (spread + 0x7f*each) >> 7 & each
		binary.LittleEndian.PutUint64(text[i:], dead^live*flip)
	}
	if d.Unknown != nil {
		for i := range n {
			if d.Unknown.Get(left+i, y) {
				text[i] = unknownSymbol
			}
		}
	}
	return text[:n]
}

// part appends the symbols, with a separator before each.
func (s rowStyle) part(text, symbols []byte) []byte {
	for _, symbol := range symbols {
		if symbol == unknownSymbol && s.quote {
			text = append(text, s.separator, '"', symbol, '"')
		} else {
			text = append(text, s.separator, symbol)
		}
	}
	return text
}
