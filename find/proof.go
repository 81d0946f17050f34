package find

import (
	"context"
	"io"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/search/periodic"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/sys/budget"
)

const stripHasNoCNF = "a ship of any length has no CNF and no proof; give a box"

// Prove is [Any] for a box, but if there is no pattern it also writes a text DRAT proof of that, against the CNF of
// [WriteCNF]. What it has written is a proof only with the verdict None and no error. Opts may be nil.
//
// The proof may take far longer than the search, above all for a ship. It is not saved in checkpoints.
// If it is cut short, the verdict None comes with the error.
func Prove(ctx context.Context, drat io.Writer, p Problem, opts *Options) (Result, error) {
	j, err := newBoxJob(p, opts, periodic.Any, stripHasNoCNF)
	if err != nil {
		return Result{}, err
	}
	outcome, err := j.run(ctx)
	result := j.results(outcome)[0]
	if err != nil || result.Verdict != None {
		return result, err
	}
	return result, periodic.Prove(ctx, j.task, nil, drat)
}

// WriteCNF writes a problem in a box in DIMACS form, for any SAT solver.
// The CNF has a solution just if there is a pattern.
func WriteCNF(ctx context.Context, w io.Writer, p Problem, opts *Options) error {
	j, err := newBoxJob(p, opts, periodic.Any, stripHasNoCNF)
	if err != nil {
		return err
	}
	return proof.NewPeriodic(&j.Periodic).Write(ctx, w)
}

// Check returns nil if a DRAT proof, text or binary, shows that a problem in a box has no answer. If it does not, the
// error wraps [parent.ErrRejected]. The proof may be gzipped, and may be that of another solver. Opts may be nil.
func Check(ctx context.Context, drat io.Reader, p Problem, opts *Options) error {
	j, err := newBoxJob(p, opts, periodic.Any, stripHasNoCNF)
	if err != nil {
		return err
	}
	var lemmas int64
	steps := format.Decode(budget.Interruptible(ctx, drat))
	return proof.NewPeriodic(&j.Periodic).Check(ctx, steps, budget.Memory(j.MaxMemory), func() {
		lemmas++
		j.report(periodic.Status{Steps: lemmas})
	})
}
