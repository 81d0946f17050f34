package format

import (
	"bytes"
	"unicode/utf8"
)

// This file reads what stands between an array's brackets: cells, strings that are rows, and coordinates.

// readPlainCells is the quick way through a large array: 0 and 1, each after a comma or a space or both.
func (a *arrayReader) readPlainCells(l *list, before *tokenKind) error {
	for *before == wordToken {
		a.refill()
		text := a.view
		count := len(a.pending)
		for len(text) > 3 && len(a.pending) < pieceCells {
			n := 1 // bytes of the separator
			if text[0] == ',' && text[1] == ' ' {
				n = 2
			}
			// Take the cell only if a separator follows too, so that it is no start of "1.0" or "10".
			after := text[n+1]
			if text[0] != ',' && text[0] != ' ' || text[n]|1 != '1' || after != ',' && after != ' ' {
				break
			}
			a.pending = append(a.pending, text[n])
			text = text[n+1:]
		}
		l.cells += len(a.pending) - count
		l.breaks.commas = l.breaks.commas || len(text) < len(a.view) && a.view[0] == ','
		a.view = text
		if len(a.pending) < pieceCells {
			break
		}
		if err := a.paintPending(a.line); err != nil {
			return err
		}
	}
	return nil
}

func (a *arrayReader) paintPending(line int) error {
	if len(a.pending) == 0 {
		return nil
	}
	err := a.paintAt(a.pending, a.painted, a.h, line)
	a.painted += utf8.RuneCount(a.pending)
	a.pending = a.pending[:0]
	return err
}

// readValue reads a word or a string: a cell, a row, or a part of the language.
func (a *arrayReader) readValue(l *list, t token) error {
	text := t.text
	if t.kind == wordToken && len(text) > 1 && isScalarType(text) && bytes.HasPrefix(a.view, []byte{'('}) {
		return a.readScalar(l)
	}
	cell := text
	if len(text) != 1 && utf8.RuneCount(text) != 1 {
		cell = literalCell(text)
	}
	word := t.kind == wordToken
	filled := l.rows+l.grids > 0
	switch {
	case word && l.cells == 0 && !a.complete && text[0] != '.' && a.isLabel(text):
		return nil
	case word && filled && l.opener == 0 && (isEndWord(text) || string(text) == ">"):
		a.complete = true
		return nil
	case word && filled && l.named && l.opener == '(' && isTypeName(text):
		return nil
	case isEllipsis(text) && word && (l.cells > 0 || len(text) != a.w || a.isBinary()): // else it is a row of dots
		return a.fail(`"%s" stands for cells that were left out; print the whole array`, text)
	case l.opener == 0 && word, a.complete && l.grids > 0 && cell != nil:
		return a.textFollows()
	case a.points != nil:
		return a.readCoordinate(l, text, l.cells)
	case cell != nil && filled && (word || l.rows > l.strings):
		return a.fail("row %d is not a list", l.rows+1)
	case cell != nil && !filled:
		return a.addCell(l, cell)
	case l.cells == 0 && len(text) > 0 && (!word || isDrawnRow(text)):
		return a.addString(l, text)
	}
	return a.fail("cell %d of row %d is %.20q, and not 0, 1, false or true", l.cells+1, a.h+1, text)
}

// readScalar reads the brackets of np.int64(1) and its like, and the value in them.
func (a *arrayReader) readScalar(l *list) error {
	a.next()
	t := a.next()
	if t.kind != wordToken && t.kind != stringToken || isScalarType(t.text) {
		return a.fail("cell %d of row %d has no value", l.cells+1, a.h+1)
	}
	if err := a.readValue(l, t); err != nil {
		return err
	}
	if a.next().kind != closeToken {
		return a.fail("cell %d of row %d has more than one value", l.cells, a.h+1)
	}
	return nil
}

func (a *arrayReader) textFollows() error {
	return a.opts.maybeCases(a.fail("more text follows the array"))
}

func (a *arrayReader) readCoordinate(l *list, text []byte, index int) error {
	n, ok := parseCoordinate(text)
	if !ok || l.cells >= 2 || l.rows+l.grids > 0 {
		return a.fail("%.20q is not one of a pair of whole numbers, x and y, from -2^57 to 2^57", text)
	}
	l.pair[index] = n
	l.cells++
	return nil
}

func (a *arrayReader) addCell(l *list, cell []byte) error {
	if a.complete {
		return a.textFollows()
	}
	if c := cell[0]; c >= '2' && c <= '9' && (a.opts.Alive < '2' || a.opts.Alive > '9') && !a.opts.MostlyDead {
		return a.fail("cell %d of row %d is %q, and not 0, 1, false or true", l.cells+1, a.h+1, cell)
	}
	a.pending = append(a.pending, cell...)
	l.cells++
	if len(a.pending) >= pieceCells {
		return a.paintPending(a.line)
	}
	return nil
}

// addString adds a row that is one string. Its cells may be parted, unless the spaces may be the dead cells.
func (a *arrayReader) addString(l *list, text []byte) error {
	if a.complete {
		return a.textFollows()
	}
	if err := a.hold(len(text)); err != nil {
		return a.fail("%w", err)
	}
	text = visible(text)
	if bytes.ContainsFunc(text, isSeparator) && bytes.ContainsFunc(text, hasSymbolForDead) {
		if line, err := splitRow(text); err == nil && line.isCells() {
			text = line.joined()
		}
	}
	if err := a.paint(text, a.h, a.line); err != nil {
		return err
	}
	l.rows++
	l.strings++
	a.anyString = true
	a.breaks = rowBreaks{}
	return a.endRow(utf8.RuneCount(text))
}

func hasSymbolForDead(r rune) bool { return usuallyDead(r) || r == '1' || r == ',' }
