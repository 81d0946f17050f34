package rows

// At the speed of light, the rows of all generations share a height, and each is what the one above its forerunner
// becomes. So only the row of generation 0 is a choice. It forces the others, one by one, and the last must lead back
// to it. Nothing beyond that height is in sight.

// cellWork is the work of a cell's next generation, in rough nanoseconds.
const cellWork = 3

// light stands for the lookahead at the speed of light. It only lists the rows that fit, in a stack.
type light struct {
	*sequence
	layers  trail[span]
	options []row
	marks   []int // by call of choose: the options before it
}

func (w *light) choices(n int) span    { return w.layers.at[n] }
func (w *light) rowOf(entry int32) row { return w.options[entry] }
func (w *light) isFull() bool          { return false } // each option has cost work

func (w *light) begin(n int) bool {
	w.layers.reset(len(w.rows))
	w.options = w.options[:0]
	return w.list(n)
}

func (w *light) choose(n int, _ span) bool {
	w.layers.mark()
	w.marks = append(w.marks, len(w.options))
	return w.list(n + 1)
}

func (w *light) undo() {
	w.layers.undo()
	w.options = w.options[:pop(&w.marks)]
}

// list makes the layer of a place, and reports whether it has a choice.
func (w *light) list(n int) bool {
	from := len(w.options)
	if w.places[n].generation > 0 {
		forced, _ := w.force(n-1, w.rows[n-1])
		w.options = append(w.options, forced)
	}
	for r := row(0); w.places[n].generation == 0 && r>>w.width == 0; r += 1 << w.unused {
		const rowsPerLook = 1 << 10
		if r%rowsPerLook == rowsPerLook/2 && w.trip.Context.Err() != nil {
			w.trip.Work = 0
			return false
		}
		if w.leadsBack(n, r) {
			w.options = append(w.options, r)
		}
	}
	w.layers.set(n, span{int32(from), int32(len(w.options))})
	return len(w.options) > from
}

// leadsBack reports whether a row of generation 0 forces rows that fit, and then itself.
func (w *light) leadsBack(n int, first row) bool {
	r, fits := first, true
	for at := n; at < n+w.period && fits; at++ {
		if at >= w.end && r != 0 {
			return false
		}
		r, fits = w.force(at, r)
	}
	if w.glides {
		r = w.mirror(r)
	}
	return fits && r == first
}

// force returns what the row above a place becomes, if the place has some row. It reports false if a cell is then born
// beside the strip.
func (w *light) force(n int, r row) (next row, fits bool) {
	w.trip.Work -= cellWork * int(w.width)
	// Each row gets two dead cells at its left, and at its right the cell that mirrors one of its own, if any.
	var three [3]int
	for i, cells := range [3]row{w.rows[n-2*w.period], w.rows[n-w.period], r} {
		three[i] = w.withMirrored(int(cells)) << 2
	}
	var wide row // from the cell before the first to that after the last
	for x := range w.width + 2 {
		if w.problem.Rule.Next(three[0]>>x&7 | three[1]>>x&7<<3 | three[2]>>x&7<<6) {
			wide |= 1 << x
		}
	}
	isBornBeside := wide&(2<<w.unused-1) != 0 || w.mirrored == 0 && wide>>(w.width+1) != 0
	return wide >> 1 & (1<<w.width - 1), !isBornBeside
}
