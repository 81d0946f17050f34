package find

import (
	"context"
	"fmt"
	"io"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search/periodic"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// Branches is some of the search of [Any], for one machine of many. Each branch has the first rows or cells of a
// pattern fixed. The zero value is the whole search.
type Branches struct {
	// Text says which branches they are. It may be stored, as a checkpoint may.
	Text string
	// Share is an estimate of their part of the whole search, from 0 to 1.
	Share float64
}

// Explore is [Any] for some branches. The verdict None is about those alone. Opts may be nil, and its Save and Resume
// are not used.
//
// Cut is called about ten times a second. Once it returns a number from 1 up, the search stops with the verdict
// Unknown, and returns all that it has not tried, in about that many pieces. There is no pattern if each piece, and
// each that comes of one, ends in None.
func Explore(ctx context.Context, p Problem, b Branches, cut func() int, opts *Options) (Result, []Branches, error) {
	j, err := newJob(p, opts, periodic.Any)
	if err != nil {
		return Result{}, nil, err
	}
	j.task.Save = nil
	outcome, pieces, err := periodic.Explore(ctx, j.task, periodic.Piece(b), cut)
	var rest []Branches
	for _, piece := range pieces {
		rest = append(rest, Branches(piece))
	}
	return j.results(outcome)[0], rest, err
}

// Cut is [parent.Cut] for the proof of a problem in a box. Its parts are literals of the CNF of [WriteCNF].
func Cut(ctx context.Context, p Problem, part parent.Part, n int, opts *Options) (parts []parent.Part, err error) {
	j, cube, err := newPartJob(p, part, opts)
	if err != nil {
		return nil, err
	}
	variables, err := periodic.CellsToFix(ctx, j.task, cube, proof.CellsFor(n))
	if err != nil || len(variables) == 0 {
		return nil, err
	}
	for _, smaller := range cube.Cut(variables) {
		parts = append(parts, parent.Part(smaller.String()))
	}
	return parts, nil
}

// Refute writes the piece of a proof that is about one part. [parent.Join] ends the proof. Opts may be nil.
//
// It is for a problem whose search has ended in None, and fails if it meets a pattern.
func Refute(ctx context.Context, drat io.Writer, p Problem, part parent.Part, opts *Options) error {
	j, cube, err := newPartJob(p, part, opts)
	if err != nil {
		return err
	}
	return periodic.Prove(ctx, j.task, cube, drat)
}

func newPartJob(p Problem, part parent.Part, opts *Options) (*job, proof.Cube, error) {
	j, err := newBoxJob(p, opts, periodic.Any, stripHasNoCNF)
	if err != nil {
		return nil, nil, err
	}
	cube, err := proof.ParseCube(string(part))
	if err != nil {
		return nil, nil, err
	}
	return j, cube, cube.Within(proof.NewPeriodic(&j.Periodic).CellVars())
}

// Verify runs a pattern forward, and returns the result that [Any] would give for it. Its frame must be as there.
// If it does not answer the problem, the error wraps [parent.ErrWrong]. Opts may be nil.
func Verify(p Problem, found *life.Pattern, opts *Options) (Result, error) {
	j, err := newJob(p, opts, periodic.Any)
	if err != nil {
		return Result{}, err
	}
	d, err := pattern.Open((*pattern.Opaque)(found)).Dense(budget.Memory(j.MaxMemory))
	if err != nil {
		return Result{}, err
	}
	history, isAnswer := j.Run(d.Cells)
	if !isAnswer {
		return Result{}, fmt.Errorf("%w: it does not recur as it should", parent.ErrWrong)
	}
	return j.result(periodic.Object{First: d.Cells, Identity: j.identify(history)}), nil
}
