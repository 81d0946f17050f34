package proof

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/vida-life/vida/internal/cells/geom"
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

func newFormula(st *problem.Statement, confined bool) (*formula, error) {
	f := &formula{Statement: st, confined: confined && st.Topology.Shape == geom.Plane}
	switch {
	case f.confined:
		f.rings = max(problem.Padding, st.Margin+st.Back)
	case st.Topology.Shape == geom.Plane:
		// Known cells may contradict the symmetry anywhere, so all of them are needed.
		f.rings = max(problem.Padding, st.KnownMargin()-st.Back)
	}
	f.Numbering = NewNumbering(st)
	f.number = func(s site) int32 { return int32(f.Var(s.layer, s.Point)) }
	if r := f.rect(0, f.rings); float64(r.Dx())*float64(r.Dy())*float64(st.Back) > math.MaxInt32/4 {
		return nil, errors.New("the problem has too many cells for a CNF")
	}
	for i, r := range st.Phases() {
		if f.forbidden[i] = f.forbidden[0]; i == 0 || st.Strobes {
			f.forbidden[i] = [2][]cube{forbidden(r, false), forbidden(r, true)}
		}
	}
	return f, nil
}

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
		if s.layer < f.Back { // the clause also holds if the cell is not in this state
			clause = append(clause, f.number(s)*int32(1-2*state))
		} else if alive, given := f.Target.At(s.Point); s.In(f.Frame()) && !given || alive != (state == 1) {
			continue
		}
		for _, c := range cubes {
			if lits, ok := negate(clause, c, &inputs); ok {
				emit(lits)
			}
		}
	}
}

// negate appends the literals that contradict a cube. It returns false if the clause always holds.
func negate(clause []int32, c cube, inputs *[9]int32) ([]int32, bool) {
	for i, lit := range inputs {
		if c.cells>>i&1 == 0 {
			continue
		}
		alive := c.alive>>i&1 != 0
		if alive {
			lit = -lit
		}
		switch {
		case lit == 0 && alive, slices.Contains(clause, -lit):
			return nil, false
		case lit != 0 && !slices.Contains(clause, lit):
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
	if given && !alive || f.confined && !s.In(f.rect(f.Back, f.Margin)) {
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

// WriteCNF writes a problem in DIMACS form.
func WriteCNF(ctx context.Context, w io.Writer, st *problem.Statement) error {
	f, err := newFormula(st, true)
	if err != nil {
		return err
	}
	count := 0
	if err := f.clauses(ctx, func([]int32) { count++ }); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out := bufio.NewWriterSize(w, 64<<10)
	first := f.rect(0, 0)
	// No comment may have the word "cnf" in it: drat-trim would take that for the header.
	_, _ = fmt.Fprintf(out, "c vida numbering %d\nc variables 1 to %d are %d x %d cells of the ancestor in reading order, true for alive\np cnf %d %d\n",
		Version, f.starts[1], first.Dx(), first.Dy(), f.vars(), count)
	var line []byte
	if f.clauses(ctx, func(clause []int32) {
		line = appendClause(line[:0], clause)
		if _, err := out.Write(line); err != nil {
			stop(err)
		}
	}) != nil {
		return context.Cause(ctx)
	}
	return out.Flush()
}

func appendClause(line []byte, clause []int32) []byte {
	for _, lit := range clause {
		line = append(strconv.AppendInt(line, int64(lit), 10), ' ')
	}
	return append(line, '0', '\n')
}
