package ash

import (
	"encoding/binary"
	"image"
	"slices"
)

// A history is the generations that a run can start from again, in order.
type history struct {
	checkpoints []checkpoint
	bytes       int
}

type checkpoint struct {
	generation, population int
	// packed has each cell's offset from the one before, as varints.
	packed []byte
	// far says that the way to the next checkpoint was not all run by tiles, and may be too long for them.
	far bool
}

// bytesPerCheckpoint is the memory that one takes without its cells.
const bytesPerCheckpoint = 100

func (h *history) markSkip() { h.checkpoints[len(h.checkpoints)-1].far = true }

// remember adds the present cells to the history. If that grows too large, every other checkpoint goes.
func (r *run) remember(cells Cells) {
	h := &r.history
	packed, last := make([]byte, 0, 2*len(cells)+16), image.Point{}
	for _, p := range cells {
		r.Spend(8)
		packed = binary.AppendVarint(packed, int64(p.X-last.X))
		packed = binary.AppendVarint(packed, int64(p.Y-last.Y))
		last = p
	}
	h.checkpoints = append(h.checkpoints, checkpoint{generation: r.now, population: len(cells), packed: packed})
	h.bytes += cap(packed) + bytesPerCheckpoint

	const mostCheckpoints = 4096 // a glider loop adds one at each turn
	for len(h.checkpoints) > 2 && (len(h.checkpoints) > mostCheckpoints || !r.canKeep(h.bytes)) {
		var kept []checkpoint
		for i, c := range h.checkpoints {
			if i%2 == 0 || i == len(h.checkpoints)-1 {
				kept = append(kept, c)
				continue
			}
			kept[len(kept)-1].far = kept[len(kept)-1].far || c.far
			h.bytes -= cap(c.packed) + bytesPerCheckpoint
		}
		h.checkpoints = kept
	}
}

func (l *Lab) unpack(c checkpoint) Cells {
	cells, last := make(Cells, c.population), image.Point{}
	for i := range cells {
		l.Spend(12)
		dx, n := binary.Varint(c.packed)
		dy, m := binary.Varint(c.packed[n:])
		c.packed = c.packed[n+m:]
		last = last.Add(image.Pt(int(dx), int(dy)))
		cells[i] = last
	}
	return cells
}

// lifespan finds, by halving, the first generation that has settled, and its population.
// The last checkpoint must have settled.
func (r *run) lifespan(settled func(generation int, cells Cells) bool) (lifespan, population int) {
	checkpoints := r.history.checkpoints
	if len(checkpoints) == 1 || settled(0, r.unpack(checkpoints[0])) {
		return 0, checkpoints[0].population
	}
	// The checkpoint at is the last that has not settled.
	at, _ := slices.BinarySearchFunc(checkpoints[1:len(checkpoints)-1], 0, func(c checkpoint, _ int) int {
		if settled(c.generation, r.unpack(c)) {
			return 1
		}
		return -1
	})
	from := checkpoints[at]
	late, population := checkpoints[at+1].generation, checkpoints[at+1].population
	early, cells := from.generation, r.unpack(from)
	for late-early > 1 {
		middle := early + (late-early)/2
		later := r.after(cells, middle-early, from.far)
		if settled(middle, later) {
			late, population = middle, len(later)
		} else {
			early, cells = middle, later
		}
	}
	return late, population
}

// after returns a later generation of some cells. If it is far, HashLife makes it, and otherwise the tiles do.
func (l *Lab) after(cells Cells, generations int, far bool) Cells {
	const nearGenerations = 1024 // so few are quicker on tiles, whatever the pattern
	if far && generations > nearGenerations {
		square, _ := l.leapFrom(l.square(cells), generations, forever)
		return l.cellsOf(square)
	}
	l.load(cells)
	l.advance(generations)
	return l.clone(l.present())
}
