package cli

import (
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
	"github.com/vida-life/vida/render"
)

func (a *app) eden() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eden [PATTERN]",
		Short: "Say whether a grid is a Garden of Eden",
		Long: `Say whether a grid is a Garden of Eden: Created if no earlier state gives it, else Evolved.

Every cell outside the grid is unconstrained, and so is each "?" in it. The grid may be one
row a line, rows joined by commas, or a flat string of square length, with or without its
side or its area before or after it.`,
		Example: "  echo 010,101,010 | vida eden\n  vida eden --core --proof grid.drat grid.txt",
	}
	core := cmd.Flags().Bool("core", false,
		"after Created, print a minimal orphan, with ? for each cell that does not matter")
	var unmarked string
	addUnmarked(cmd, &unmarked)
	a.addPicture(cmd, "the parent beside its child, or else the orphan,")
	a.addProof(cmd)
	a.addRule(cmd)
	a.addInput(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)
	addTrait(cmd, givesVerdict)

	prepare := func(context.Context, []string) error {
		if !*core && (a.file != "" || a.to != "") {
			return errors.New("-o and --to are for the pattern that --core prints")
		}
		return nil
	}
	reading := life.ReadOptions{Square: true}
	solve := func(ctx context.Context, a *app, path string) error {
		target, err := a.read(ctx, path, reading)
		if err != nil {
			return err
		}
		return a.decideEden(ctx, target, parent.Unmarked(unmarked), *core)
	}
	return a.taskCommand(cmd, task{
		prepare:              prepare,
		solve:                solve,
		cases:                life.CaseOptions{ReadOptions: reading},
		isOneLine:            func() bool { return !*core },
		printsBesidePatterns: true,
	})
}

func (a *app) decideEden(ctx context.Context, target *life.Pattern, unmarked parent.Unmarked, printsCore bool) error {
	opts := a.searchOptions(parent.Options{World: life.Free, Unmarked: unmarked})
	opts.Core = printsCore || a.picture != ""
	opts.Any = true
	result, err := a.findProving(ctx, target, opts)
	if err != nil {
		return err
	}
	err = a.writePicture(func(w io.Writer, f render.Format, opts *render.Options) error {
		if result.Parent != nil {
			return render.WriteParent(ctx, w, result.Parent, target, f, opts)
		}
		return render.WriteOrphan(ctx, w, target, result.Core, f, opts)
	})
	if err != nil {
		return err
	}
	verdict := answer.NewVerdict(result)
	switch {
	case result.Verdict == parent.Found:
		return a.answer("Evolved", verdict)
	case !printsCore:
		return a.answer("Created", verdict)
	}
	verdict.CoreCells = specifiedCells(result.Core).String()
	if err := a.answer("Created", verdict); err != nil {
		return err
	}
	return a.writePattern(ctx, result.Core)
}

// specifiedCells returns how many cells of a pattern's frame are not "?".
func specifiedCells(p *life.Pattern) *big.Int {
	return new(big.Int).Sub(area(p.Frame()), p.Unknowns().Population())
}
