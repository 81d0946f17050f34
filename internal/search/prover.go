package search

import (
	"context"
	"errors"
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A prover raises the lower bound on an ancestor's population, in three ways.
// Strips solved apart give a bound quickly. Dynamic programming over the whole
// space settles one that is narrow or nearly empty. The solver, told to count
// the live cells, settles any in the end.
//
// On the plane its space leaves the outside free, so that a bound holds at any
// margin. If the best solution of that space is not a true ancestor, the space grows.
type prover struct {
	*searcher
	record    *record
	rings     int
	minimiser frontier.Minimiser

	// The rest is made anew for each space.
	sp    *space
	given int // the cells of the ancestor that are known to be alive
	// half of what the space leaves is for the minimiser's states, and half for the circuits and the solver.
	half      budget.Room
	whole     *circuit
	thickness int
	solver    *sat.Solver
	atLeast   []sat.Lit // atLeast[i] is true if more than i cells are alive
}

func newProver(s *searcher, r *record) *prover { return &prover{searcher: s, record: r, rings: 1} }

// turn works for about so many states in each of the three ways.
func (p *prover) turn(ctx context.Context, work int) error {
	for _, way := range []func(context.Context, int) error{p.byStrips, p.byFrontier, p.bySolver} {
		if err := p.prepare(ctx); err != nil {
			return err
		}
		if err := way(ctx, work); err != nil && !errors.Is(err, frontier.ErrTooWide) {
			return err
		}
	}
	return ctx.Err()
}

// prepare makes the space, if there is none.
func (p *prover) prepare(ctx context.Context) (err error) {
	if p.sp != nil {
		return nil
	}
	b := exact(p.Statement)
	if p.Topology.Shape == geom.Plane && !p.Confined {
		b = border{p.rings + p.KnownMargin(), false}
	}
	p.whole, p.thickness, p.solver = nil, 2, nil
	p.sp, err = newSpace(ctx, p.Statement, b, p.room)
	if err != nil {
		return err
	}
	p.given = p.sp.givenPopulation()
	p.half = p.room.After(p.sp.bytes() + float64(len(p.sp.local))).Share(2) // strips take a byte for each cell
	return nil
}

// byStrips cuts the space into ever thicker strips. A cell that lies in several
// shares its cost among them, so their least costs add up to a bound.
func (p *prover) byStrips(ctx context.Context, work int) error {
	best, _, _ := p.record.read()
	if err := p.sp.adopt(ctx, best); err != nil {
		return err
	}
	for ; work > 0 && p.thickness < min(p.sp.area.Dx(), p.sp.area.Dy()); p.thickness++ {
		for _, size := range []image.Point{{2 * longestSide, p.thickness}, {p.thickness, 2 * longestSide}} {
			bound, spent, err := p.stripBound(ctx, size, mostWork(work, p.half))
			if err != nil {
				return err
			}
			if err := p.record.note(nil, p.given+bound); err != nil {
				return err
			}
			work -= spent
		}
	}
	return nil
}

func (p *prover) stripBound(ctx context.Context, size image.Point, mostWork int) (bound, spent int, err error) {
	const unit = 720720 / 13 // most numbers of shares divide it
	sp, c := p.sp, new(circuit)
	if !p.half.Fits(sp.circuitBytes(min(sp.size, (size.X+2)*(size.Y+2)))) {
		return 0, 0, frontier.ErrTooWide
	}
	strips := func(yield func(*circuit) bool) {
		for at := range points(image.Rect(0, 0, (sp.area.Dx()-1)/size.X+1, (sp.area.Dy()-1)/size.Y+1)) {
			r := image.Rectangle{Max: size}.Add(sp.area.Min).Add(image.Pt(at.X*size.X, at.Y*size.Y)).Intersect(sp.area)
			if sp.build(ctx, c, window{ahead: r, alone: true, byColumn: size.X > size.Y}) != nil || !yield(c) {
				return
			}
		}
	}
	shares := make([]uint8, len(sp.local))
	for c := range strips {
		for _, id := range c.ids[1:] {
			shares[id]++
		}
	}
	total := 0
	for c := range strips {
		costs, known := make([]uint32, len(c.ids)), uint32(0)
		for v := 1; v < len(c.ids); v++ {
			costs[v] = uint32(sp.weight(c.ids[v]) * unit / int(shares[c.ids[v]]))
			if sp.cell[c.ids[v]].isAlive() {
				known += costs[v]
			}
		}
		// The best ancestor solves the strip, so only cheaper solutions need a look.
		_, cost, err := p.minimiser.Least(ctx, sp.forFrontier(c), costs, known, mostWork)
		if err != nil {
			return 0, 0, err
		}
		total, spent = total+int(cost), spent+p.minimiser.Work+setupWork*c.vars()
	}
	return (total + unit - 1) / unit, spent, ctx.Err()
}

// wholeCircuit returns the circuit of the space, or nil if it is too large to be of use.
func (p *prover) wholeCircuit(ctx context.Context) (*circuit, error) {
	if p.whole != nil || len(p.sp.local) > 1<<16 || !p.half.Fits(p.sp.circuitBytes(p.sp.size)) {
		return p.whole, nil
	}
	c, err := p.sp.entire(ctx)
	if err != nil {
		return nil, err
	}
	p.whole = c
	return c, nil
}

func (p *prover) byFrontier(ctx context.Context, work int) error {
	c, err := p.wholeCircuit(ctx)
	if c == nil {
		return err
	}
	costs := make([]uint32, len(c.ids))
	for v := 1; v < len(c.ids); v++ {
		costs[v] = uint32(p.sp.weight(c.ids[v]))
	}
	_, _, upper := p.record.read()
	given := p.given
	values, cost, err := p.minimiser.Least(ctx, p.sp.forFrontier(c), costs, uint32(upper-given), mostWork(work, p.half))
	if err == nil && values != nil {
		err = p.offer(func(l sat.Lit) bool { return values[l.Var()] })
	}
	if err != nil && !errors.Is(err, errSettled) {
		return err
	}
	return errors.Join(err, p.record.note(nil, given+int(cost)))
}

func (p *prover) bySolver(ctx context.Context, work int) error {
	const statesPerConflict, mostPairs, bytesPerPair = 1000, 1 << 21, 150
	c, err := p.wholeCircuit(ctx)
	if c == nil {
		return err
	}
	best, _, upper := p.record.read()
	given, pairs, room := p.given, c.vars()*upper, p.half.After(p.sp.circuitBytes(p.sp.size))
	if pairs > mostPairs || !room.Fits(float64(pairs)*bytesPerPair+p.sp.solverBytes(p.sp.size)) {
		return nil
	}
	if p.solver == nil {
		if err := p.sp.adopt(ctx, best); err != nil {
			return err
		}
		p.solver = sat.New(p.table, 0)
		p.sp.load(p.solver, c, room)
		p.solver.Progress = &p.Status.Conflicts
		var cells []sat.Lit
		for v := 1; v < len(c.ids); v++ {
			for range p.sp.weight(c.ids[v]) {
				cells = append(cells, sat.Var(v))
			}
		}
		p.atLeast = p.solver.AddTotalizer(cells, upper-given)
	}
	for stop := p.solver.Conflicts + int64(work/statesPerConflict); p.sp != nil; {
		if _, _, upper = p.record.read(); upper == given {
			return p.record.note(nil, upper)
		}
		// The best ancestor may have cells that this space does not, and so more than it can count.
		if upper-given <= len(p.atLeast) {
			p.solver.AddClause(p.atLeast[upper-given-1].Not())
		}
		switch p.solver.Solve(ctx, stop-p.solver.Conflicts) {
		case sat.Undecided:
			return nil
		case sat.Unsatisfiable:
			return p.record.note(nil, upper)
		}
		if err := p.offer(p.solver.Value); err != nil {
			return err
		}
	}
	return nil
}

// offer takes a solution of the whole circuit that beats the best ancestor. If it is no ancestor itself, the space is dropped for a wider one.
func (p *prover) offer(value func(sat.Lit) bool) error {
	sp := p.sp
	for i := range sp.layer(0) {
		if sp.cell[i]&given == 0 {
			sp.cell[i] = sp.cell[i]&^alive | pinned
		}
	}
	sp.guess(p.whole, value)
	ancestor := p.framed(sp.ancestor())
	if p.Solves(ancestor) {
		return p.record.note(ancestor, 0)
	}
	if p.sp, p.rings = nil, p.rings+1; p.rings > p.Margin+p.Back {
		return errSettled // what is left to find lies beyond the margin
	}
	return nil
}
