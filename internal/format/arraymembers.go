package format

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
)

// An array may be one member of an object, or one argument of a call. The others are passed over, but for its size.

// members is what the others say of the array.
type members struct {
	byColumns bool   // a flat list runs down the columns, as in R
	byRows    bool   // unless it says this
	unread    string // an argument that may change what a flat list means
}

// minFlatMember is the fewest cells that make a member a flat grid. Shorter lists are positions and sizes.
const minFlatMember = 4

// readMember reads the value of a key.
func (a *arrayReader) readMember(l *list, key string) error {
	if l.opener == 0 {
		if l.rows+l.grids == 0 || key != "shape" && key != "strides" && key != "layout" && key != "ndim" {
			return a.textFollows()
		}
	}
	value := a.nextFilled()
	if index := coordinateIndex([]byte(key)); index >= 0 && a.points != nil && value.kind == wordToken {
		return a.readCoordinate(l, value.text, index)
	}
	if l.cells > 0 {
		return a.fail("cell %d of row %d has a name, %.20q", l.cells+1, a.h+1, key)
	}
	l.keyed = true
	key = strings.ToLower(key)
	if value.kind == stringToken && isGridName(key) && isDrawnRow(value.text) {
		err := a.addString(l, value.text)
		a.complete = true
		return err
	}
	switch value.kind {
	case wordToken, stringToken:
		a.readSetting(l, key, value.text)
		return nil
	case openToken:
		return a.readListMember(l, key, value)
	case keyToken:
		if key == "dim" { // R writes the sides 2 and 3 as the range 2:3
			a.rows, _ = parseSize(value.text)
			a.columns, _ = parseSize(a.next().text)
			a.sidesLine = a.line
			a.byColumns = true
			return nil
		}
	}
	return a.fail("%.20q has no value", key)
}

// isGridName reports whether a key marks a string as cells. Without that, "0110" might be any kind of code.
func isGridName(key string) bool { return key == "grid" || key == "cells" || key == "board" }

func (a *arrayReader) readSetting(l *list, key string, value []byte) {
	n, isSize := parseSize(bytes.TrimSuffix(value, []byte{'L'}))
	switch key {
	case "rows", "height", "h", "nrows", "nrow":
		a.rows = n
		a.sidesLine = a.line
	case "columns", "cols", "width", "w", "ncols", "ncol":
		a.columns = n
		a.sidesLine = a.line
	case "byrow":
		a.byRows = len(value) > 0 && value[0] == 'T'
	case "rule":
		name := strings.ToUpper(string(value[:min(len(value), 8)]))
		if name != "B3/S23" && name != "LIFE" && !a.opts.AnyRule {
			a.opts.warnAt(a.line, "the rule, %.40q, is not read from an array; give it with %v", value, advice.Rule)
		}
	case "dtype", "device", "requires_grad":
	default:
		if l.opener == '(' {
			a.unread = key
		}
	}
	a.byColumns = a.byColumns || isSize && (key == "nrow" || key == "ncol") && l.opener == '('
}

func (a *arrayReader) readListMember(l *list, key string, opener token) error {
	opener.text = []byte{opener.text[0]} // looking ahead may move the text
	ahead := a.ahead()
	sides := *ahead
	seen := previewArray(ahead, opener.text[0], wholeList)
	mostlyCells := 2*seen.cells > seen.values // so that a slip is named
	isGrid := seen.nested && (mostlyCells || seen.pairs > 0) || seen.isCells() && seen.values >= minFlatMember
	if seen.keyed || isGrid && key != "columns" && key != "index" && key != "dimnames" {
		if a.complete && !seen.keyed {
			return a.opts.maybeCases(a.fail("%.20q is a second array", key))
		}
		rows := l.rows
		err := a.readInner(l, opener)
		a.complete = a.complete || l.rows > rows
		return err
	}
	if seen.values == 2 && (key == "shape" || key == "dim" || key == ".dim") {
		a.rows, _ = strconv.Atoi(strings.TrimSuffix(string(sides.nextFilled().text), "L"))
		sides.nextFilled()
		a.columns, _ = strconv.Atoi(strings.TrimSuffix(string(sides.nextFilled().text), "L"))
		a.sidesLine = a.line
		a.byColumns = a.byColumns || key != "shape" && l.opener == '('
	}
	if !a.skipToDepth(1) {
		return a.fail("the array is cut short")
	}
	return nil
}

// completeSides works out a side that the members leave out, from the number of cells.
func (a *arrayReader) completeSides(cells int, flat bool) {
	a.byColumns = a.byColumns && !a.byRows && flat
	switch {
	case a.rows > 0 && a.columns <= 0:
		a.columns = max(1, cells/a.rows)
	case a.rows <= 0 && a.columns > 0:
		a.rows = max(1, cells/a.columns)
	case a.rows <= 0:
		a.rows, a.columns = 0, 0
	}
}

// transposed returns a dense pattern with its rows as columns.
func transposed(d pattern.Data, opts Options) (pattern.Data, error) {
	w, h := d.Cells.H, d.Cells.W
	if err := opts.Memory.Check(2*(grid.Bytes(w, h)+grid.Bytes(h, w)), "a frame of %d x %d cells", w, h); err != nil {
		return d, errorAt(d.FirstLine, "%w", err)
	}
	d.Cells = d.Cells.Turned(geom.FlipDiagonal)
	if d.Unknown != nil {
		d.Unknown = d.Unknown.Turned(geom.FlipDiagonal)
	}
	return d, nil
}
