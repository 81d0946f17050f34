package ash

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
)

// AnyAdjoin reports whether any two bodies adjoin.
func AnyAdjoin(m *meter.Meter, bodies []Body) (found bool) {
	AdjoiningBodies(m, bodies, func(_, _ int) { found = true })
	return found
}

// AdjoiningBodies calls visit with each pair of bodies that have the same velocity, and are near enough for an effect.
func AdjoiningBodies(m *meter.Meter, bodies []Body, visit func(i, j int)) {
	// A scan from left to right skips most pairs, but not those in one column. For more bodies an index is quicker.
	const numberBits = 10
	const maxScanned = 1 << numberBits
	if len(bodies) > maxScanned {
		AdjoiningTracks(m, TracksOf(m, bodies, Always()), visit)
		return
	}
	// Each key has a body's left edge above its number, so that plain integers can be sorted.
	keys := make([]int64, 0, 128)
	for i, b := range bodies {
		keys = append(keys, int64(b.box.Min.X+b.At.X)<<numberBits|int64(i))
	}
	slices.Sort(keys)
	for n, key := range keys {
		i := int(key & (maxScanned - 1))
		a := bodies[i]
		reach := a.Box().Inset(-2)
		for _, key := range keys[n+1:] {
			if key>>numberBits >= int64(reach.Max.X) { // and so are all the rest
				break
			}
			j := int(key & (maxScanned - 1))
			if b := bodies[j]; reach.Overlaps(b.Box()) && sameVelocity(a.Cycle, b.Cycle) && adjoin(m, a, b) {
				visit(i, j)
			}
		}
	}
}

// AdjoiningTracks is AdjoiningBodies for tracks, which must also have a generation in common.
func AdjoiningTracks(m *meter.Meter, tracks []Track, visit func(i, j int)) {
	for _, class := range byVelocity(m, tracks) {
		entries := make([]entry, len(class))
		for n, i := range class {
			m.Spend(20)
			entries[n] = entry{extentOf(tracks[i].Box(), tracks[i].Span), i}
		}
		ix := newIndex(m, entries)
		for n := range entries {
			i := entries[n].id
			reach := extentOf(tracks[i].Box().Inset(-2), tracks[i].Span)
			ix.search(reach.overlaps, func(j int) {
				if i < j && adjoin(m, tracks[i].Body, tracks[j].Body) {
					visit(i, j)
				}
			})
		}
	}
}

// adjoin reports whether two bodies, of the same velocity and with boxes within 2, have cells that may be as near.
func adjoin(m *meter.Meter, a, b Body) bool {
	if len(a.envelope) > len(b.envelope) {
		a, b = b, a
	}
	if a.envelope == nil { // only its box is known
		return true
	}
	offset := a.At.Sub(b.At)
	reach := b.box.Inset(-2)
	return slices.ContainsFunc(a.envelope, func(p image.Point) bool {
		m.Spend(50)
		return p.Add(offset).In(reach) && b.envelope.reaches(p.Add(offset))
	})
}
