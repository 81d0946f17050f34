package life

import "github.com/vida-life/vida/internal/format"

// Named returns the pattern that a known name or an apgcode stands for, at the origin and under Conway's rule.
//
// The names are those of well-known objects and reactions, such as "glider", "copperhead", "herschel" and
// "gosper-gun", and object.Names lists them. Their case, spaces, hyphens and apostrophes do not count.
// An apgcode is Catagolue's code for a still life, an oscillator or a spaceship, such as "xq4_153".
// Its cells are not checked against its prefix, since it does not name its rule.
//
// For any other text, ok is false and p is nil. Check that: other calls would take p for an empty pattern.
func Named(name string) (p *Pattern, ok bool) {
	d, ok := format.Named(name)
	if !ok {
		return nil, false
	}
	return wrap(d), true
}
