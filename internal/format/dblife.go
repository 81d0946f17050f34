package format

import (
	"bytes"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// David Bell's dblife format is plaintext in which a count may stand before a cell, as in "23.O15.3O". A line such as
// "5k10h@!" moves the cursor of his editor. Golly takes that for an empty row.

func isCursorLine(line []byte) bool {
	return bytes.ContainsAny(line, "hjkl@") && len(bytes.Trim(line, digits+"hjkl@! ")) == 0
}

// isDblifeRow reports whether a line has only cells and counts, with a cell after each count.
func isDblifeRow(line []byte) bool {
	return len(bytes.Trim(line, digits+".Oo*")) == 0 && len(bytes.TrimRight(line, digits)) == len(line)
}

// isDblife reports whether a comment leads to rows that plaintext cannot have.
func isDblife(head []byte, opts Options) bool {
	head = bytes.TrimSpace(wholeLines(head))
	if opts.Alive != 0 || !bytes.HasPrefix(head, []byte{'!'}) {
		return false
	}
	counted := false
	alive := false
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		switch {
		case len(line) == 0 || line[0] == '!':
		case isCursorLine(line):
			counted = true
		case isDblifeRow(line):
			counted = counted || bytes.ContainsAny(line, "123456789")
			alive = alive || bytes.ContainsAny(line, "Oo*")
		default:
			return false
		}
	}
	return counted && alive
}

func readDblife(s *source, opts Options) (pattern.Data, error) {
	notes := &rleReader{metadata: newMetadata(s, opts)}
	b := notes.newBody()
	blank := 0 // rows that count only if cells follow them
	for line, ok := s.next(); ok; line, ok = s.next() {
		line = bytes.TrimSpace(line)
		var err error
		switch {
		case len(line) == 0 || isCursorLine(line):
			blank++
		case line[0] == '!':
			err = b.labelled(string(line[1:]))
		case !isDblifeRow(line):
			err = errorAt(s.line, "%.40q is not a row of counts, \".\" and \"O\"", line)
		default:
			b.y += blank
			blank = 0
			err = b.drawDblifeRow(line)
		}
		if err != nil {
			return b.d, err
		}
	}
	err := b.setFrame()
	return b.d, err
}

func (b *rleBody) drawDblifeRow(line []byte) error {
	for i, c := range line {
		if c == 'O' || c == '*' {
			line[i] = 'o'
		}
	}
	if _, err := b.draw(line); err != nil {
		return err
	}
	return b.run('$')
}
