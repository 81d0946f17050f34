package format

import (
	"bytes"
	"cmp"
	"io"
	"math/big"
	"strconv"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// ReadOBI reads the input of OBI 2024's "Jogo da Vida": N and Q, then N rows of N cells, 0 or 1.
func ReadOBI(r io.Reader, opts Options) (d pattern.Data, generations *big.Int, err error) {
	return readOBI(newInput(r), opts)
}

func readOBI(in *input, opts Options) (d pattern.Data, generations *big.Int, err error) {
	s := newSource(in, opts)
	opts.Format = Bits
	if _, err := skipToPattern(s, opts); err != nil {
		return d, nil, err
	}
	n, generations, err := readOBIHeader(s, opts)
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

// readOBIHeader reads N and Q, from one line or from a line each.
func readOBIHeader(s *source, opts Options) (n int, q *big.Int, err error) {
	text, _ := s.nextFilled()
	line, _ := splitRow(text[:min(len(text), 2*maxDigits)])
	if line.count == 1 {
		number := s.line
		first := line.text
		text, _ = s.nextFilled()
		second, _ := splitRow(text[:min(len(text), 2*maxDigits)])
		line.add(second.text)
		// A row is no Q, and most rows show it: a number has no 0 in front.
		if second.count != 1 || len(second.text) > 1 && second.text[0] == '0' {
			err := errorAt(number, "the first line must hold two numbers, N and Q, not %.40q", first)
			if _, count := parseSize(first); count && second.count == 2 {
				err = opts.maybeCases(err)
			}
			return 0, nil, err
		}
	}
	if line.count != 2 {
		return 0, nil, errorAt(s.line, "the first line must hold two numbers, N and Q, not %.40q", text)
	}
	n, err = strconv.Atoi(string(line.first()))
	if err != nil || n < 1 {
		return 0, nil, errorAt(s.line, "N must be the grid's side, from 1 up, not %.40q", line.first())
	}
	q, ok := parseInteger(string(line.last()))
	if !ok || q.Sign() < 0 {
		return 0, nil, errorAt(s.line, "Q must be a whole number from 0 up, not %.40q", line.last())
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
		case line.count == 0:
			return d, cmp.Or(g.failure, errorAt(before+1, "the grid ends after %s, but N is %d", plural(y, "row"), n))
		case y > 0 && s.line > before+1:
			return d, errorAt(before+1, "a blank line stands inside the grid")
		case line.count > 1 && !line.isCells():
			return d, errorAt(s.line, "a space or a comma stands inside row %d", y+1)
		}
		row := line.joined()
		if y == 0 && opts.Alive == 0 && bytes.ContainsAny(row, "01") {
			g.symbols = []rune{'0', '1'}
		}
		if err := g.paint(row, y, s.line); err != nil {
			return d, opts.withCount(err, y, line)
		}
		if width := g.width(row); width != n {
			err := errorAt(s.line, "row %d has %s, but N is %d", y+1, plural(width, "cell"), n)
			return d, opts.withCount(err, y, line)
		}
	}
	g.w, g.h = n, n
	g.rows, g.columns = n, n
	after := g.nextLine()
	// A judge may end its input with a case of size 0. Beside so small a grid, that could be a row too many.
	if g.isEndMarker(after) && (after.firstWidth() != n || isEndWord(after.text)) {
		after = g.nextLine()
	}
	if after.count > 0 || g.failure != nil {
		return d, opts.maybeCases(errorAt(s.line, "the grid goes on after row %d, but N is %d", n, n))
	}
	d, err = g.resolved(n, n, opts)
	d.Format = Bits
	return d, err
}

// withCount explains an error in row y if that is the first, and a number: a count of cases may stand above N and Q.
func (o Options) withCount(err error, y int, line splitLine) error {
	if y == 0 && isLoneNumber(line) {
		return o.maybeCases(err)
	}
	return err
}
