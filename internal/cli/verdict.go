package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

type verdictJSON struct {
	Verdict    string `json:"verdict"`
	Population string `json:"population,omitempty"`
	Optimal    *bool  `json:"optimal,omitempty"`
	LowerBound string `json:"lower_bound,omitempty"`
	Distance   string `json:"distance,omitempty"`
	Margin     *int   `json:"margin,omitempty"`
	Count      string `json:"count,omitempty"`
	CoreCells  string `json:"core_cells,omitempty"`
}

func newVerdictJSON(r parent.Result) verdictJSON {
	v := verdictJSON{Verdict: r.Verdict.String(), Distance: decimal(r.Distance)}
	if r.Verdict == parent.NoneWithinMargin {
		v.Verdict, v.Margin = parent.Unknown.String(), &r.Margin
	}
	if r.Parent != nil {
		v.Population = r.Parent.Population().String()
	}
	if r.LowerBound != nil {
		v.Optimal, v.LowerBound = &r.Optimal, r.LowerBound.String()
	}
	return v
}

// deciding wraps work that ends in a verdict. If it runs out of time or memory, --json still gets its object.
func (a *app) deciding(work func(context.Context, []string) error) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		err := work(ctx, args)
		if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) || errors.Is(err, life.ErrMemory) {
			if err := a.answer("", newVerdictJSON(parent.Result{})); err != nil {
				return err
			}
		}
		return err
	}
}

func (a *app) addProof(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.proof, "proof", "", "if there is no parent, write a DRAT proof of that to this `file`")
}

// find is parent.Find. It keeps a proof file only if the verdict is that there is no parent.
func (a *app) find(ctx context.Context, target *life.Pattern, opts *parent.Options) (parent.Result, error) {
	switch {
	case a.proof == "":
		return parent.Find(ctx, target, opts)
	case a.proof == "-" || a.file != "" && filepath.Clean(a.proof) == filepath.Clean(a.file):
		return parent.Result{}, errors.New("--proof needs a file of its own")
	}
	f, err := create(a.proof)
	if err != nil {
		return parent.Result{}, err
	}
	defer f.discard()
	opts.Proof = f
	result, err := parent.Find(ctx, target, opts)
	if result.Verdict == parent.None {
		err = f.commit()
	}
	return result, err
}

// conclude prints the JSON object, and turns a verdict other than Found into its exit code.
func (a *app) conclude(r parent.Result, object verdictJSON, back int) error {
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
