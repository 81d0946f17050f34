package rule

import "math/bits"

// A pattern behaves the same under all rules that agree on the neighbourhoods that it has. So those rules range from
// one that gives a dead cell for every other neighbourhood, to one that gives a live cell.

// IsotropicRange returns the least and the greatest isotropic rule without B0 that agree with r on the neighbourhoods
// in met. R must be such a rule itself.
func (r Rule) IsotropicRange(met Rule) (least, most Rule) {
	var fixed Rule
	for cells := range Full + 1 {
		if met.Next(cells) {
			fixed.setShape(cells, true)
		}
	}
	return r.rangeAround(fixed)
}

// CountsRange is IsotropicRange among the B/S rules. R must be one.
func (r Rule) CountsRange(met Rule) (least, most Rule) {
	var fixed Counts
	for cells := range Full + 1 {
		switch count := uint16(1) << bits.OnesCount(uint(cells&moore)); {
		case !met.Next(cells):
		case cells&Centre != 0:
			fixed.Survival |= count
		default:
			fixed.Birth |= count
		}
	}
	return r.rangeAround(fixed.Rule())
}

// rangeAround returns the least and the greatest rule that agree with r on the empty neighbourhood and those in fixed.
func (r Rule) rangeAround(fixed Rule) (least, most Rule) {
	fixed.Set(0, true)
	for i := range r {
		least[i] = r[i] & fixed[i]
		most[i] = r[i] | ^fixed[i]
	}
	return least, most
}
