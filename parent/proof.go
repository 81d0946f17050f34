package parent

import (
	"context"
	"io"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// ErrRejected is wrapped by the error of Check for a proof that does not show what it should.
var ErrRejected = proof.ErrRejected

// WriteCNF writes the problem in DIMACS form, for any SAT solver. The CNF has a
// solution just if there is a parent: on the plane, one within the margin. Opts may be nil.
func WriteCNF(ctx context.Context, w io.Writer, target *life.Pattern, opts *Options) error {
	j, err := newPlainJob(target, opts, "writing a CNF")
	if err != nil {
		return err
	}
	return proof.WriteCNF(ctx, w, j.problem)
}

// Check returns nil if a DRAT proof, text or binary, shows that target has no
// parent: on the plane, none at any margin. Opts, which may be nil, must state
// the problem that the proof is about.
//
// The checker has its own clauses and its own unit propagation, and uses nothing of the solver or the search.
// It shares with them the reading of the problem, the rule's table, and the geometry of edges and symmetries.
//
// The proof may be gzipped, and a text proof may be in UTF-16.
func Check(ctx context.Context, target *life.Pattern, drat io.Reader, opts *Options) error {
	j, err := newPlainJob(target, opts, "checking a proof")
	if err != nil {
		return err
	}
	return j.run(ctx, func(ctx context.Context, means search.Options) error {
		steps := format.Decode(budget.Interruptible(ctx, drat)) // one step, such as a comment, may be endless
		return proof.Check(ctx, j.problem, steps, means.Memory, func() { means.Status.Conflicts.Add(1) })
	})
}
