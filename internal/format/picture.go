package format

import (
	"bytes"
	"strings"

	"github.com/vida-life/vida/internal/pattern"
)

// What Golly knows no other format for, it reads as a picture: dots and spaces are dead, "$" is ten dead cells, and all
// else is alive. That would make a pattern of any prose. So here a picture has only the usual live symbols, or just one
// other, and is something that the readers of plaintext and grids would refuse.

const (
	usualLive = "Oo*"
	// neverLive is what marks comments, quotes, arrays and the cells of a table.
	neverLive = digits + "#!,;\"'[](){}"
	tenDead   = ".........."
)

// pictureSymbols returns the live symbols of a text, if it is a picture.
func pictureSymbols(head []byte, opts Options) (live string, ok bool) {
	text := bytes.TrimRight(wholeLines(head), " \t\n\u00a0")
	for _, c := range string(text) {
		if strings.ContainsRune(".$? \t\n\u00a0", c) || strings.ContainsRune(live, c) {
			continue
		}
		live += string(c)
		if c <= ' ' || c > '~' || strings.ContainsRune(neverLive, c) || len(live) > 1 && strings.Trim(live, usualLive) != "" {
			return "", false
		}
	}
	var lines, width int
	var ragged, gaps, touching bool
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		ragged = ragged || lines > 0 && len(line) != width
		gaps = gaps || bytes.ContainsAny(line, " \t")
		touching = touching || hasTouching(line, live)
		lines, width = lines+1, len(line)
	}
	switch {
	case live == "":
		return "", false
	case !bytes.ContainsRune(text, '.'): // the spaces are dead cells, unless they part cells or rows
		_, spaced := onSpaces(text, 0)
		return live, strings.ContainsAny(live, usualLive+"Xx@") && lines > 1 && touching && (spaced || ragged) && !opts.Sparse
	case gaps:
		return "", false
	case bytes.ContainsRune(text, '$'):
		return live, true
	}
	usual := len(live) == 1 && strings.Contains(usualLive+"X", live)
	return live, lines > 1 && (ragged || !usual && !opts.Sparse)
}

// hasTouching reports whether two of the symbols stand side by side in a line.
func hasTouching(line []byte, symbols string) bool {
	for i := 1; i < len(line); i++ {
		if strings.IndexByte(symbols, line[i-1]) >= 0 && strings.IndexByte(symbols, line[i]) >= 0 {
			return true
		}
	}
	return false
}

func readPicture(s *source, head []byte, opts Options) (pattern.Data, error) {
	live, _ := pictureSymbols(head, opts)
	if strings.Trim(live, usualLive) == "" {
		live = usualLive
	} else {
		opts.warn("line %d: read as Golly reads a picture: %q is alive, and short rows end in dead cells", s.line+1, live)
	}
	if bytes.ContainsRune(head, '$') {
		opts.warn("line %d: read as Golly reads a picture: \"$\" is ten dead cells, and not the end of a row", s.line+1)
	}
	dotted := bytes.ContainsRune(head, '.')
	d, err := readRagged(s, opts, '.', rune(live[0]), func(line []byte) (row []byte, isRow bool, err error) {
		line = bytes.TrimRight(line, " \t\u00a0")
		if dotted {
			line = bytes.TrimSpace(line)
		}
		if len(line)+len(tenDead)*bytes.Count(line, []byte{'$'}) > maxLine {
			return nil, false, errorAt(s.line, "the row is longer than the limit of %d MiB", maxLine>>20)
		}
		for i, c := range line {
			if c == ' ' || c == '\t' {
				line[i] = '.'
			} else if strings.IndexByte(live, c) >= 0 {
				line[i] = live[0]
			}
		}
		return bytes.ReplaceAll(line, []byte{'$'}, []byte(tenDead)), true, nil
	})
	d.Format = Cells
	return d, err
}
