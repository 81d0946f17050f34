package catalyst

import (
	"math/bits"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/touch"
)

// batchSize is the bits of a word. A lane is one of them, and runs one child.
const batchSize = 64

// A batch runs some children of one node together.
type batch struct {
	*Problem
	meter  *meter.Meter
	layout *touch.Layout
	field  *field
	// watches has one for each place in a set.
	watches [MaxCatalysts]watch
	// slots has, for each cell, where it is in the watch that is being made, from 1 up. Otherwise it is 0.
	slots []int32

	// allIntact has, for each generation since the start, the lanes whose catalysts have all been put in and are
	// intact.
	allIntact []uint64
	passed    []set
}

// batchBytesPerCell is the memory of a batch for each cell of its frame.
const batchBytesPerCell = 2*8 + 4

// A watch follows one catalyst of each lane.
type watch struct {
	// cells has the halos of the still lifes.
	cells []watchedCell
	// oscillators have a halo for each phase, and are looked at one by one.
	oscillators []oscillator
	// intact has the lanes in which it was, for each of the last generations up to the present one.
	intact []uint64
}

// A watchedCell is in the halo of some lanes, and should be alive in some of those.
type watchedCell struct {
	cell         touch.Cell
	lanes, alive uint64
}

type oscillator struct {
	touch.Placement
	lanes uint64
}

func newBatch(m *meter.Meter, p *Problem, l *touch.Layout) *batch {
	return &batch{
		Problem: p, meter: m, layout: l, field: newField(m, p.Rule, l.Frame), slots: touch.PerCell[int32](m, l.Frame),
	}
}

// load puts some children in the field, and returns their lanes and the generation. They are in the order of their
// generations. The scene has run their parent past those, and that has the first shared catalysts of each.
func (b *batch) load(scene *touch.Scene, shared int, children []child) (lanes uint64, start int) {
	lanes, start = ^uint64(0)>>(batchSize-len(children)), int(children[0].generation)
	b.field.clear()
	b.field.add(scene.Live(start), 0, lanes)
	bounds := scene.Bounds(start)
	for lane := range children {
		for _, p := range children[lane].list()[shared:] {
			cells, from := b.layout.Cells(p, start)
			b.field.add(cells, from, 1<<lane)
			bounds = bounds.Union(b.layout.Box(p))
		}
	}
	b.field.cover(bounds.Sub(b.layout.Min))
	return lanes, start
}

// restoring returns the lanes of the children in which one of the parent's catalysts is intact in some generation of a
// span. Only the cells that can reach it in time are run. The other arguments are as for load.
func (b *batch) restoring(
	scene *touch.Scene, shared int, children []child, p touch.Placement, span ash.Span,
) (restored uint64) {
	open, start := b.load(scene, shared, children)
	halo := b.layout.Box(p).Inset(-1).Sub(b.layout.Min)
	for now := start + 1; now <= span.To && open != 0; now++ {
		b.meter.Spend(b.field.step(open, halo.Inset(now-span.To)))
		if now >= span.From {
			restored |= open &^ b.absentLanes(p, now)
			open &^= restored
		}
	}
	return restored
}

// run returns the children that do not fail, in a list that lasts until the next call. The arguments are as for load.
func (b *batch) run(scene *touch.Scene, shared int, children []child) []set {
	open, start := b.load(scene, shared, children) // open has the lanes that are not decided
	for slot := range b.Most {
		b.beginWatch(slot, slot < shared, children)
	}

	var passed, placed uint64
	b.allIntact = b.allIntact[:0]
	for now := start + 1; open != 0 && now <= b.horizon(); now++ {
		b.meter.Spend(b.field.step(open, b.layout.Sub(b.layout.Min)))
		for lane := bits.Len64(placed); lane < len(children) && int(children[lane].generation) < now; lane++ {
			placed |= 1 << lane
		}
		allIntact := placed
		for slot := range b.Most {
			w := &b.watches[slot]
			w.intact = append(w.intact, ^b.absent(w, now))
			allIntact &= w.intact[len(w.intact)-1]
			open &= anyOfLast(w.intact, b.Absent+1)
		}
		b.allIntact = append(b.allIntact, allIntact)
		passed |= open & allOfLast(b.allIntact, b.Stable)
		open &^= passed
	}

	b.passed = b.passed[:0]
	for passed |= open; passed != 0; passed &= passed - 1 {
		b.passed = append(b.passed, children[bits.TrailingZeros64(passed)].set)
	}
	return b.passed
}

// beginWatch starts the watch of one place in the children's sets. They may all have the parent's catalyst there.
func (b *batch) beginWatch(slot int, isShared bool, children []child) {
	const all = ^uint64(0)
	w := &b.watches[slot]
	w.cells, w.oscillators = w.cells[:0], w.oscillators[:0]
	w.intact = append(w.intact[:0], all)
	if isShared {
		b.watchPlacement(w, children[0].placements[slot], all)
		w.intact = append(w.intact, make([]uint64, children[0].absent[slot])...)
	} else {
		for lane := range children {
			if c := &children[lane]; slot < int(c.size) {
				b.watchPlacement(w, c.placements[slot], 1<<lane)
			}
		}
	}
	for _, c := range w.cells {
		b.slots[c.cell] = 0
	}
}

func (b *batch) watchPlacement(w *watch, p touch.Placement, lanes uint64) {
	if b.layout.List[p.Variant].Period() > 1 {
		w.oscillators = append(w.oscillators, oscillator{p, lanes})
		return
	}
	halo, from := b.layout.Halo(p, 0)
	for _, h := range halo {
		cell := from + h.Offset
		if b.slots[cell] == 0 {
			w.cells = append(w.cells, watchedCell{cell: cell})
			b.slots[cell] = int32(len(w.cells))
		}
		c := &w.cells[b.slots[cell]-1]
		c.lanes |= lanes
		c.alive |= lanes & everyLaneIf(h.IsAlive())
	}
}

// absent returns the lanes in which a watch's catalyst is absent in the present generation.
func (b *batch) absent(w *watch, now int) (lanes uint64) {
	for _, c := range w.cells {
		lanes |= (b.field.now.cells[c.cell] ^ c.alive) & c.lanes
	}
	for _, o := range w.oscillators {
		lanes |= b.absentLanes(o.Placement, now) & o.lanes
	}
	return lanes
}

// absentLanes returns the lanes in which a placement is not intact in the present generation.
func (b *batch) absentLanes(p touch.Placement, now int) (lanes uint64) {
	halo, from := b.layout.Halo(p, now)
	for _, h := range halo {
		lanes |= b.field.now.cells[from+h.Offset] ^ everyLaneIf(h.IsAlive())
	}
	return lanes
}

func everyLaneIf(condition bool) (lanes uint64) {
	if condition {
		lanes = ^uint64(0)
	}
	return lanes
}

// anyOfLast returns the lanes that are in any of the last n words, or of all if there are fewer.
func anyOfLast(words []uint64, n int) (lanes uint64) {
	for _, w := range words[max(0, len(words)-n):] {
		lanes |= w
	}
	return lanes
}

// allOfLast returns the lanes that are in each of the last n words, and none if there are fewer.
func allOfLast(words []uint64, n int) uint64 {
	if len(words) < n {
		return 0
	}
	lanes := ^uint64(0)
	for _, w := range words[len(words)-n:] {
		lanes &= w
	}
	return lanes
}
