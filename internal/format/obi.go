package format

import (
	"bytes"
	"cmp"
	"io"
	"math/big"
	"strconv"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/pattern"
)

// ReadOBI reads the input of OBI 2024's "Jogo da Vida": a line with N and Q, then N rows of N cells, 0 or 1.
func ReadOBI(r io.Reader, opts Options) (d pattern.Data, generations *big.Int, err error) {
	s := newSource(r, opts.Memory)
	opts.Format = Bits
	if _, _, err := start(s, opts); err != nil {
		return d, nil, err
	}
	n, generations, err := readOBIHeader(s)
	if err == nil {
		d, err = readOBIRows(s, n, opts)
	}
	if err == nil {
		s.drain()
	}
	if s.err != nil {
		err = s.err
	}
	return d, generations, err
}

func readOBIHeader(s *source) (n int, q *big.Int, err error) {
	line, _ := s.nextFilled()
	split, _ := splitRow(line)
	fields := split.fields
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

func readOBIRows(s *source, n int, opts Options) (d pattern.Data, err error) {
	g := &gridReader{source: s, painter: newPainter(opts), opts: opts}
	g.literal = true
	for y := range n {
		before := s.line
		line := g.nextLine()
		switch {
		case line.fields == nil:
			return d, cmp.Or(g.failure, errorAt(before+1, "the grid ends after %s, but N is %d", plural(y, "row"), n))
		case y > 0 && s.line > before+1:
			return d, errorAt(before+1, "a blank line stands inside the grid")
		case len(line.fields) > 1 && !line.isCells():
			return d, errorAt(s.line, "a space or a comma stands inside row %d", y+1)
		}
		row := bytes.Join(line.fields, nil)
		if y == 0 && opts.Alive == 0 && bytes.ContainsAny(row, "01") {
			g.symbols = []rune{'0', '1'}
		}
		if err := g.paint(row, y, s.line); err != nil {
			return d, err
		}
		if width := utf8.RuneCount(row); width != n {
			return d, errorAt(s.line, "row %d has %s, but N is %d", y+1, plural(width, "cell"), n)
		}
	}
	if g.nextLine().fields != nil || g.failure != nil {
		return d, errorAt(s.line, "the grid goes on after row %d, but N is %d", n, n)
	}
	if d, err = g.finish(n, n); err == nil {
		err = g.settle(d, opts)
	}
	d.Format = Bits
	return d, err
}
