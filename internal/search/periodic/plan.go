package periodic

import (
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/periodic/backtrack"
	"github.com/vida-life/vida/internal/search/periodic/model"
	"github.com/vida-life/vida/internal/search/periodic/rows"
	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
)

// A method is a way to search. Checkpoints hold these words.
type method string

const (
	byRows         method = "rows"
	byBacktracking method = "cells"
	byCDCL         method = "cdcl"
)

// A plan is a complete method, and the transform after which it searches a problem from the top down.
type plan struct {
	method method
	turn   geom.Transform
}

// rowsAdvantage is how many more cells a row may have than the box has rows, for a ship to be searched by rows. A wider
// box is searched from its side, by backtracking, which takes about as long with that many cells fewer across.
const rowsAdvantage = 3

// choosePlan returns the plan that is likely to be the quickest.
func choosePlan(p *problem.Periodic, goal Goal, only method) plan {
	if only != byBacktracking && suitsRows(p, goal) {
		turned := p.Turned(rows.Turn(p))
		isNarrow := rows.Width(turned) <= turned.Size.Y+rowsAdvantage && turned.Move.Y < 0
		if p.IsStrip() || isNarrow || only == byRows {
			return plan{byRows, rows.Turn(p)}
		}
	}
	turn := geom.Identity
	if rowCells(p) > rowCells(p.Turned(geom.FlipDiagonal)) {
		turn = geom.FlipDiagonal
	}
	// A ship's front allows fewer choices than its back.
	move := turn.Apply(p.Move)
	if move.X > 0 {
		turn = turn.Then(geom.FlipX)
	}
	if move.Y > 0 {
		turn = turn.Then(geom.FlipY)
	}
	return plan{byBacktracking, turn}
}

// suitsRows reports whether a problem can be searched row by row.
func suitsRows(p *problem.Periodic, goal Goal) bool {
	isOrthogonal := (p.Move.X == 0) != (p.Move.Y == 0)
	if !isOrthogonal || p.HasGiven() || goal == tree.Count || goal == tree.Each {
		return false
	}
	return rows.Width(p.Turned(rows.Turn(p))) <= rows.MostWidth
}

// rowCells returns twice the cells that are free in a row of a box, and one more if the ship moves along the row.
func rowCells(p *problem.Periodic) int {
	cells := p.Size.X
	if p.Symmetry.Has(geom.FlipX) {
		cells = (cells + 1) / 2
	}
	if max(p.Move.X, -p.Move.X) > max(p.Move.Y, -p.Move.Y) {
		return 2*cells + 1
	}
	return 2 * cells
}

// A part is one of the spaces that together hold the answers to a problem.
type part struct {
	plan
	turned *problem.Periodic
	// width is for the method of rows, and recurrence for backtracking.
	width      int
	recurrence problem.Recurrence
	// origin is where the part's box lies in the task's, if it is a scout's.
	origin image.Point
}

// parts returns the parts of a problem. Checkpoints hold their numbers.
func (pl plan) parts(p *problem.Periodic) (parts []part) {
	whole := part{plan: pl, turned: p.Turned(pl.turn)}
	whole.width = whole.turned.Size.X
	whole.recurrence = whole.turned.Whole()
	switch {
	case pl.method == byRows && rows.OutrunsTheRule(whole.turned):
		return nil
	case !p.Glide:
		return []part{whole}
	case pl.method == byRows:
		// The axis runs through cells or between them. A narrower ship can be moved to it.
		for width := max(1, whole.width-1); width <= whole.turned.Size.X; width++ {
			whole.width = width
			parts = append(parts, whole)
		}
		return parts
	}
	for _, whole.recurrence = range whole.turned.Glides() {
		parts = append(parts, whole)
	}
	return parts
}

// bytes returns the most memory that a part's space takes.
func (pt part) bytes() float64 {
	if pt.method == byRows {
		return rows.Bytes(pt.turned)
	}
	return backtrack.TableBytes + cellsOf(pt.turned)*(model.BytesPerCell+backtrack.BytesPerCell)
}

// cellsOf returns the cells in a box and the ring around it, in all generations together.
func cellsOf(p *problem.Periodic) float64 {
	return float64(rect.Area(rect.Grow(p.Box(), 1)) * p.Period)
}

// A tableCache keeps the table for backtracking under the last rule. Only a turn changes that.
type tableCache struct {
	rule  rule.Rule
	table *backtrack.Table
}

func (pt part) space(goal Goal, cache *tableCache) tree.Space {
	if pt.method == byRows {
		return rows.New(pt.turned, pt.width, goal)
	}
	if cache.table == nil || cache.rule != pt.turned.Rule {
		*cache = tableCache{pt.turned.Rule, backtrack.NewTable(pt.turned.Rule)}
	}
	return backtrack.New(model.New(pt.turned, pt.recurrence), cache.table, goal)
}

// restore returns a grid of the part as one of the task's problem.
func (pt part) restore(g *grid.Grid, p *problem.Periodic) *grid.Grid {
	if pt.turn != geom.Identity {
		g = g.Turned(pt.turn.Inverse())
	}
	frame := p.Box()
	if p.Size.X == 0 {
		frame.Max.X = g.W
	}
	if p.Size.Y == 0 {
		frame.Max.Y = g.H
	}
	if frame == g.Rect() {
		return g
	}
	return g.Crop(frame.Sub(pt.origin))
}
