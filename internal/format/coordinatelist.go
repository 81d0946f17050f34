package format

import (
	"cmp"
	"math"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/advice"
)

// A pointList gathers pairs of coordinates. It keeps the first and the last aside until it has seen all, since the
// first may be the size of the frame, and the last may only mark the end.
type pointList struct {
	opts  Options
	cells *treeBuilder
	// header is the numbers above the pairs: a side, or a width and a height, and then a count. Each may be missing.
	header    []size
	bracketed bool // programs print no sizes and no markers among their pairs

	count       int
	first, last point
	between     extent // of the pairs in cells
	secondCase  int    // a line on which another case may start, or 0
	markers     int    // the pairs "-1 -1"
	negatives   int    // the other pairs with a number below 0
	rowsOfTwo   int64  // the pairs of 0 and 1 that follow the first
}

type point struct {
	at   [2]int64
	line int
}

// An extent is the least and the greatest of some points' coordinates.
type extent struct{ low, high [2]int64 }

func (e extent) with(p point) extent {
	for i, n := range p.at {
		e.low[i], e.high[i] = min(e.low[i], n), max(e.high[i], n)
	}
	return e
}

// origin returns 0 or 1, from which the points must be counted to lie in a frame of the given size, or -1.
func (e extent) origin(size [2]int64) int64 {
	for origin := range int64(2) {
		if min(size[0], size[1]) > 0 && min(e.low[0], e.low[1]) >= origin &&
			e.high[0] < size[0]+origin && e.high[1] < size[1]+origin {
			return origin
		}
	}
	return -1
}

// fit returns the size, turned if only so the points lie within it, and where they are counted from.
func (e extent) fit(size [2]int64) (_ [2]int64, origin int64, ok bool) {
	if e.origin(size) < 0 {
		size = [2]int64{size[1], size[0]}
	}
	return size, e.origin(size), e.origin(size) >= 0
}

func newPointList(opts Options) *pointList {
	none := extent{low: [2]int64{math.MaxInt64, math.MaxInt64}, high: [2]int64{math.MinInt64, math.MinInt64}}
	return &pointList{opts: opts, cells: newTreeBuilder(roomBeside(opts.Memory, 0)), between: none}
}

// addHeader adds numbers that stand above the pairs. One pair above them was a size.
func (l *pointList) addHeader(numbers []int64, line int) error {
	if l.count == 1 {
		numbers = append([]int64{l.first.at[0], l.first.at[1]}, numbers...)
		l.count = 0
	}
	for _, n := range numbers {
		if n < 0 || n > math.MaxInt || len(l.header) == 3 {
			return l.opts.maybeCases(errorAt(line, "above the coordinates may stand only a size and a count"))
		}
		l.header = append(l.header, size{value: int(n), line: line})
	}
	return nil
}

var endMarker = [2]int64{-1, -1}

func (l *pointList) add(at [2]int64, line int) error {
	switch {
	case at == endMarker:
		l.markers++
	case min(at[0], at[1]) < 0:
		l.negatives++
	case at[0]|at[1]|1 == 1 && l.rowsOfTwo == int64(l.count)-1:
		l.rowsOfTwo++
	}
	if l.count > 1 {
		// Sized grids of two columns are pairs of numbers too.
		grids := l.first.at == [2]int64{l.rowsOfTwo, 2} && l.rowsOfTwo == int64(l.count)-1 && at[1] == 2
		if grids || l.last.at == endMarker && l.negatives == 0 && l.markers == 1 && at != endMarker {
			l.secondCase = cmp.Or(l.secondCase, -line)
		}
		l.put(l.last)
	}
	l.last = point{at, line}
	if l.count == 0 {
		l.first = l.last
	}
	l.count++
	if err := l.cells.failure(); err != nil {
		return errorAt(line, "%w", err)
	}
	return nil
}

func (l *pointList) put(p point) {
	l.cells.Or(p.at[0], p.at[1], 1)
	l.between = l.between.with(p)
}

// endsInMarker reports whether the last pair may be an end marker: -1 -1 or 0 0, below every other coordinate.
func (l *pointList) endsInMarker() bool {
	others := l.between.with(l.first)
	marker := l.last.at == endMarker || l.last.at == [2]int64{}
	return l.count > 1 && marker && min(others.low[0], others.low[1]) > l.last.at[0]
}

// pattern returns d with the cells.
func (l *pointList) pattern(d pattern.Data) (pattern.Data, error) {
	name := l.opts.Format
	sized := name == SizedList && len(l.header) == 0 && l.count > 0
	marker := l.endsInMarker()
	// With a header, the list is in no form that takes every pair for a cell.
	counted := len(l.header) > 0 && l.header[len(l.header)-1].value == l.count
	ended := marker && (name == SizedList || len(l.header) > 0 && !counted && name != Life106)
	if name == EndedList {
		ended = l.count > 0 && (l.last.at == endMarker || l.last.at == [2]int64{})
		if !ended {
			return d, errorAt(l.last.line, `the list does not end in "-1 -1" or "0 0"`)
		}
	}
	if ended && name != EndedList && l.last.at != endMarker {
		l.opts.warnAt(l.last.line, `"0 0" is taken for the end of the list; if it is a cell, put it higher up`)
	}
	cells := l.count
	switch {
	case ended:
		cells--
	case l.count > 1:
		l.warnOfOtherReadings(marker)
		l.put(l.last)
	}
	if sized {
		l.header = []size{{value: int(l.first.at[0]), line: l.first.line},
			{value: int(l.first.at[1]), line: l.first.line}}
	} else if cells > 0 {
		l.put(l.first)
	}
	if l.count == 0 {
		l.opts.warnAt(1, noCellsWarning)
	}
	t, err := l.cells.tree(l.count > manyWrites)
	if err != nil {
		return d, errorAt(l.last.line, "%w", err)
	}
	frame, err := l.frame(t.Bounds(), cells, sized, ended && l.last.at != endMarker)
	if err != nil {
		return d, err
	}
	d = d.WithTree(t, frame)
	d.Format = Life106
	return d, nil
}

// frame checks the header against the number of cells, and returns the frame that it gives, or else their bounds.
func (l *pointList) frame(bounds quadtree.Rect, cells int, sized, fromOne bool) (quadtree.Rect, error) {
	sides := l.header
	if len(sides) == 0 {
		return bounds, nil
	}
	count := sides[len(sides)-1]
	if len(sides) == 2 {
		_, _, fits := l.between.fit([2]int64{int64(sides[0].value), int64(count.value)})
		sized = sized || fits
	}
	switch {
	case count.value == cells && !sized:
		sides = sides[:len(sides)-1]
	case len(sides) == 3:
		return bounds, errorAt(count.line, "the count, %d, disagrees with the list, which has %s",
			count.value, plural(cells, "cell"))
	}
	if len(sides) == 0 {
		return bounds, nil
	}
	given := [2]int64{int64(sides[0].value), int64(sides[len(sides)-1].value)}
	size, origin, fits := l.between.fit(given)
	switch {
	case !fits && len(l.header) == 1:
		return bounds, errorAt(count.line,
			"%d is neither the count of the list, which has %s, nor a side that holds them",
			count.value, plural(cells, "cell"))
	case !fits:
		return bounds, errorAt(sides[0].line, "the size, %d x %d, does not hold all the cells of the list",
			given[0], given[1])
	case len(l.header) == 1 && l.opts.Format == "":
		l.opts.warnAt(count.line, "%d is read as the side of the frame (%v says so); as a count, it would "+
			"disagree with the list, which has %s", count.value, formatHint(SizedList), plural(cells, "cell"))
	}
	if fromOne {
		origin = 1
	}
	return quadtree.Rect{X: big.NewInt(origin), Y: big.NewInt(origin), W: big.NewInt(size[0]),
		H: big.NewInt(size[1])}, nil
}

// warnOfOtherReadings warns of pairs that are read as cells, and may be none.
// The first and the last are not yet in the extent.
func (l *pointList) warnOfOtherReadings(marker bool) {
	if l.opts.Format != "" || l.bracketed {
		return
	}
	rest := l.between
	if !marker {
		rest = rest.with(l.last)
	}
	_, _, fits := rest.fit(l.first.at)
	fits = fits && len(l.header) == 0 && (l.count > 2 || !marker)
	asCell, asSize := formatHint(Life106), advice.SetFormat.With(SizedList)
	switch {
	case l.secondCase > 0 || l.secondCase < 0 && l.negatives == 0 && l.markers != 1:
		l.opts.warnAt(max(l.secondCase, -l.secondCase), "read as further cells of the same list (%v says so)"+ifCases,
			asCell, l.opts.eachHint())
	case fits && marker:
		l.opts.warnAt(l.first.line, "the first and the last line are read as cells (%v says so); "+
			"if they are the size and an end marker, %v", asCell, asSize)
	case fits:
		l.opts.warnAt(l.first.line, `"%d %d" is read as a cell (%v says so); if the first line is the size, %v`,
			l.first.at[0], l.first.at[1], asCell, asSize)
	case marker && len(l.header) == 0:
		l.opts.warnAt(l.last.line, `"%d %d" is read as a cell (%v says so); if it is an end marker, %v`,
			l.last.at[0], l.last.at[1], asCell, advice.SetFormat.With(EndedList))
	}
}
