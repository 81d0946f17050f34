package proof

import (
	"context"
	"errors"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/problem"
)

// A formula is the CNF of a problem. Its clauses are made on demand, and a literal is as in DIMACS.
type formula struct {
	*problem.Statement
	*Numbering
	rings int // of dead cells around the target, on the plane
	// confined says that the ancestor is dead beyond the margin.
	confined  bool
	forbidden [2][2][]cube // from an even and from an odd layer, for a dead and for a live cell
	// number gives a cell's variable in the clauses that are emitted. It is Var, unless the checker has put its own.
	number func(site) int32
}

// A site is a cell of some layer.
type site struct {
	layer int
	image.Point
}

// mostVariables leaves room in 31 bits for a literal's sign, and for as many variables again that a proof brings in.
const mostVariables = math.MaxInt32 / 4

// fits reports whether the layers, with a number of rings around them, are within mostVariables.
func (n *Numbering) fits(rings int) bool {
	widest := n.rect(0, rings)
	return float64(widest.Dx())*float64(widest.Dy())*float64(n.back) <= mostVariables
}

// checkedRings returns the rings of the CNF that a proof is checked against.
func checkedRings(st *problem.Statement) int {
	if st.Topology.Shape != geom.Plane {
		return 0
	}
	// Known cells may contradict the symmetry anywhere, so all of them are needed.
	return max(problem.Padding, st.KnownMargin()-st.Back)
}

// newFormula returns a problem's CNF. On the plane, it has the margin's clauses only if confined is set.
func newFormula(st *problem.Statement, confined bool) (*formula, error) {
	f := &formula{Statement: st, confined: confined && st.Topology.Shape == geom.Plane}
	f.rings = checkedRings(st)
	if f.confined {
		f.rings = max(problem.Padding, st.Margin+st.Back)
	}
	f.Numbering = NewNumbering(st)
	f.number = func(s site) int32 { return int32(f.Var(s.layer, s.Point)) }
	if !f.fits(f.rings) {
		return nil, errors.New("the problem has too many cells for a CNF")
	}

	bothStates := func(r rule.Rule) [2][]cube { return [2][]cube{forbidden(r, false), forbidden(r, true)} }
	phases := st.Phases()
	f.forbidden[0] = bothStates(phases[0])
	f.forbidden[1] = f.forbidden[0]
	if st.Strobes {
		f.forbidden[1] = bothStates(phases[1])
	}
	return f, nil
}

// vars returns the number of variables.
func (f *formula) vars() int { return f.before(0, f.rings+1) }

// sites yields the cells of the layers from first to last.
func (f *formula) sites(first, last int) iter.Seq[site] {
	return func(yield func(site) bool) {
		for layer := first; layer <= last; layer++ {
			r := f.rect(layer, f.rings)
			for y := r.Min.Y; y < r.Max.Y; y++ {
				for x := r.Min.X; x < r.Max.X; x++ {
					if !yield(site{layer, image.Pt(x, y)}) {
						return
					}
				}
			}
		}
	}
}

// neighbour returns cell i of the 3 x 3 around p, in some layer, and false if there is no such cell.
func (f *formula) neighbour(layer int, p image.Point, i int) (site, bool) {
	p = p.Add(image.Pt(i%3-1, i/3-1))
	if f.Topology.Shape.Wraps() {
		p, _ = f.Edges().Wrap(p)
	}
	return site{layer, p}, p.In(f.rect(layer, f.rings))
}

// ruleClauses emits the clauses that make a cell follow from the layer before it.
func (f *formula) ruleClauses(s site, emit func([]int32)) {
	var inputs [9]int32 // 0 for a cell outside the box
	for i := range inputs {
		if from, ok := f.neighbour(s.layer-1, s.Point, i); ok {
			inputs[i] = f.number(from)
		}
	}
	clause := make([]int32, 0, len(inputs)+1)
	for state, cubes := range f.forbidden[(s.layer-1)%2] {
		clause = clause[:0]
		isAlive := state == 1
		if s.layer < f.Back {
			// The cell is a variable, and the clause also holds if it is in the other state.
			clause = append(clause, notInState(f.number(s), isAlive))
		} else if !f.demands(s.Point, isAlive) {
			continue
		}
		for _, c := range cubes {
			if lits, ok := negate(clause, c, &inputs); ok {
				emit(lits)
			}
		}
	}
}

// demands reports whether the target has a state at p. Around its frame, it is dead.
func (f *formula) demands(p image.Point, isAlive bool) bool {
	if !p.In(f.Frame()) {
		return !isAlive
	}
	alive, given := f.Target.At(p)
	return given && alive == isAlive
}

// notInState returns the literal that is true if a variable's cell does not have a state.
func notInState(variable int32, isAlive bool) int32 {
	if isAlive {
		return -variable
	}
	return variable
}

// negate appends the literals that contradict a cube. It returns false if the clause always holds.
func negate(clause []int32, c cube, inputs *[9]int32) ([]int32, bool) {
	for i, variable := range inputs {
		if c.cells>>i&1 == 0 {
			continue
		}
		isAlive := c.alive>>i&1 != 0
		lit := notInState(variable, isAlive)
		switch {
		case variable == 0 && isAlive: // a cell outside the box is dead, so the cube never occurs
			return nil, false
		case variable == 0: // nor can that cell contradict the cube
		case slices.Contains(clause, -lit): // across joined edges, two neighbours may be one cell
			return nil, false
		case !slices.Contains(clause, lit):
			clause = append(clause, lit)
		}
	}
	return clause, true
}

// givenClauses emits the unit clauses of a cell of the ancestor, for the known cells and the margin.
func (f *formula) givenClauses(s site, emit func([]int32)) {
	alive, given := f.KnownAt(s.Point)
	if alive {
		emit([]int32{f.number(s)})
	}
	beyondMargin := f.confined && !s.In(f.rect(f.Back, f.Margin))
	if given && !alive || beyondMargin {
		emit([]int32{-f.number(s)})
	}
}

// images returns the other cells that the symmetry ties to a cell. Some may stand twice.
func (f *formula) images(s site) (others []site) {
	for _, p := range f.Symmetry.Images(nil, s.Point, f.Frame().Max) {
		if p != s.Point {
			others = append(others, site{s.layer, p})
		}
	}
	return others
}

// symmetryClauses emits the clauses that make a cell's images alive if it is.
func (f *formula) symmetryClauses(s site, emit func([]int32)) {
	for _, other := range f.images(s) {
		emit([]int32{-f.number(s), f.number(other)})
	}
}

// clauses emits all clauses, until ctx ends.
func (f *formula) clauses(ctx context.Context, emit func([]int32)) error {
	for s := range f.sites(0, f.Back-1) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s.layer == 0 {
			f.givenClauses(s, emit)
		}
		f.symmetryClauses(s, emit)
	}
	for s := range f.sites(1, f.Back) {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.ruleClauses(s, emit)
	}
	return nil
}
