package format

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// A table is a grid with labels: a header row, an index column, or both. Or it has lines drawn between its cells.
// One that is too wide for the page goes on below, in blocks that have a header and an index each.

type tableReader struct {
	*source
	*painter
	tableLayout
	opts      Options
	w, h      int // w counts the columns of the blocks that are finished
	width, y  int // of the present block
	firstLine int
	row       []byte

	columns   int // the labels in the block's header, with that of the index
	lastLabel int // the number of its last column, or -1
	rowLabel  int // the number that the next row must have, if they are numbered
}

func readTable(s *source, layout tableLayout, opts Options) (pattern.Data, error) {
	t := &tableReader{source: s, painter: newPainter(opts), tableLayout: layout, opts: opts}
	expectHeader := layout.header
	blank := 0 // the first blank line since the last row
	for text, ok := s.next(); ok; text, ok = s.next() {
		if err := t.hold(len(text)); err != nil {
			return pattern.Data{}, errorAt(s.line, "%w", err)
		}
		text = bytes.TrimSpace(withoutContinuation(visible(text)))
		var err error
		switch {
		case t.isFiller(text):
			if blank == 0 && t.y > 0 && len(text) == 0 {
				blank = s.line
			}
			continue
		case expectHeader || t.continuesHeader(text):
			err = t.readHeader(text)
		case t.y > 0 && text[0] == '[' && bytes.HasSuffix(text, []byte(" columns]")): // pandas repeats the size
			continue
		case blank != 0:
			err = t.opts.maybeCases(errorAt(blank, "a blank line stands inside the table"))
		default:
			err = t.readRow(text)
		}
		if err != nil {
			return pattern.Data{}, err
		}
		blank = 0
		expectHeader = false
	}
	if err := t.endBlock(); err != nil {
		return pattern.Data{}, err
	}
	return t.pattern()
}

// continuesHeader reports whether a line is a header that numbers on from the last.
func (t *tableReader) continuesHeader(text []byte) bool {
	if !t.header || !t.index || t.y == 0 || t.lastLabel < 0 || t.delimiter != ' ' {
		return false
	}
	count := 0
	for label := range t.fields(text) {
		count++
		if labelNumber(label) != t.lastLabel+count || label[len(label)-1] == ']' && label[1] != ',' {
			return false
		}
	}
	return true
}

func (t *tableReader) readHeader(text []byte) error {
	if t.y > 0 {
		if err := t.endBlock(); err != nil {
			return err
		}
	}
	t.columns = 0
	count := 0
	for label := range t.fields(text) {
		count++
		if isEllipsis(label) {
			return t.elided()
		}
		if len(label) > 0 || t.delimiter == '|' { // a delimiter may trail
			t.columns = count
			t.lastLabel = labelNumber(label)
		}
	}
	if t.short {
		t.columns++
	}
	return nil
}

func (t *tableReader) elided() error {
	return errorAt(t.line, `"..." stands for cells that were left out; print the whole table`)
}

func (t *tableReader) readRow(text []byte) error {
	if t.wide && !t.index && t.firstLine == 0 {
		t.findIndex(text)
	}
	t.row = t.row[:0]
	count := 0
	for field := range t.fields(text) {
		count++
		switch {
		case count == 1 && t.index:
			if err := t.checkLabel(field); err != nil {
				return err
			}
		case len(field) == 1:
			t.row = append(t.row, field[0])
		case len(field) == 0 && t.header && count > t.columns:
			count--
		case len(field) == 0:
			t.row = append(t.row, ' ')
		case t.whole, utf8.RuneCount(field) == 1:
			t.row = append(t.row, field...)
		case literalCell(field) != nil:
			t.row = append(t.row, literalCell(field)...)
		case wordCell(field, 2) != nil:
			t.row = append(t.row, wordCell(field, 2)...)
		case isEllipsis(field):
			return t.elided()
		default:
			return t.explain(errorAt(t.line, "cell %d is %.20q, and not one symbol", utf8.RuneCount(t.row)+1, field))
		}
	}
	if !t.header && t.delimiter != '|' {
		t.row = bytes.TrimRight(t.row, " ")
	}
	width := utf8.RuneCount(t.row)
	switch {
	case t.y > 0 && width != t.width:
		return t.explain(raggedRow(t.line, t.y+1, width, t.width))
	case t.header && !t.whole && count != t.columns:
		return errorAt(t.line, "row %d has %s, but the header has %d", t.y+1, plural(count, "field"), t.columns)
	}
	if t.firstLine == 0 {
		t.firstLine = t.line
	}
	err := t.paintAt(t.row, t.w, t.y, t.line)
	if err != nil && (slices.Contains(t.symbols, ' ') || slices.Contains(t.row, ' ')) {
		return errorAt(t.line, "this row or one above has an empty cell, beside two symbols; write 0 for a dead one")
	}
	if t.w == 0 && t.y == 0 {
		t.expect(width, 0)
	}
	t.width = width
	t.y++
	return t.explain(err)
}

// findIndex takes the first field for an index if the first row has one more than the header.
func (t *tableReader) findIndex(row []byte) {
	count := 0
	for range t.fields(row) {
		count++
	}
	if count == t.columns+1 && !bytes.HasSuffix(row, []byte{t.delimiter}) {
		t.index = true
		t.short = true
		t.columns = count
	}
}

// explain adds to an error below the first rows that another table may start there.
func (t *tableReader) explain(err error) error {
	if err != nil && t.y > 1 && t.header {
		return t.opts.maybeCases(err)
	}
	return err
}

// checkLabel makes sure that numbered rows count up, so that none is missing, and no column of cells is dropped.
func (t *tableReader) checkLabel(label []byte) error {
	number := labelNumber(label)
	switch {
	case string(label) == ".." || isEllipsis(label):
		return t.elided()
	case len(label) == 0:
		return t.opts.maybeCases(errorAt(t.line, "row %d has no label", t.y+1))
	case t.numbered && t.y > 0 && number != t.rowLabel:
		return t.opts.maybeCases(errorAt(t.line, "the row is labelled %.20q, where %d is expected", label, t.rowLabel))
	}
	t.rowLabel = number + 1
	return nil
}

func (t *tableReader) endBlock() error {
	if t.y == 0 || t.width == 0 {
		return errorAt(t.line, "the table has no cells")
	}
	if t.h > 0 && t.y != t.h {
		return errorAt(t.line, "these columns have %s, but those before them have %d", plural(t.y, "row"), t.h)
	}
	t.w += t.width
	t.h = t.y
	t.y = 0
	return nil
}

func (t *tableReader) pattern() (pattern.Data, error) {
	opts := t.opts
	for i, symbol := range t.symbols {
		if symbol != ' ' || opts.Alive != 0 {
			continue
		}
		// Empty cells are dead, beside one mark.
		opts.Alive = t.symbols[len(t.symbols)-1-i]
		if opts.Alive == ' ' {
			opts.Alive = '1'
		}
		if !usuallyAlive(opts.Alive) && opts.Alive != 'x' {
			return pattern.Data{}, errorAt(t.firstSeen[i], "%w", errEmptyCell)
		}
	}
	d, err := t.resolved(t.w, t.h, opts)
	if err != nil {
		return d, err
	}
	d.FirstLine = t.firstLine
	if t.warning != nil && opts.Format == "" {
		opts.warnAt(t.firstLine, "%w", t.warning)
	}
	if t.whole {
		warnOfFlatCases(d, t.isBinary(), Bits, opts)
	}
	warnOfLostSymbols(d, t.symbols, Bits, opts)
	return d, nil
}
