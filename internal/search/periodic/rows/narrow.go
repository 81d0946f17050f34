package rows

import (
	"slices"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A set of narrow rows fits in a word. So this lookahead keeps no links. A layer has, for each choice x, just the set
// of rows below x that some link supports. The next layer is made from that in a few operations for each link, which is
// less than it costs to keep one. Most searches for slow ships are this narrow.

// mostNarrowWidth is the most cells in a row whose sets fit in a word.
const mostNarrowWidth = 6

// optionWork is the work for each option from which a layer is made, in rough nanoseconds.
const optionWork = 25

// A rowSet has a bit for each row.
type rowSet = uint64

const anyRow rowSet = 1<<64 - 1

// A narrowTable is that of one chunk which covers the whole row.
type narrowTable struct {
	// below has, by a row above, a row and what that becomes, the rows that can lie below.
	below []rowSet
	// futures has, by a row above and a row, all that the second can become. It is empty for 64, the lowest of no rows.
	futures [64][65]rowSet
}

func newNarrowTable(r rule.Rule, s shape) *narrowTable {
	whole := chunk{cells: s.width}
	whole.fill(r, s, 0, s.width)
	t := &narrowTable{below: whole.below}
	last := 1<<s.width - 1
	for index, below := range t.below {
		t.futures[index>>(2*s.width)][index>>s.width&last] |= isSet(below) << (index & last)
	}
	return t
}

// An option is a choice for a place, and the rows that may lie below it.
type option struct {
	row     row
	allowed rowSet
}

// A narrowLayer is the options for a place, and the set of their rows.
type narrowLayer struct {
	span
	rows rowSet
}

// narrow is the lookahead for narrow rows. Its options lie in a stack, which is cut back when the search returns.
type narrow struct {
	*sequence
	layers  trail[narrowLayer]
	options []option
	marks   []int // by call of choose: the options before it
	// allowed has, by row, the set of an option that is being made. It is empty between calls.
	allowed [64]rowSet
}

func (w *narrow) choices(n int) span        { return w.layers.at[n].span }
func (w *narrow) rowOf(entry int32) row     { return w.options[entry].row }
func (w *narrow) isFull() bool              { return false } // a layer has at most 64 options
func (w *narrow) of(l narrowLayer) []option { return w.options[l.from:l.to] }

func (w *narrow) begin(n int) bool {
	w.layers.reset(len(w.rows))
	w.options = w.options[:0]
	first := w.firstInChains(n)
	for at := first; at < n; at++ {
		if w.places[at].previous < first {
			w.options = append(w.options, option{w.rows[at], anyRow})
			w.layers.set(at, narrowLayer{span: span{int32(len(w.options) - 1), int32(len(w.options))}})
		} else if !w.makeLayer(at, 1<<w.rows[at]) {
			return false
		}
	}
	for at := n; at < n+w.period; at++ {
		if w.isInSight(at, n) && !w.makeLayer(at, w.below(at-w.period)) {
			return false
		}
	}
	return true
}

func (w *narrow) choose(n int, entries span) bool {
	w.layers.mark()
	w.marks = append(w.marks, len(w.options))

	previous := w.places[n].previous
	domain := w.below(previous) & w.options[w.layers.at[previous].from].allowed
	if domain == 0 {
		return false
	}
	if entries != w.layers.at[n].span {
		w.layers.set(n, narrowLayer{span: entries})
		for at := w.places[n].next; w.isInSight(at, n); at = w.places[at].next {
			before := w.layers.at[at]
			if !w.makeLayer(at, before.rows) {
				return false
			}
			if after := w.layers.at[at]; after.rows == before.rows && slices.Equal(w.of(after), w.of(before)) {
				break
			}
		}
	}
	return w.makeLayer(previous+w.period, domain)
}

func (w *narrow) undo() {
	w.layers.undo()
	w.options = w.options[:pop(&w.marks)]
}

// below returns the rows that can lie below a place, whose own row and next generation are known.
func (w *narrow) below(n int) rowSet {
	width := w.width & 7
	index := (w.rows[n-w.period]<<width|w.rows[n])<<width | w.rows[w.places[n].next]
	return w.narrowTable.below[index] & w.inBoxBelow(n)
}

// inBoxBelow returns the rows that the box allows below a place.
func (w *narrow) inBoxBelow(n int) rowSet {
	if w.isLastRow(n) {
		return 1
	}
	return anyRow
}

// makeLayer makes the layer of a place from some choices, and reports whether it keeps one.
func (w *narrow) makeLayer(at int, domain rowSet) bool {
	previous := w.places[at].previous
	sources := w.of(w.layers.at[previous])
	w.trip.Work -= optionWork * len(sources)

	t, width, inBox := w.narrowTable, w.width&7, w.inBoxBelow(previous)
	above := w.rows[previous-w.period] & 63
	var kept rowSet
	for _, x := range sources {
		nexts := t.futures[above][x.row&63] & domain
		below := t.below[(above<<width|x.row)<<width:]
		kept |= followLinks(&w.allowed, below, &t.futures[x.row&63], nexts, x.allowed&inBox)
	}

	from := len(w.options)
	for left := kept; left != 0; left &= left - 1 {
		next := lowest(left) & 63
		w.options = append(w.options, option{row(next), w.allowed[next]})
		w.allowed[next] = 0
	}
	w.layers.set(at, narrowLayer{span{int32(from), int32(len(w.options))}, kept})
	return kept != 0
}

// followLinks adds to the sets of some next rows what the links from one x support. It is given that x's part of each
// table, and the rows that may lie below it. It returns the next rows whose sets are not empty.
func followLinks(sets *[64]rowSet, below []rowSet, futures *[65]rowSet, nexts, allowed rowSet) (kept rowSet) {
	for ; nexts != 0; nexts &= nexts - 1 {
		next := lowest(nexts) & 63
		set := sets[next]
		// Two rows are taken even if there are fewer, since the end of a short loop is mispredicted.
		for ys := below[next] & allowed; ; {
			second := ys & (ys - 1)
			set |= futures[lowest(ys)] | futures[lowest(second)]
			ys = second & (second - 1)
			if ys == 0 {
				break
			}
		}
		sets[next] = set
		kept |= nexts & -nexts & -isSet(set)
	}
	return kept
}
