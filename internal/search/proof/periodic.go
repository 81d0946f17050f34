package proof

import (
	"context"
	"fmt"
	"image"
	"io"
	"iter"

	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// PeriodicVersion is that of the CNF for a pattern that recurs. Proofs that users keep rely on the numbering, and on
// every clause staying.
const PeriodicVersion = 1

// A Periodic is the CNF for a pattern that recurs in a box. Its variables are, in this order:
//
//   - the cells of each generation before the period, in reading order;
//   - for each barred recurrence, one for each cell, which is true only if that cell does not recur so;
//   - with a glide, one for each way to glide, which is true only if the pattern does.
type Periodic struct {
	problem        *problem.Periodic
	barred, glides []problem.Recurrence
}

// NewPeriodic returns the CNF of a problem that has a box.
func NewPeriodic(p *problem.Periodic) *Periodic {
	f := &Periodic{problem: p, barred: p.Barred()}
	if p.Glide {
		f.glides = p.Glides()
	}
	return f
}

// CellVars returns the number of variables that are cells.
func (f *Periodic) CellVars() int { return f.problem.Period * f.area() }

// Vars returns the number of variables.
func (f *Periodic) Vars() int { return f.CellVars() + len(f.barred)*f.area() + len(f.glides) }

func (f *Periodic) area() int { return f.problem.Size.X * f.problem.Size.Y }

// Var returns the variable of a cell in a generation up to the period, or 0 if it is dead for lying outside the box.
func (f *Periodic) Var(cell image.Point, t int) int32 {
	p := f.problem
	if t == p.Period {
		cell, t = cell.Sub(p.Move), 0
	}
	if !cell.In(p.Box()) {
		return 0
	}
	return int32(t*f.area() + cell.Y*p.Size.X + cell.X + 1)
}

// Cell is the inverse of Var.
func (f *Periodic) Cell(variable int32) (cell image.Point, t int) {
	i, width := int(variable-1), f.problem.Size.X
	return image.Pt(i%width, i%f.area()/width), i / f.area()
}

// cells yields the cells of the box and of some rings around it, in reading order.
func (f *Periodic) cells(rings int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := -rings; y < f.problem.Size.Y+rings; y++ {
			for x := -rings; x < f.problem.Size.X+rings; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// clauses emits all clauses, until ctx ends.
func (f *Periodic) clauses(ctx context.Context, emit func([]int32)) error {
	p := f.problem
	cubes := [2][]cube{forbidden(p.Rule, false), forbidden(p.Rule, true)}
	for t := range p.Period {
		for cell := range f.cells(1) {
			if err := ctx.Err(); err != nil {
				return err
			}
			f.ruleClauses(cell, t, &cubes, emit)
			if cell.In(p.Box()) {
				f.cellClauses(cell, t, emit)
			}
		}
	}
	return f.Demands(ctx, emit)
}

// ruleClauses emits the clauses that make a cell of generation t+1 follow from generation t.
func (f *Periodic) ruleClauses(cell image.Point, t int, cubes *[2][]cube, emit func([]int32)) {
	var inputs [9]int32
	for i := range inputs {
		inputs[i] = f.Var(cell.Add(image.Pt(i%3-1, i/3-1)), t)
	}
	next := f.Var(cell, t+1)
	for state, forbids := range cubes {
		isAlive := state == 1
		clause := make([]int32, 0, len(inputs)+1)
		if next != 0 {
			clause = append(clause, notInState(next, isAlive))
		} else if isAlive {
			continue
		}
		for _, c := range forbids {
			if lits, ok := negate(clause, c, &inputs); ok {
				emit(lits)
			}
		}
	}
}

// cellClauses emits the clauses of the symmetry, and those that fix a cell of generation 0.
func (f *Periodic) cellClauses(cell image.Point, t int, emit func([]int32)) {
	p, variable := f.problem, f.Var(cell, t)
	for _, other := range p.Symmetry.Images(nil, cell, p.Size) {
		if other != cell {
			emit([]int32{-variable, f.Var(other, t)})
		}
	}
	if t > 0 {
		return
	}
	if alive, given := p.GivenAt(cell); given {
		emit([]int32{notInState(variable, !alive)})
	}
	if !cell.Add(p.Move).In(p.Box().Inset(-1)) { // it would recur where nothing can be born
		emit([]int32{-variable})
	}
}

// Demands emits the clauses that say that the pattern is not empty, has no shorter period, and glides if it is to.
func (f *Periodic) Demands(ctx context.Context, emit func([]int32)) error {
	var someAlive []int32
	for cell := range f.cells(0) {
		someAlive = append(someAlive, f.Var(cell, 0))
	}
	emit(someAlive)

	last := int32(f.CellVars())
	for _, barred := range f.barred {
		someDiffers := f.newcomers(barred)
		for cell := range f.cells(0) {
			last++
			someDiffers = append(someDiffers, last)
			before, after := f.Var(cell, 0), f.Var(barred.To(cell), barred.After)
			if after == 0 {
				emit([]int32{-last, before})
				continue
			}
			emit([]int32{-last, before, after})
			emit([]int32{-last, -before, -after})
		}
		emit(someDiffers)
	}

	var someGlide []int32
	for _, glide := range f.glides {
		if err := ctx.Err(); err != nil {
			return err
		}
		last++
		someGlide = append(someGlide, last)
		f.glideClauses(glide, last, emit)
	}
	if f.problem.Glide {
		emit(someGlide)
	}
	return nil
}

// glideClauses emits the clauses that make the pattern glide in one way, if a variable is true.
func (f *Periodic) glideClauses(glide problem.Recurrence, variable int32, emit func([]int32)) {
	for cell := range f.cells(0) {
		before, after := f.Var(cell, 0), f.Var(glide.To(cell), glide.After)
		if after == 0 {
			emit([]int32{-variable, -before})
			continue
		}
		emit([]int32{-variable, -before, after})
		emit([]int32{-variable, before, -after})
	}
	for _, newcomer := range f.newcomers(glide) {
		emit([]int32{-variable, -newcomer})
	}
}

// newcomers returns the cells of a recurrence's later generation that come from no cell of the box.
func (f *Periodic) newcomers(r problem.Recurrence) (variables []int32) {
	for cell := range f.cells(0) {
		if !r.From(cell).In(f.problem.Box()) {
			variables = append(variables, f.Var(cell, r.After))
		}
	}
	return variables
}

// Write writes the CNF in DIMACS form.
func (f *Periodic) Write(ctx context.Context, w io.Writer) error {
	comments := fmt.Sprintf("c vida find numbering %d\n"+
		"c variables 1 to %d are %d x %d cells of generation 0 in reading order, true for alive\n",
		PeriodicVersion, f.area(), f.problem.Size.X, f.problem.Size.Y)
	return writeDIMACS(ctx, w, comments, f.Vars(), f.clauses)
}

// Check is the function Check for this CNF, all of whose clauses it makes at the start.
func (f *Periodic) Check(ctx context.Context, proof io.Reader, memory budget.Memory, progress func()) error {
	c := newChecker(ctx, f.Vars(), memory.Room())
	defer c.free()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	err := f.clauses(ctx, func(clause []int32) {
		if lits := c.encode(clause); c.err != nil {
			stop(c.err)
		} else if !c.refuted {
			c.add(lits)
		}
	})
	if err != nil {
		return context.Cause(ctx)
	}
	return c.check(proof, progress)
}
