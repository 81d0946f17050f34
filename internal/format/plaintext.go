package format

import (
	"bufio"
	"bytes"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Plaintext has comments that start with "!", and rows of "." and "O" or "*"
// that may be of any length. A blank line between rows is an empty row.

func isPlaintext(head []byte, opts Options) bool {
	return opts.Alive == 0 && looksLikePlaintext(head, opts.MostlyDead) && !isSpacedPicture(head, opts)
}

// looksLikePlaintext reports whether the text starts with a comment, or is rows of the format's own symbols.
func looksLikePlaintext(head []byte, mostlyDead bool) bool {
	head = bytes.TrimSpace(head)
	if head[0] == '!' {
		rows := head
		for len(rows) > 0 && rows[0] == '!' {
			_, rows, _ = bytes.Cut(rows, []byte{'\n'})
			rows = bytes.TrimSpace(rows)
		}
		row, _, _ := bytes.Cut(rows, []byte{'\n'})
		row = bytes.TrimSpace(row)
		if len(bytes.Trim(row, ".Oo*?")) > 0 && isProse(head[:len(head)-len(rows)]) {
			return false // a comment above a grid
		}
		return !mostlyDead || countSymbols(head) > 2 // "!" may be one of a grid's two
	}
	lines := 0
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		if !bytes.HasPrefix(line, []byte{'!'}) && len(bytes.Trim(line, ".O*?")) > 0 {
			return false
		}
		lines++
	}
	if mostlyDead && countSymbols(head) == 2 && bytes.ContainsRune(head, '!') {
		return false
	}
	// One line may be a flat string. Without a dot, one of "O" and "*" may be meant as dead.
	return lines > 1 && (bytes.ContainsRune(head, '.') || countSymbols(head) == 1)
}

func readPlaintext(s *source, opts Options) (pattern.Data, error) {
	notes := newMetadata(s, opts)
	seen := surveyRows(s.head(), nil)
	startLine := s.line + 1
	d, err := readRagged(s, opts, '.', 'O', func(line []byte) (row []byte, isRow bool, err error) {
		line = bytes.TrimSpace(line)
		if comment, ok := bytes.CutPrefix(line, []byte{'!'}); ok {
			return nil, false, notes.labelled(string(comment))
		}
		for i, c := range line {
			if c == '*' || c == 'o' {
				line[i] = 'O'
			}
		}
		return line, true, nil
	})
	d.Name, d.Author, d.Comments = notes.d.Name, notes.d.Author, notes.d.Comments
	if err == nil && s.err == nil {
		seen.warnOfOtherReadings(d, startLine, opts)
	}
	return d, err
}

func writePlaintext(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	writeNotes(out, d, "!Name: ", "!Author: ", "!")
	return rowStyle{dead: '.', alive: 'O', between: "\n", close: "\n"}.write(out, d)
}
