package format

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/vida-life/vida/internal/cells/pattern"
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

// pictureSymbols returns the live symbols of a text, if they can be those of a picture.
func pictureSymbols(text []byte) (live string) {
	for _, c := range string(text) {
		if strings.ContainsRune(".$? \t\n\u00a0", c) || strings.ContainsRune(live, c) {
			continue
		}
		live += string(c)
		mixed := len(live) > 1 && strings.Trim(live, usualLive) != ""
		if c <= ' ' || c > '~' || strings.ContainsRune(neverLive, c) || mixed {
			return ""
		}
	}
	return live
}

// A layout is how the lines of a text lie.
type layout struct {
	lines int
	// Ragged and staggered say that the lines differ in length, and in indentation.
	ragged, staggered bool
	// Gaps says that a line has spaces inside, and touching that one has two symbols with none between.
	gaps, touching bool
}

func layoutOf(text []byte) (l layout) {
	var width, indent int
	for line := range bytes.Lines(text) {
		row := bytes.TrimSpace(line)
		l.ragged = l.ragged || l.lines > 0 && len(row) != width
		width = len(row)
		if len(row) == 0 {
			continue
		}
		margin := bytes.Index(line, row)
		l.staggered = l.staggered || l.lines > 0 && margin != indent
		indent = margin
		for word := range bytes.FieldsSeq(row) {
			l.gaps = l.gaps || len(word) < len(row)
			l.touching = l.touching || len(word) > 1
		}
		l.lines++
	}
	return l
}

func isPicture(head []byte, opts Options) bool {
	return opts.Alive == 0 && (isSpacedPicture(head, opts) || isDottedPicture(head, opts.MostlyDead))
}

// isSpacedPicture reports whether the text is live cells on spaces, which cannot be there to part cells.
func isSpacedPicture(head []byte, opts Options) bool {
	if opts.MostlyDead { // the spaces are then one of a grid's two symbols
		return false
	}
	text := wholeLines(head)
	live := pictureSymbols(text)
	if !strings.ContainsAny(live, usualLive+"Xx@") || bytes.ContainsAny(text, ".\t") {
		return false
	}
	l := layoutOf(text)
	return l.lines > 1 && (l.staggered || l.gaps && l.touching)
}

// isDottedPicture reports whether the text is live cells on dots, and no grid of two familiar symbols.
func isDottedPicture(head []byte, mostlyDead bool) bool {
	text := bytes.TrimRightFunc(wholeLines(head), unicode.IsSpace)
	live := pictureSymbols(text)
	if live == "" || !bytes.ContainsRune(text, '.') && !strings.ContainsAny(live, usualLive) {
		return false
	}
	l := layoutOf(text)
	switch {
	case l.gaps:
		return false
	case !bytes.ContainsRune(text, '.'):
		return l.ragged && len(live) == 1 && !bytes.ContainsRune(text, '$')
	case bytes.ContainsRune(text, '$'):
		return true
	}
	familiar := len(live) == 1 && strings.ContainsAny(live, usualLive+"X")
	return l.lines > 1 && (l.ragged || !familiar && !mostlyDead)
}

func readPicture(s *source, opts Options) (pattern.Data, error) {
	head := s.head()
	live := pictureSymbols(wholeLines(head))
	if strings.Trim(live, usualLive) == "" {
		live = usualLive
	} else {
		opts.warnAt(s.line+1, "read as Golly reads a picture: %q is alive, and short rows end in dead cells",
			live)
	}
	if bytes.ContainsRune(head, '$') {
		opts.warnAt(s.line+1, "read as Golly reads a picture: \"$\" is ten dead cells, and not the end of a row")
	}
	dotted := bytes.ContainsRune(head, '.')
	return readRagged(s, opts, '.', rune(live[0]), func(line []byte) (row []byte, isRow bool, err error) {
		line = bytes.TrimRightFunc(line, unicode.IsSpace)
		if dotted {
			line = bytes.TrimSpace(line)
		}
		if len(line)+len(tenDead)*bytes.Count(line, []byte{'$'}) > maxLineBytes {
			return nil, false, errorAt(s.line, "the row is longer than the limit of %d MiB", maxLineBytes>>20)
		}
		for i, c := range line {
			if c == ' ' {
				line[i] = '.'
			} else if strings.IndexByte(live, c) >= 0 {
				line[i] = live[0]
			}
		}
		return bytes.ReplaceAll(line, []byte{'$'}, []byte(tenDead)), true, nil
	})
}
