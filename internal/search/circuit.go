package search

import (
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A window is a part of a space to be solved by itself.
type window struct {
	// ahead holds the positions that are to be met, though they are not done.
	ahead image.Rectangle
	// loose holds the pinned cells that may change. The positions around them stay met.
	loose image.Rectangle
	// doubt, if not 0, loosens only the cells that are in so much doubt.
	doubt uint8
	// alone takes the positions of ahead, done or not, and nothing else, with no cell pinned.
	// If such a window has no solution, the whole space has none.
	alone bool
	// byColumn lists the constraints column by column, and not row by row.
	byColumn bool
}

// reach returns the rectangle that holds all cells of the window.
func (w window) reach() image.Rectangle {
	if w.loose.Empty() {
		return grow(w.ahead, 1)
	}
	return grow(w.ahead.Union(grow(w.loose, 1)), 1)
}

// A circuit is a window in a solver's terms.
type circuit struct {
	// ids gives the cell of each variable. Variable 0 is the constant.
	ids   []int32
	cells []sat.Cell
	// leans says that some pinned cell stands in the circuit as a constant.
	leans bool
	// bordered says that it has positions at the border of a confined space.
	bordered bool
}

func (c *circuit) vars() int { return len(c.ids) - 1 }

// positions returns the most positions that have a variable in a window's circuit.
func (sp *space) positions(w window) int { return min(sp.size, area(sp.clip(w.reach()))) }

// circuitBytes returns the memory for a circuit of so many positions, in a solver or in a plan of package frontier.
func (sp *space) circuitBytes(positions int) float64 {
	return float64(positions) * float64(sp.Back) * sat.BytesPerVar
}

// entire returns the circuit that has one solution for each ancestor. In the
// free world, only cells that have a bearing on the target count as part of one.
func (sp *space) entire(ctx context.Context) (*circuit, error) {
	c := new(circuit)
	if err := sp.build(ctx, c, window{ahead: sp.area, alone: true, byColumn: sp.area.Dx() > sp.area.Dy()}); err != nil {
		return nil, err
	}
	if sp.Topology.Shape == geom.Free {
		return c, nil
	}
	for p := range pointsUntil(ctx, sp.area) {
		if i := sp.place(p); sp.cell[i]&(given|needed) == 0 && sp.index(p) == i {
			c.ids = append(c.ids, int32(i))
		}
	}
	return c, ctx.Err()
}

// build fills c with a window's circuit. It uses the space's scratch marks, so windows that are
// built at once must not reach each other. It fails if ctx ends, and nothing more can be built after that.
func (sp *space) build(ctx context.Context, c *circuit, w window) error {
	if most := sp.positions(w) * sp.Back; cap(c.cells) < most { // to grow by copying would take long
		c.ids, c.cells = make([]int32, 0, most+1), make([]sat.Cell, 0, most)
	}
	c.ids, c.cells, c.leans = append(c.ids[:0], -1), c.cells[:0], false
	b := builder{sp, c, w.alone}
	for p := range pointsUntil(ctx, sp.clip(w.loose)) {
		if i := sp.index(p); w.doubt == 0 || sp.doubts[i] >= w.doubt {
			sp.marks[i] |= loose
		}
	}
	region, touched := sp.clip(grow(w.reach(), -1)), grow(w.loose, 1)
	c.bordered = sp.confined && (sp.rings == 0 || !region.In(sp.Frame()))
	order := region
	if w.byColumn {
		order = image.Rectangle{Min: transposed(region.Min), Max: transposed(region.Max)}
	}
	for p := range pointsUntil(ctx, order) {
		if w.byColumn {
			p = transposed(p)
		}
		i := sp.index(p)
		wanted := p.In(w.ahead)
		if sp.marks[i]&done != 0 && !w.alone {
			wanted = p.In(touched) && !w.loose.Empty()
		}
		if wanted && sp.marks[i]&built == 0 {
			sp.marks[i] |= built
			b.addPosition(i)
		}
	}
	for p := range pointsUntil(ctx, region) {
		sp.marks[sp.index(p)] &= done
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, id := range c.ids[1:] {
		sp.local[id] = 0
	}
	return nil
}

// clip returns the part of r that is in the world. On a torus that is all of it.
func (sp *space) clip(r image.Rectangle) image.Rectangle {
	if sp.wraps() {
		return r
	}
	return r.Intersect(sp.area)
}

type builder struct {
	*space
	c     *circuit
	alone bool
}

func (b builder) literal(layer, i int) sat.Lit {
	if i < 0 {
		return sat.False
	}
	id := layer*b.size + i
	if v := b.local[id]; v != 0 {
		return sat.Var(int(v))
	}
	f := b.cell[id]
	switch {
	case f&given != 0:
	case f&pinned != 0 && !b.alone && b.marks[i]&loose == 0:
		b.c.leans = true
	default:
		b.local[id] = int32(len(b.c.ids))
		b.c.ids = append(b.c.ids, int32(id))
		return sat.Var(b.c.vars())
	}
	return sat.True.Is(f&alive != 0)
}

func (b builder) addPosition(i int) {
	var around [9]int
	found := false // many positions at the border have no constraint
	for layer := 1; layer <= b.Back; layer++ {
		dead, live := b.demands(layer, i)
		if !dead && !live {
			continue
		}
		if !found {
			around, found = b.around(b.point(i)), true
		}
		var cell sat.Cell
		for place, j := range around {
			cell[place] = b.literal(layer-1, j)
		}
		if layer < b.Back {
			cell[sat.Output] = b.literal(layer, i)
		} else if cell[sat.Output] = sat.True.Is(live); dead && live {
			b.addCell(cell, layer)
			cell[sat.Output] = sat.False
		}
		// Wide dead margins make many constraints on dead constants alone, which hold unless the rule has B0.
		if b.Rule.HasB0() || slices.ContainsFunc(cell[:], func(l sat.Lit) bool { return l != sat.False }) {
			b.addCell(cell, layer)
		}
	}
}

// addCell adds the constraint on a cell of a layer. The dual rule is the rule itself with every literal negated.
func (b builder) addCell(cell sat.Cell, layer int) {
	for place := 0; b.Strobes && layer%2 == 0 && place < len(cell); place++ {
		cell[place] = cell[place].Not()
	}
	b.c.cells = append(b.c.cells, cell)
}

// demands says whether position i has a constraint in a layer, and for the
// target, which state it demands. A target that lacks the symmetry may demand both.
func (sp *space) demands(layer, i int) (dead, live bool) {
	cells := sp.layer(layer)
	note := func(f flags) {
		dead, live = dead || f&(needed|alive) == needed, live || f&(needed|alive) == needed|alive
	}
	note(cells[i])
	if sp.Symmetry != geom.C1 && layer == sp.Back {
		for _, p := range sp.Symmetry.Images(make([]image.Point, 0, geom.MaxImages), sp.point(i), sp.Frame().Max) {
			note(cells[sp.place(p)])
		}
	}
	return dead, live
}

// guess gives the cells of a circuit their states in a solution.
func (sp *space) guess(c *circuit, value func(sat.Lit) bool) {
	for v := 1; v < len(c.ids); v++ {
		f := sp.cell[c.ids[v]]&^alive | guessed
		if value(sat.Var(v)) {
			f |= alive
		}
		sp.cell[c.ids[v]] = f
	}
}

// finish marks the positions of r as done, and pins their cells. The last solution must have met them.
func (sp *space) finish(r image.Rectangle) {
	for p := range points(sp.clip(r)) {
		i := sp.index(p)
		sp.marks[i] |= done
		around := sp.around(p)
		for layer := 1; layer <= sp.Back; layer++ {
			if dead, live := sp.demands(layer, i); !dead && !live {
				continue
			}
			for _, j := range around {
				if j >= 0 {
					sp.cell[(layer-1)*sp.size+j] |= pinned
				}
			}
			sp.cell[layer*sp.size+i] |= pinned
		}
	}
}

// finishAll is finish for all positions, given their circuit.
func (sp *space) finishAll(c *circuit) {
	for _, id := range c.ids[1:] {
		sp.cell[id] |= pinned
	}
	for i := range sp.marks {
		sp.marks[i] = done
	}
}

// isDone reports whether all positions of r are done.
func (sp *space) isDone(r image.Rectangle) bool {
	for p := range points(r) {
		if sp.marks[sp.index(p)]&done == 0 {
			return false
		}
	}
	return true
}

// load makes a solver hold a circuit, and start from the guesses so far.
func (sp *space) load(s *sat.Solver, c *circuit, room budget.Room) {
	s.Reset(c.vars())
	s.Room = room
	s.AddCells(c.cells...)
	for v := 1; v < len(c.ids); v++ {
		if f := sp.cell[c.ids[v]]; f&guessed != 0 {
			s.SetPhase(sat.Var(v).Is(f&alive != 0))
		}
	}
}
