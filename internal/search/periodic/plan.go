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

// A method is a way to search: by rows, by backtracking in one of two orders, or by the solver.
// Checkpoints hold these words.
type method string

const (
	byRows        method = "rows"
	byCells       method = "cells"
	byGenerations method = "generations"
	byCDCL        method = "cdcl"
)

// A plan is a complete method, and the transform after which it searches a problem from the top down.
type plan struct {
	method method
	turn   geom.Transform
}

// rowsAdvantage is how many more cells a row may have than the box has rows, for a ship to be searched by rows. A wider
// box is searched from its side, by backtracking, which takes about as long with that many cells fewer across.
const rowsAdvantage = 3

// rowVariableCost weighs the two orders of backtracking. The time by generations doubles with each free cell of
// generation 0. That by cells doubles rowVariableCost times with each cell of a row, in each generation.
const rowVariableCost = 0.65

// choosePlan returns the plan that is likely to be the quickest.
func choosePlan(p *problem.Periodic, goal Goal, only method) plan {
	if turned, turn := turnForRows(p); turned != nil && (only == "" || only == byRows) && rowsServe(goal) {
		isNarrow := rows.Width(turned) <= turned.Size.Y+rowsAdvantage
		hasLookahead := -turned.Move.Y < p.Period
		if p.IsStrip() || isNarrow && hasLookahead || only == byRows {
			return plan{byRows, turn}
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
	rowVariables := float64(rowCells(p.Turned(turn)) / 2 * p.Period)
	if only == byGenerations || only == "" && freeCells(p) <= rowVariableCost*rowVariables {
		return plan{byGenerations, turn}
	}
	return plan{byCells, turn}
}

// turnForRows returns the problem as it suits the search by rows, with the narrowest rows. It is nil if it never does.
func turnForRows(p *problem.Periodic) (best *problem.Periodic, turn geom.Transform) {
	for t := range geom.Transforms {
		if t.Apply(p.Move).Y == 0 {
			continue
		}
		if turned := p.Turned(t); rows.Suits(turned) && (best == nil || turned.Size.X < best.Size.X) {
			best, turn = turned, t
		}
	}
	return best, turn
}

func rowsServe(goal Goal) bool { return goal != Count && goal != tree.Each }

// suits reports whether a plan, which has been read from a file, can reach a goal.
func (pl plan) suits(p *problem.Periodic, goal Goal) bool {
	switch {
	case pl.turn < 0 || pl.turn >= geom.Transforms:
		return false
	case pl.method == byRows:
		return rowsServe(goal) && rows.Suits(p.Turned(pl.turn))
	}
	return (pl.method == byCells || pl.method == byGenerations) && !p.IsStrip()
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
	// ships is for the method of rows, and recurrence for backtracking.
	ships      rows.Case
	recurrence problem.Recurrence
	// origin is where the part's box lies in the task's, if it is a scout's.
	origin image.Point
}

// parts returns the parts of a problem. Checkpoints hold their numbers.
func (pl plan) parts(p *problem.Periodic) (parts []part) {
	pt := part{plan: pl, turned: p.Turned(pl.turn)}
	switch {
	case pl.method == byRows:
		for _, pt.ships = range rows.Cases(pt.turned) {
			parts = append(parts, pt)
		}
	case p.Glide:
		for _, pt.recurrence = range pt.turned.Glides() {
			parts = append(parts, pt)
		}
	default:
		pt.recurrence = pt.turned.Whole()
		parts = append(parts, pt)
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
		return rows.New(pt.turned, pt.ships, goal)
	}
	if cache.table == nil || cache.rule != pt.turned.Rule {
		*cache = tableCache{pt.turned.Rule, backtrack.NewTable(pt.turned.Rule)}
	}
	order := model.ByCell
	if pt.method == byGenerations {
		order = model.ByGeneration
	}
	return backtrack.New(model.New(pt.turned, pt.recurrence, order), cache.table, goal)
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
