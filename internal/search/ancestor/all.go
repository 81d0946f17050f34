package ancestor

import (
	"context"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
)

// All calls yield with each ancestor once, until it returns false. The verdict is that of Find.
// On the plane, those within a narrower margin come first.
func All(ctx context.Context, task search.Task, yield func(*grid.Grid) bool) (search.Verdict, error) {
	st := task.Problem
	result, err := Find(ctx, task)
	if result.Verdict != search.Found {
		return result.Verdict, err
	}
	first := draft.Confine(st, st.MarginOf(result.Ancestor))
	for b := first; ; b.Rings++ {
		d, err := draft.New(ctx, st, b, task.Room)
		if err != nil {
			return search.Unknown, err
		}
		if err := d.Adopt(ctx, result.Ancestor); err != nil {
			return search.Unknown, err
		}
		if more, err := list(ctx, task, d, b != first, yield); !more || b == draft.Widest(st) {
			return search.Found, err
		}
	}
}

// list yields the ancestors in a draft: if outermost, only those that reach its last ring.
//
// It walks the tree of the ancestor's cells, with the path as assumptions. Each solution gives a path to a leaf, and
// the search backs up to the last cell whose other state is untried. It adds no blocking clauses, so memory does not
// grow with the number listed.
func list(
	ctx context.Context, task search.Task, d *draft.Draft, outermost bool, yield func(*grid.Grid) bool,
) (more bool, err error) {
	seats, err := search.Seat(1, d.SolverBytes(d.Size), task.Room.After(d.Bytes()))
	if err != nil {
		return false, err
	}
	c, err := d.Entire(ctx)
	if err != nil {
		return false, err
	}
	solver := sat.New(task.Table, 0)
	d.Load(solver, c, seats.Room)
	solver.Progress = &task.Status.Conflicts
	cells, lastRing := ancestorLiterals(d, c)
	if outermost {
		solver.AddClause(lastRing...)
	}

	var at path
	for {
		switch solver.Solve(ctx, sat.Forever, at.literals...) {
		case sat.Undecided:
			return false, ctx.Err()
		case sat.Satisfiable:
			d.Guess(c, solver.Value)
			if !yield(draft.Framed(task.Problem, d.Ancestor())) {
				return false, nil
			}
			for _, cell := range cells[len(at.literals):] {
				at.extend(cell.Is(solver.Value(cell)))
			}
		}
		if !at.backtrack() {
			return true, nil
		}
	}
}

// ancestorLiterals returns the variables of a circuit's layer 0, and those of them in the border's last ring.
func ancestorLiterals(d *draft.Draft, c *draft.Circuit) (cells, lastRing []sat.Lit) {
	inner := rect.Grow(d.Problem.Frame(), d.Border.Rings-1)
	for v := 1; v <= c.Vars(); v++ {
		layer, position := d.Split(int(c.IDs[v]))
		if layer > 0 {
			continue
		}
		cells = append(cells, sat.Var(v))
		if !d.Point(position).In(inner) {
			lastRing = append(lastRing, sat.Var(v))
		}
	}
	return cells, lastRing
}

// A path leads down from the root of the tree of cells.
type path struct {
	literals []sat.Lit
	flipped  []bool // by literal: whether its opposite has been tried
}

func (p *path) extend(l sat.Lit) {
	p.literals = append(p.literals, l)
	p.flipped = append(p.flipped, false)
}

// backtrack turns into the deepest branch that is untried. It returns false if there is none.
func (p *path) backtrack() bool {
	last := len(p.literals) - 1
	for last >= 0 && p.flipped[last] {
		last--
	}
	if last < 0 {
		return false
	}
	p.literals = append(p.literals[:last], p.literals[last].Not())
	p.flipped = append(p.flipped[:last], true)
	return true
}
