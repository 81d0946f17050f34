package distinct

// To shrink an ancestor is to solve the same problem with all of its dead cells known. That leaves few variables, and
// the rule decides most of them at once. Each live cell in turn is assumed dead: a solution is a smaller ancestor, and
// the lack of one shows that the cell is needed, also in every smaller one.

import (
	"context"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/sat"
)

// Shrinking gets shrinkEffort conflicts, and shrinkEffortPerCell for each live cell. Many generations back, it can be
// too hard to show that no set of cells is spare, and then single cells are tried. With less effort that happens at
// small depths too. With more, a deep ancestor takes longer to shrink than to find.
const (
	shrinkEffort        = 3000
	shrinkEffortPerCell = 20
)

// shrink returns an ancestor that the given one contains. It is irredundant, or at least has no single cell to spare.
func (l *lister) shrink(ctx context.Context, found *grid.Grid) (*grid.Grid, error) {
	st := subsetsOf(l.Problem, draft.Framed(l.Problem, found))
	room := l.Room.After(st.Known.Alive.Bytes() + st.Known.Open.Bytes())
	d, err := draft.New(ctx, st, draft.Confine(st, st.KnownMargin()), room)
	if err != nil {
		return nil, err
	}
	// In layer 0, only the cells beside a live one are in a constraint.
	const neighbourhood = 9
	positions := d.Size
	if st.Back == 1 && !st.Rule.HasB0() {
		positions = min(d.Size, d.Size/builderShare+neighbourhood*found.Population())
	}
	room = room.After(d.Bytes())
	if err := room.Claim(d.SolverBytes(positions), "the solver"); err != nil {
		return nil, err
	}
	c, err := d.Entire(ctx)
	if err != nil {
		return nil, err
	}
	if err := d.Adopt(ctx, found); err != nil {
		return nil, err
	}
	d.Load(l.shrinker, c, room)
	l.shrinker.Progress = &l.Status.Conflicts

	s := shrinking{solver: l.shrinker}
	for v := 1; v <= c.Vars(); v++ {
		if d.Weight(c.IDs[v]) > 0 {
			s.doubtful = append(s.doubtful, sat.Var(v))
		}
	}
	s.dropSets(ctx)
	s.dropSingles(ctx)
	if l.shrinker.Solve(ctx, sat.Forever, s.doubtful...) != sat.Satisfiable {
		return nil, ctx.Err() // nothing else can stop it, since the cells that are left are an ancestor
	}
	d.Accept(c, l.shrinker.Value)
	return d.Ancestor(), nil
}

// builderShare is how many positions without a constraint take the memory of one with: a circuit sets storage aside for
// all of them, but the solver does not.
const builderShare = 8

// subsetsOf returns the problem whose ancestors are those that lie within one ancestor of st.
func subsetsOf(st *problem.Statement, ancestor *grid.Grid) *problem.Statement {
	known := problem.Cells{Alive: grid.New(ancestor.W, ancestor.H), Open: ancestor.Clone()}
	if st.Known.Alive != nil {
		known.Alive = st.Known.Alive.Crop(st.Known.Alive.Rect().Inset(st.KnownMargin() - st.MarginOf(ancestor)))
		known.Open.Remove(known.Alive)
	}
	within := *st
	within.Known = known
	return &within
}

// A shrinking is an ancestor that is being shrunk. The solver has a unit clause for each cell that has been dropped or
// is shown to be needed. With the doubtful cells alive, those make an ancestor.
type shrinking struct {
	solver   *sat.Solver
	doubtful []sat.Lit
}

// dropSets settles the doubtful cells, as far as the effort goes.
func (s *shrinking) dropSets(ctx context.Context) {
	lastConflict := int64(shrinkEffort + shrinkEffortPerCell*len(s.doubtful))
	for len(s.doubtful) > 0 {
		cell := s.doubtful[0]
		switch s.solver.Solve(ctx, lastConflict-s.solver.Conflicts, cell.Not()) {
		case sat.Undecided:
			return
		case sat.Unsatisfiable:
			s.solver.AddClause(cell)
			s.doubtful = s.doubtful[1:]
		case sat.Satisfiable:
			s.dropDead()
		}
	}
}

// dropSingles drops cells one at a time, until none can go. Each try states every cell, so it takes no search.
func (s *shrinking) dropSingles(ctx context.Context) {
	for i := 0; i < len(s.doubtful) && ctx.Err() == nil; i++ {
		without := slices.Clone(s.doubtful)
		without[i] = without[i].Not()
		if s.solver.Solve(ctx, sat.Forever, without...) == sat.Satisfiable {
			s.dropDead()
			i = -1 // an earlier cell may be spare now
		}
	}
}

// dropDead drops the cells that are dead in the last solution.
func (s *shrinking) dropDead() {
	alive := s.doubtful[:0]
	for _, cell := range s.doubtful {
		if s.solver.Value(cell) {
			alive = append(alive, cell)
		} else {
			s.solver.AddClause(cell.Not())
		}
	}
	s.doubtful = alive
}
