package touch

import (
	"maps"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A Test says whether a scene touches a body at a cell, given the cell's neighbourhood in each of them alone.
type Test func(scene, body int) bool

// Contact returns the test for a cell that the two do not leave as they would apart. It is also true for one that both
// would have alive, so two that have not touched never overlap.
func Contact(r rule.Rule) Test {
	return func(scene, body int) bool {
		inScene, inBody := r.Next(scene), r.Next(body)
		return scene != 0 && body != 0 && (inScene && inBody || r.Next(scene|body) != (inScene || inBody))
	}
}

// Near is the test for a cell that has a neighbour in each.
func Near(scene, body int) bool { return scene != 0 && body != 0 }

// halfContact returns the test for a cell that is no contact, but would be with a further body. In Life that is a
// birth from one cell of each. No two of the three have cells that are next to each other.
func halfContact(r rule.Rule) Test {
	isContact := Contact(r)
	return func(scene, body int) bool {
		if scene == 0 || isContact(scene, body) || around(scene)&body != 0 {
			return false
		}
		free := rule.Full &^ around(scene|body)
		for further := free; further != 0; further = (further - 1) & free {
			if isContact(scene, body|further) {
				return true
			}
		}
		return false
	}
}

// around returns some cells of a neighbourhood, with those that are next to them.
func around(cells int) int {
	const left, right = 0b001_001_001, 0b100_100_100
	cells |= cells&^left>>1 | cells&^right<<1
	return (cells | cells>>3 | cells<<3) & rule.Full
}

// A stamp is some placements of one group's variants, as offsets from a cell. A blot is those that have one offset.
type (
	stamp []blot
	blot  struct {
		offset   Cell
		variants uint64 // a bit for each of the group's
	}
)

// stampOf returns the stamp that has the variants for each offset.
func stampOf(variants map[Cell]uint64) stamp {
	s := make(stamp, 0, len(variants)) // so it is not nil
	for _, offset := range slices.Sorted(maps.Keys(variants)) {
		s = append(s, blot{offset, variants[offset]})
	}
	return s
}

// A stampBook has, for each phase of a group and each neighbourhood of a cell, the placements that pass a test there.
// Each stamp is made when it is first needed.
type stampBook struct {
	test   Test
	phases []*[rule.Full + 1]stamp
}

// stamp returns one of a book's stamps for a group.
func (f *Finder) stamp(book *stampBook, g *group, phase, neighbourhood int) stamp {
	if page := book.phases[phase]; page != nil && page[neighbourhood] != nil {
		return page[neighbourhood]
	}
	return f.makeStamp(book, g, phase, neighbourhood)
}

func (f *Finder) makeStamp(book *stampBook, g *group, phase, neighbourhood int) stamp {
	const bytesPerPage = 24 * (rule.Full + 1)
	if book.phases[phase] == nil {
		book.phases[phase] = new([rule.Full + 1]stamp)
		f.stampBytes += bytesPerPage
	}
	variants := map[Cell]uint64{}
	for bit, variant := range g.variants {
		halo := f.layout.halos[variant][phase]
		f.scene.meter.Spend(20 * len(halo))
		for _, h := range halo {
			if book.test(neighbourhood, int(h.Neighbourhood)) {
				variants[-h.Offset] |= 1 << bit
			}
		}
	}
	book.phases[phase][neighbourhood] = f.kept(stampOf(variants))
	return book.phases[phase][neighbourhood]
}

// exclusion returns the placements of a group that cannot stand with a variant at offset 0: in some generation they
// make contact with it, or have a cell next to one of its own. Neither may move.
func (f *Finder) exclusion(g *group, variant int32) stamp {
	if s := g.exclusions[variant]; s != nil {
		return s
	}
	variants := map[Cell]uint64{}
	add := func(s stamp, offset Cell) {
		f.scene.meter.Spend(30 * len(s))
		for _, b := range s {
			variants[offset+b.offset] |= b.variants
		}
	}
	halos := f.layout.halos[variant]
	for t := range geom.LCM(len(halos), g.period) {
		for _, h := range halos[t%len(halos)] {
			add(f.stamp(&g.touching, g, t%g.period, int(h.Neighbourhood)), h.Offset)
			if h.IsAlive() {
				add(f.stamp(&g.near, g, t%g.period, rule.Centre), h.Offset)
			}
		}
	}
	g.exclusions[variant] = f.kept(stampOf(variants))
	return g.exclusions[variant]
}

// kept counts the memory of a stamp, and returns it.
func (f *Finder) kept(s stamp) stamp {
	const bytesPerBlot = 16
	f.stampBytes += bytesPerBlot * len(s)
	f.scene.meter.Keep(f.stampBytes, "the table of placements")
	return s
}
