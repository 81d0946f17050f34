package collide

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// GroupKey returns a text that is the same for just those results of a search that leave the same objects, and whose
// catalysts all survive or do not. It is for a map. Its words are not promised.
func (c Catalysis) GroupKey() string {
	if !c.Settles {
		return "unsettled"
	}
	var text strings.Builder
	for _, o := range c.Objects {
		text.WriteString(strconv.FormatInt(o.Count, 10) + " " + o.Apgcode + ", ")
	}
	return text.String() + "survives: " + strconv.FormatBool(c.Survives)
}

// CompareCatalyses orders results for [slices.SortFunc], so that those with one GroupKey are together. Those whose
// catalysts survive come first, and among them those that leave fewer objects.
func CompareCatalyses(a, b Catalysis) int {
	rank := func(c Catalysis) int64 {
		const destroyed, unsettled = 1 << 40, 1 << 41
		switch {
		case !c.Settles:
			return unsettled
		case !c.Survives:
			return destroyed + total(c.Objects)
		}
		return total(c.Objects)
	}
	if order := cmp.Or(cmp.Compare(rank(a), rank(b)), slices.CompareFunc(a.Objects, b.Objects, commonestFirst),
		len(a.Catalysts)-len(b.Catalysts)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.Catalysts, b.Catalysts, func(a, b Catalyst) int {
		if a.TouchedAt != b.TouchedAt {
			return a.TouchedAt - b.TouchedAt
		}
		d, e := open(a.Pattern), open(b.Pattern)
		if order := cmp.Or(d.Y.Cmp(e.Y), d.X.Cmp(e.X)); order != 0 {
			return order
		}
		return strings.Compare(d.Cells.String(), e.Cells.String()) // a catalyst is small, and so is dense
	})
}
