// Package model states a periodic problem in a box as variables and constraints, for backtracking and for CDCL.
//
// Cells that must be equal share a variable. The variables are numbered in an Order of their first cells.
// Checkpoints hold their values in that order.
package model

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/spacetime"
)

// BytesPerCell is the most that a model takes for a cell of a generation, without its symmetries.
const BytesPerCell = 160

// An Order is one of the cells of all generations. Within a generation it is reading order.
type Order int

const (
	// ByCell has all generations of a cell together.
	ByCell Order = iota
	// ByGeneration has all cells of a generation together. Those of generation 0 then force the rest.
	ByGeneration
)

// A Model holds the patterns that recur in one way.
type Model struct {
	spacetime.Circuit
	// RowEnds has, for each row of the box, the last variable of that row and those above it.
	// In the order by generation it has only the last of all.
	RowEnds []int
	// Contradicts says that the given cells go against the symmetry or the box. There is then no pattern.
	Contradicts bool

	problem    *problem.Periodic
	recurrence problem.Recurrence
	order      Order
	cells      *spacetime.Map
	literals   []sat.Lit // by the ID of a cell
}

// New returns the model of the patterns that have a recurrence: the problem's whole one, or one of its glides.
func New(p *problem.Periodic, r problem.Recurrence, order Order) *Model {
	m := &Model{problem: p, recurrence: r, order: order}
	m.cells = spacetime.New(spacetime.Layout{
		Area:     p.Box(),
		Layers:   r.After,
		Symmetry: p.Symmetry,
		Rule:     p.Rule,
		Wrap:     &spacetime.Wrap{Transform: r.Mirror, Shift: r.Shift},
	})
	m.fixCells()

	m.literals = make([]sat.Lit, m.cells.Size*r.After)
	builder := m.cells.Begin(&m.Circuit, len(m.literals), nil)
	defer builder.End()
	m.number(&builder)
	for cell := range rect.Points(rect.Grow(p.Box(), 1)) {
		for t := range r.After {
			if !m.repeatsAnImage(cell, t) {
				builder.Constrain(cell, t)
			}
		}
	}
	return m
}

// number gives each cell its literal.
func (m *Model) number(builder *spacetime.Builder) {
	generations, box := m.recurrence.After, m.Box()
	if m.order == ByGeneration {
		for t := range generations {
			for cell := range rect.Points(box) {
				m.literals[m.id(cell, t)] = builder.At(cell, t)
			}
		}
		m.RowEnds = []int{m.Vars()}
		return
	}
	for cell := range rect.Points(box) {
		for t := range generations {
			m.literals[m.id(cell, t)] = builder.At(cell, t)
		}
		if cell.X == box.Max.X-1 {
			m.RowEnds = append(m.RowEnds, m.Vars())
		}
	}
}

func (m *Model) id(cell image.Point, t int) int { return m.cells.ID(m.cells.Locate(cell, t)) }

// fixCells makes constants of the given cells, and of those that would recur where no cell may live.
func (m *Model) fixCells() {
	p, r := m.problem, m.recurrence
	fix := func(cell image.Point, t int, alive bool) {
		if !m.cells.Fix(m.id(cell, t), alive) {
			m.Contradicts = true
		}
	}
	for cell := range rect.Points(p.Box()) {
		if alive, given := p.GivenAt(cell); given {
			fix(cell, 0, alive)
		}
		// The generation that ends the period may leave the box, by the one cell that it can grow.
		if !r.To(cell).In(rect.Grow(p.Box(), 1)) {
			fix(cell, 0, false)
		}
		if r.After < p.Period && !r.To(cell).In(p.Box()) {
			for t := range r.After {
				fix(cell, t, false)
			}
		}
	}
}

// repeatsAnImage reports whether the symmetry makes the constraint on a cell the same as that on an earlier one.
func (m *Model) repeatsAnImage(cell image.Point, t int) bool {
	images := m.problem.Symmetry.Images(make([]image.Point, 0, geom.MaxImages), cell, m.problem.Size)
	return slices.ContainsFunc(images, func(other image.Point) bool {
		return geom.Precedes(other, cell) && m.At(other, t+1) == m.At(cell, t+1)
	})
}

// At returns the constant or the variable of any cell, in any generation from 0 up.
func (m *Model) At(cell image.Point, t int) sat.Lit {
	layer, position := m.cells.Locate(cell, t)
	if position == spacetime.Outside {
		return sat.False
	}
	return m.literals[m.cells.ID(layer, position)]
}

// Box returns the problem's box.
func (m *Model) Box() image.Rectangle { return m.cells.Area }

// Cell returns one of the cells that a variable stands for.
func (m *Model) Cell(variable int) (cell image.Point, t int) {
	t, position := m.cells.Split(int(m.IDs[variable]))
	return m.cells.Point(position), t
}

// FirstCells returns the literal of each cell of generation 0 that may be alive.
func (m *Model) FirstCells() (lits []sat.Lit) {
	for cell := range rect.Points(m.Box()) {
		if lit := m.At(cell, 0); lit != sat.False {
			lits = append(lits, lit)
		}
	}
	return lits
}

// First returns generation 0 of a solution. IsAlive must know the constants too.
func (m *Model) First(isAlive func(sat.Lit) bool) *grid.Grid {
	size := m.problem.Size
	return grid.FromFunc(size.X, size.Y, func(x, y int) bool { return isAlive(m.At(image.Pt(x, y), 0)) })
}

// A Pair is two cells, as variables or constants.
type Pair [2]sat.Lit

// A Demand says that the cells of at least one of its pairs differ.
type Demand []Pair

// Demands returns what makes the period the least one, and the pattern not empty.
func (m *Model) Demands() (demands []Demand) {
	for _, barred := range m.problem.Barred() {
		demands = append(demands, m.lacks(barred))
	}
	if demands != nil { // the empty pattern has every recurrence
		return demands
	}
	var someAlive Demand
	for _, lit := range m.FirstCells() {
		someAlive = append(someAlive, Pair{lit, sat.False})
	}
	return []Demand{tidy(someAlive)}
}

// lacks returns the demand that the pattern does not recur in some way, within its period.
func (m *Model) lacks(r problem.Recurrence) (d Demand) {
	for cell := range rect.Points(m.problem.Box()) {
		d = append(d, Pair{m.At(cell, 0), m.At(r.To(cell), r.After)})
		if !r.From(cell).In(m.problem.Box()) {
			d = append(d, Pair{sat.False, m.At(cell, r.After)})
		}
	}
	return tidy(d)
}

// tidy leaves out the pairs that cannot differ or stand twice. It puts the later variable of each second,
// and sorts the pairs by that.
func tidy(d Demand) Demand {
	d = slices.DeleteFunc(d, func(p Pair) bool { return p[0] == p[1] })
	for i, p := range d {
		d[i] = Pair{min(p[0], p[1]), max(p[0], p[1])}
	}
	slices.SortFunc(d, func(p, q Pair) int { return slices.Compare([]sat.Lit{p[1], p[0]}, []sat.Lit{q[1], q[0]}) })
	return slices.Compact(d)
}
