package format

import (
	"bytes"
	"io"
	"math/big"
	"strconv"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/pattern"
)

// ReadOBI reads the input of OBI 2024's "Jogo da Vida": a line with N and Q, then N rows of N cells, 0 or 1.
func ReadOBI(r io.Reader, memory budget.Memory) (d pattern.Data, generations *big.Int, err error) {
	s := newSource(r, memory)
	if _, err := start(s); err != nil {
		return d, nil, err
	}
	n, generations, err := readOBIHeader(s)
	if err == nil {
		d, err = readOBIRows(s, n)
	}
	if s.err != nil {
		err = s.err
	}
	return d, generations, err
}

func readOBIHeader(s *source) (n int, q *big.Int, err error) {
	line, _ := s.nextFilled()
	fields := bytes.Fields(line)
	if len(fields) != 2 {
		return 0, nil, errorAt(s.line, "the first line must hold two numbers, N and Q, not %.40q", line)
	}
	n, err = strconv.Atoi(string(fields[0]))
	if err != nil || n < 1 {
		return 0, nil, errorAt(s.line, "N must be the grid's side, from 1 up, not %.40q", fields[0])
	}
	q, ok := parseInteger(string(fields[1]))
	if !ok || q.Sign() < 0 {
		return 0, nil, errorAt(s.line, "Q must be a whole number from 0 up, not %.40q", fields[1])
	}
	return n, q, nil
}

func readOBIRows(s *source, n int) (d pattern.Data, err error) {
	p := newPainter(Options{Memory: s.memory, Alive: unknownSymbol}, '0', '1')
	for y := range n {
		before := s.line
		row, ok := s.nextFilled()
		switch {
		case !ok:
			return d, errorAt(before+1, "the grid ends after %s, but N is %d", plural(y, "row"), n)
		case y > 0 && s.line > before+1:
			return d, errorAt(before+1, "a blank line stands inside the grid")
		}
		if !isBinary(row) {
			if cells := bytes.FieldsFunc(row, isSeparator); len(cells) == n {
				row = bytes.Join(cells, nil)
			}
		}
		if err := p.paint(row, y, s.line); err != nil {
			return d, err
		}
		if width := utf8.RuneCount(row); width != n {
			return d, errorAt(s.line, "row %d has %s, but N is %d", y+1, plural(width, "cell"), n)
		}
	}
	if _, more := s.nextFilled(); more {
		return d, errorAt(s.line, "the grid goes on after row %d, but N is %d", n, n)
	}
	d, err = p.finish(n, n)
	d.Format = Bits
	return d, err
}
