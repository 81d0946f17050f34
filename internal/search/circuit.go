package search

import (
	"github.com/vida-life/vida/internal/solver"
)

// A circuit is a part of a space in a solver's terms.
type circuit struct {
	// ids gives the cell of each variable. Variable 0 is the constant.
	ids   []int32
	cells []solver.Cell
}

func (c *circuit) vars() int { return len(c.ids) - 1 }

// whole returns the circuit of all positions.
func (sp *space) whole() *circuit {
	c := &circuit{ids: []int32{-1}}
	literal := func(layer, i int) solver.Lit {
		if i < 0 {
			return solver.False
		}
		id := layer*sp.size + i
		if f := sp.cell[id]; f&given != 0 {
			return solver.True.Is(f&alive != 0)
		}
		if sp.local[id] == 0 {
			sp.local[id] = int32(len(c.ids))
			c.ids = append(c.ids, int32(id))
		}
		return solver.Var(int(sp.local[id]))
	}
	for p := range points(sp.area) {
		around := sp.around(p)
		for layer := 1; layer <= sp.Back; layer++ {
			if sp.layer(layer)[around[solver.Centre]]&needed == 0 {
				continue
			}
			var cell solver.Cell
			for place, i := range around {
				cell[place] = literal(layer-1, i)
			}
			cell[solver.Output] = literal(layer, around[solver.Centre])
			c.cells = append(c.cells, cell)
		}
	}
	for _, id := range c.ids[1:] {
		sp.local[id] = 0
	}
	return c
}

// keep pins the cells of a circuit to a solution.
func (sp *space) keep(c *circuit, s *solver.Solver) {
	for v := 1; v < len(c.ids); v++ {
		f := sp.cell[c.ids[v]]&^alive | pinned
		if s.Value(solver.Var(v)) {
			f |= alive
		}
		sp.cell[c.ids[v]] = f
	}
}
