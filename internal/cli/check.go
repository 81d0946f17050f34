package cli

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

type checkJSON struct {
	Verified bool `json:"verified"`
}

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATTERN PROOF",
		Short: "Say whether a proof shows that a pattern has no parent",
		Long: `Say whether a DRAT proof shows that a pattern has no parent: Verified, or Rejected with exit code 1.

Give the flags that stated the problem. The checker shares no code with the search, and
also takes another solver's proof of the CNF that "vida cnf" prints.`,
		Example: "  vida eden --proof grid.drat grid.txt && vida check grid.txt grid.drat",
		Args:    cobra.ExactArgs(2),
	}
	stated := a.addProblem(cmd, "free")
	a.addJSON(cmd)
	return a.command(cmd, func(ctx context.Context, args []string) error {
		opts, err := a.problem(ctx, stated, args...)
		if err != nil {
			return err
		}
		opts.World = cmp.Or(opts.World, life.Free)
		target, err := a.read(ctx, args, format.Options{Square: opts.World == life.Free})
		if err != nil {
			return err
		}
		_, err = open(ctx, a, args[1], func(proof io.Reader) (any, error) { return nil, parent.Check(ctx, target, proof, opts) })
		switch {
		case err == nil:
			return a.answer("Verified", checkJSON{true})
		case errors.Is(err, parent.ErrRejected):
			return cmp.Or(a.answer("Rejected", checkJSON{false}), error(outcome{exitNo, err.Error()}))
		}
		return err
	})
}
