// Package parent runs Life backward: it finds a pattern that evolves into a given one, or shows that none does.
package parent

import (
	"context"
	"errors"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/dense"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/problem"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/life"
)

// Options states the problem and its budgets. The zero value is the default.
type Options struct {
	World     life.World
	Threads   int
	MaxMemory int64
}

// A Verdict says whether there is a parent.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota
	Found
	None
)

// String returns the verdict in words.
func (v Verdict) String() string { return [...]string{"unknown", "found", "none"}[v] }

// A Result is what Find found.
type Result struct {
	Verdict Verdict
	Parent  *life.Pattern
}

// Find looks for a parent of target.
func Find(ctx context.Context, target *life.Pattern, opts *Options) (Result, error) {
	if opts == nil {
		opts = &Options{}
	}
	d, world, err := pattern.Open((*pattern.Opaque)(target)).In(pattern.World(opts.World), budget.Memory(opts.MaxMemory))
	if err != nil {
		return Result{}, err
	}
	if world == pattern.Plane {
		return Result{}, errors.New("choose the free, box or torus world")
	}
	st := &problem.Statement{Target: problem.Cells{Alive: d.Cells, Open: d.Unknown}, Rule: d.Rule, World: world, Back: 1}
	cells, err := search.Find(ctx, st, search.Options{Threads: opts.Threads, Memory: budget.Memory(opts.MaxMemory)})
	if err != nil {
		return Result{}, err
	}
	if cells == nil {
		return Result{Verdict: None}, nil
	}
	margin := (cells.W - d.Cells.W) / 2
	child, err := dense.Advance(ctx, cells, big.NewInt(1), dense.Options{Rule: d.Rule, Torus: world == pattern.Torus})
	if err != nil {
		return Result{}, err
	}
	child = child.Crop(d.Cells.Rect().Add(image.Pt(margin, margin)))
	if d.Unknown != nil {
		child.Remove(d.Unknown)
	}
	if !child.Equal(d.Cells) {
		return Result{}, errors.New("internal error: the parent does not evolve into the target")
	}
	return Result{Found, place(d, cells, margin)}, nil
}

func place(target pattern.Data, cells *grid.Grid, margin int) *life.Pattern {
	d := pattern.New(cells)
	d.X, d.Y, d.Placed = pattern.Plus(target.X, -margin), pattern.Plus(target.Y, -margin), true
	d.Generation, d.Rule, d.Bounds, d.Format = pattern.Plus(target.Generation, -1), target.Rule, target.Bounds, target.Format
	return (*life.Pattern)(pattern.Hide(d))
}
