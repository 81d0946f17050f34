package touch

import (
	"math/bits"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A Finder follows a scene, and remembers which placements are taken: those that the scene has touched, or that the
// caller has ruled out. Like the scene, it can be taken back.
type Finder struct {
	scene  *Scene
	layout *Layout
	test   Test
	groups []group
	// slots has the group of each variant, and its bit there.
	slots []slot
	// areStill says that all variants are still lifes, so only a cell that has changed can touch one anew.
	areStill bool

	journal    []change
	stampBytes int
}

// A group is some variants that have the same period and move.
type group struct {
	variants []int
	period   int
	// taken has a word for each cell, with a bit for each variant that is taken with its place there.
	taken                []uint64
	touching, near, half stampBook
	exclusions           []stamp // by variant
}

type slot struct {
	group int
	bit   uint64
}

// A change is a word of taken, and what it was before.
type change struct {
	word *uint64
	was  uint64
}

// NewFinder returns a finder with nothing taken. The scene and the layout have the same frame.
func NewFinder(s *Scene, l *Layout, r rule.Rule, test Test) *Finder {
	f := &Finder{scene: s, layout: l, test: test, slots: make([]slot, len(l.List)), areStill: true}
	for n, variants := range l.groups {
		first := l.List[variants[0]]
		book := func(test Test) stampBook { return stampBook{test, make([]*[rule.Full + 1]stamp, first.Period())} }
		f.groups = append(f.groups, group{
			variants: variants, period: first.Period(), taken: PerCell[uint64](s.meter, s.Frame),
			touching: book(test), near: book(Near), half: book(halfContact(r)), exclusions: make([]stamp, len(l.List)),
		})
		for bit, variant := range variants {
			f.slots[variant] = slot{n, 1 << bit}
		}
		f.areStill = f.areStill && first.Period() == 1 && !first.Moves()
	}
	return f
}

// Suspects returns the cells of the present generation that may touch a placement which is not taken, if Touched was
// asked in each generation before. They last until the scene changes, or the next call.
func (f *Finder) Suspects() []Cell {
	if f.areStill {
		return f.scene.changedCells()
	}
	return f.scene.haloCells()
}

// Touched takes the free placements that some cells touch in the step from the present generation, and appends them.
func (f *Finder) Touched(list []Placement, cells []Cell) []Placement {
	for i := range f.groups {
		list = f.takeStamps(list, &f.groups[i], &f.groups[i].touching, cells)
	}
	return list
}

// HalfTouched is Touched for the placements that the cells would touch only together with a further one.
func (f *Finder) HalfTouched(list []Placement, cells []Cell) []Placement {
	for i := range f.groups {
		list = f.takeStamps(list, &f.groups[i], &f.groups[i].half, cells)
	}
	return list
}

func (f *Finder) takeStamps(list []Placement, g *group, book *stampBook, cells []Cell) []Placement {
	phase, travel := f.layout.phase(Placement{Variant: int32(g.variants[0])}, f.scene.Now())
	taken := g.taken
	for _, c := range cells {
		s := f.stamp(book, g, phase, f.scene.Neighbourhood(c))
		f.scene.meter.Spend(4 + len(s))
		from := c - travel
		for _, b := range s {
			at := from + b.offset
			free := b.variants &^ taken[at]
			if free == 0 {
				continue
			}
			f.set(&taken[at], taken[at]|free)
			for ; free != 0; free &= free - 1 {
				list = append(list, Placement{int32(g.variants[bits.TrailingZeros64(free)]), at})
			}
		}
	}
	const bytesPerChange = 64 // with the placements that the caller keeps
	f.scene.meter.Keep(bytesPerChange*len(f.journal), "the list of placements")
	return list
}

// ExcludeAdjacent takes the placements that have a cell on or next to a live one of generation 0, which is the present.
func (f *Finder) ExcludeAdjacent() {
	for i := range f.groups {
		g := &f.groups[i]
		for _, c := range f.scene.Live(0) {
			f.takeAll(g, f.stamp(&g.near, g, 0, rule.Centre), c)
		}
	}
}

// Exclude takes the placements that cannot stand with one, and that one too. No variant may move.
func (f *Finder) Exclude(p Placement) {
	for i := range f.groups {
		f.takeAll(&f.groups[i], f.exclusion(&f.groups[i], p.Variant), p.At)
	}
}

func (f *Finder) takeAll(g *group, s stamp, from Cell) {
	f.scene.meter.Spend(3 * len(s))
	for _, b := range s {
		if word := &g.taken[from+b.offset]; b.variants&^*word != 0 {
			f.set(word, *word|b.variants)
		}
	}
}

// Take takes one placement.
func (f *Finder) Take(p Placement) {
	s := f.slots[p.Variant]
	word := &f.groups[s.group].taken[p.At]
	f.set(word, *word|s.bit)
}

func (f *Finder) set(word *uint64, to uint64) {
	f.journal = append(f.journal, change{word, *word})
	*word = to
}

// Mark returns the present state. With 0, nothing is taken.
func (f *Finder) Mark() int { return len(f.journal) }

// Undo frees what has been taken since an earlier state.
func (f *Finder) Undo(to int) {
	for i := len(f.journal) - 1; i >= to; i-- {
		*f.journal[i].word = f.journal[i].was
	}
	f.journal = f.journal[:to]
}

// Touches appends the cells at which the present generation touches a placement that is not in it, in reading order.
func (f *Finder) Touches(cells []Cell, p Placement) []Cell {
	halo, from := f.layout.Halo(p, f.scene.Now())
	for _, h := range halo {
		if f.test(f.scene.Neighbourhood(from+h.Offset), int(h.Neighbourhood)) {
			cells = append(cells, from+h.Offset)
		}
	}
	return cells
}
