package classify

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/sys/invariant"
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

func (c checkpoint) bytes() int {
	const overhead = 100
	return cap(c.packed) + overhead
}

// markFar says that the tiles do not run all the way from the last checkpoint.
func (h *history) markFar() { h.checkpoints[len(h.checkpoints)-1].far = true }

// addCheckpoint adds the present cells to the history.
func (r *run) addCheckpoint(cells ash.Cells) {
	// A glider loop adds one at each turn. Fewer only leave the lifespan further to run.
	const maxCheckpoints = 4096
	h := &r.history
	c := checkpoint{generation: r.Now, population: len(cells), packed: pack(r.meter, cells)}
	h.checkpoints = append(h.checkpoints, c)
	h.bytes += c.bytes()
	for len(h.checkpoints) > 2 && (len(h.checkpoints) > maxCheckpoints || !r.meter.CanKeep(h.bytes)) {
		h.thin()
	}
}

// thin drops every other checkpoint, but keeps the first and the last.
func (h *history) thin() {
	var kept []checkpoint
	for i, c := range h.checkpoints {
		if i%2 == 0 || i == len(h.checkpoints)-1 {
			kept = append(kept, c)
			continue
		}
		before := &kept[len(kept)-1]
		before.far = before.far || c.far
		h.bytes -= c.bytes()
	}
	h.checkpoints = kept
}

func pack(m *meter.Meter, cells ash.Cells) []byte {
	packed := make([]byte, 0, 2*len(cells)+16)
	var last image.Point
	for _, p := range cells {
		m.Spend(8)
		packed = binary.AppendVarint(packed, int64(p.X-last.X))
		packed = binary.AppendVarint(packed, int64(p.Y-last.Y))
		last = p
	}
	return packed
}

func (c checkpoint) unpack(m *meter.Meter) ash.Cells {
	cells := make(ash.Cells, c.population)
	packed := c.packed
	var last image.Point
	for i := range cells {
		m.Spend(12)
		dx, xBytes := binary.Varint(packed)
		dy, yBytes := binary.Varint(packed[xBytes:])
		packed = packed[xBytes+yBytes:]
		last = last.Add(image.Pt(int(dx), int(dy)))
		cells[i] = last
	}
	return cells
}

// lifespan finds, by bisection, the first generation that has settled, and its population.
// The last checkpoint must have settled.
func (r *run) lifespan(settled func(generation int, cells ash.Cells) bool) (lifespan, population int) {
	checkpoints := r.history.checkpoints
	if invariant.Checked {
		invariant.Assert(checkpoints[0].generation == 0, "the history has lost the first generation")
		invariant.Assert(checkpoints[len(checkpoints)-1].generation == r.Now, "the history lacks the present")
	}
	if len(checkpoints) == 1 || settled(0, checkpoints[0].unpack(r.meter)) {
		return 0, checkpoints[0].population
	}
	// The checkpoint at is the last that has not settled.
	at, _ := slices.BinarySearchFunc(checkpoints[1:len(checkpoints)-1], 0, func(c checkpoint, _ int) int {
		if settled(c.generation, c.unpack(r.meter)) {
			return 1
		}
		return -1
	})
	from, to := checkpoints[at], checkpoints[at+1]

	population = to.population
	after := func(cells ash.Cells, generations int) ash.Cells { return r.after(cells, generations, from.far) }
	// Each generation that proves to have settled is earlier than the one before, so the last has the population.
	noteSettled := func(generation int, cells ash.Cells) bool {
		hasSettled := settled(generation, cells)
		if hasSettled {
			population = len(cells)
		}
		return hasSettled
	}
	lifespan = ash.FirstSettled(from.generation, to.generation, from.unpack(r.meter), after, noteSettled)
	return lifespan, population
}
