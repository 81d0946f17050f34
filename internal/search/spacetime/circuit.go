package spacetime

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Circuit is some cells of a map and the rule's constraints on them, as the solver takes them.
// The zero value is ready for a Builder, and one that has been built lends its storage to the next.
type Circuit struct {
	// IDs gives the cell of each variable. Variable 0 is the solver's constant, and has no cell.
	IDs         []int32
	Constraints []sat.Cell
}

// Vars returns the number of variables. They count from 1.
func (c *Circuit) Vars() int { return len(c.IDs) - 1 }

// A Hold says whether a cell that is not fixed is to stand as a constant in one circuit, and as which.
type Hold func(layer, position int) (alive, held bool)

// A Builder fills a circuit. It numbers the variables in the order in which it comes to their cells.
//
// Until End, it keeps those variables in the map. So builders that work at the same time must have no cell in common.
type Builder struct {
	m       *Map
	circuit *Circuit
	hold    Hold
	hasB0   [2]bool // for the rule of an even and of an odd layer
}

// Begin empties c, and returns a builder for it. Hold may be nil.
// Storage is set aside for the expected number of cells, since to grow a large circuit by copying would take long.
func (m *Map) Begin(c *Circuit, expected int, hold Hold) Builder {
	if cap(c.Constraints) < expected {
		c.IDs = make([]int32, 0, expected+1)
		c.Constraints = make([]sat.Cell, 0, expected)
	}
	c.IDs = append(c.IDs[:0], -1)
	c.Constraints = c.Constraints[:0]

	b := Builder{m: m, circuit: c, hold: hold}
	b.hasB0[0] = m.Rule.HasB0()
	b.hasB0[1] = b.hasB0[0]
	if m.Strobes {
		b.hasB0[1] = m.Rule.Dual().HasB0()
	}
	return b
}

// End takes the circuit's variables out of the map.
func (b *Builder) End() {
	for v := 1; v < len(b.circuit.IDs); v++ {
		id := b.circuit.IDs[v]
		if invariant.Checked {
			invariant.Assert(b.m.entries[id] == entryOf(sat.Var(v)), "two builders have a cell in common")
		}
		b.m.entries[id] = open
	}
}

// At returns the constant or the literal of the cell at p in generation t.
func (b *Builder) At(p image.Point, t int) sat.Lit { return b.Literal(b.m.Locate(p, t)) }

// Literal is At for a cell whose layer and position are known.
func (b *Builder) Literal(layer, position int) sat.Lit {
	if position == Outside {
		return sat.False
	}
	id := b.m.ID(layer, position)
	if e := b.m.entries[id]; e != open {
		return e.literal()
	}
	if b.hold != nil {
		if alive, held := b.hold(layer, position); held {
			return sat.True.Is(alive)
		}
	}
	variable := sat.Var(len(b.circuit.IDs))
	b.circuit.IDs = append(b.circuit.IDs, int32(id))
	b.m.entries[id] = entryOf(variable)
	return variable
}

// Constrain makes the cell at p in generation t+1 follow from layer t by the rule.
// At a point outside the area, that forbids a birth there.
func (b *Builder) Constrain(p image.Point, t int) {
	around := b.m.Around(p)
	constraint := b.Inputs(t, &around)
	constraint[sat.Output] = b.At(p, t+1)
	b.Add(t, constraint)
}

// Inputs returns a constraint on a neighbourhood of a layer. The caller sets its output, which
// need not be a cell of the map, and passes it to Add.
func (b *Builder) Inputs(layer int, around *Neighbourhood) (constraint sat.Cell) {
	for place, position := range around {
		constraint[place] = b.Literal(layer, position)
	}
	return constraint
}

// Add adds a constraint whose inputs are of the given layer.
func (b *Builder) Add(layer int, constraint sat.Cell) {
	// Wide dead margins make many constraints on dead constants alone, which hold unless the rule has B0.
	isNotDead := func(l sat.Lit) bool { return l != sat.False }
	if !b.hasB0[layer%2] && !slices.ContainsFunc(constraint[:], isNotDead) {
		return
	}
	b.circuit.Constraints = append(b.circuit.Constraints, b.m.InFirstRule(layer, constraint))
}

// InFirstRule restates a constraint on a layer in terms of Rule, since a solver has only one.
// The dual is that rule with every literal negated.
func (m *Map) InFirstRule(layer int, constraint sat.Cell) sat.Cell {
	if m.Strobes && layer%2 == 1 {
		for place := range constraint {
			constraint[place] = constraint[place].Not()
		}
	}
	return constraint
}
