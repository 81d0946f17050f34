package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func (a *app) addProof(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.proof, "proof", "", "if there is no parent, write a DRAT proof of that to this `file`")
}

// find is parent.Find. It keeps a proof file only if the verdict is that there is no parent.
func (a *app) find(ctx context.Context, target *life.Pattern, opts *parent.Options) (result parent.Result, err error) {
	if a.proof == "" {
		return parent.Find(ctx, target, opts)
	}
	err = a.writeFile(a.proof, func(w io.Writer) error {
		opts.Proof = w
		result, err = parent.Find(ctx, target, opts)
		if err == nil && result.Verdict != parent.None {
			return errNothingToKeep
		}
		return err
	})
	if errors.Is(err, errNothingToKeep) {
		return result, nil
	}
	return result, err
}

// conclude prints the JSON object, and turns a verdict other than Found into its exit code.
func (a *app) conclude(r parent.Result, object answer.Verdict, back int) error {
	if err := a.answer("", object); err != nil {
		return err
	}
	sought := "parent"
	if back > 1 {
		sought = fmt.Sprintf("ancestor %d generations back", back)
	}
	switch r.Verdict {
	case parent.None:
		return outcome{exitNo, "there is no " + sought}
	case parent.NoneWithinMargin:
		return outcome{exitUndecided, fmt.Sprintf("undecided: there is no %s within a margin of %d, and a wider --margin may hold one", sought, r.Margin)}
	}
	return nil
}
