package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// problemFlags holds the flags that state a parent problem.
type problemFlags struct {
	cmd          *cobra.Command
	back, margin int
	symmetry     string
}

func (a *app) addProblem(cmd *cobra.Command, defaultWorld string) *problemFlags {
	p, flags := &problemFlags{cmd: cmd}, cmd.Flags()
	a.addWorld(cmd, "what lies beyond the frame (default: "+defaultWorld+")", "plane", "box", "torus", "free")
	flags.IntVar(&p.back, "back", 1, "go back `K` generations")
	flags.IntVar(&p.margin, "margin", 0, "on the plane, reach at most `M` cells beyond the frame (default: as needed, up to 8 + 4K)")
	flags.StringVar(&a.known, "known", "", "a `file` over the parent's frame that fixes its cells, with ? for each one left open")
	flags.StringVar(&p.symmetry, "symmetry", "", "the parent's symmetry `class`: C1, C2, C4, D2-, D2|, D2\\, D2/, D4+, D4x or D8")
	complete(cmd, "symmetry", "C1", "C2", "C4", "D2-", "D2|", "D2\\", "D2/", "D4+", "D4x", "D8")
	a.addUnmarked(cmd)
	a.addRule(cmd)
	a.addInput(cmd)
	return p
}

func (a *app) addUnmarked(cmd *cobra.Command) {
	usage := "what the unmarked cells of a LifeHistory file are (default: open in the free world, else dead)"
	addChoice(cmd, &a.unmarked, "unmarked", usage, string(parent.UnmarkedDead), string(parent.UnmarkedOpen))
}

// problem returns the options that the flags state. Others lists the command's other inputs.
func (a *app) problem(ctx context.Context, p *problemFlags, others ...string) (*parent.Options, error) {
	opts := a.withBudgets(parent.Options{})
	opts.World, opts.Back, opts.Symmetry = a.world.get(), p.back, parent.Symmetry(p.symmetry)
	if p.back < 1 {
		return nil, errors.New("--back takes a number from 1 up")
	}
	if p.cmd.Flags().Changed("margin") {
		opts.Margin = &p.margin
	}
	piped := 0
	for _, path := range append(others, a.known) {
		if path == "-" {
			piped++
		}
	}
	if piped > 1 {
		return nil, errors.New("only one file can come from standard input")
	}
	if a.known == "" {
		return opts, nil
	}
	var err error
	opts.Known, err = a.readFile(ctx, a.known, life.ReadOptions{AnyRule: true})
	return opts, err
}

// withBudgets returns a problem with the options that every backward command has.
func (a *app) withBudgets(problem parent.Options) *parent.Options {
	opts := &problem
	opts.Threads, opts.MaxMemory, opts.Progress = a.threads, int64(a.memory), nil
	opts.Unmarked = parent.Unmarked(a.unmarked)
	opts.OnWarning = a.warn
	if a.meter.out != nil {
		opts.Progress = func(p parent.Progress) { a.meter.show(func() string { return describe(p) }) }
	}
	return opts
}

func describe(p parent.Progress) string {
	parts := []string{"working"}
	if p.Done >= 0 {
		parts[0] = fmt.Sprintf("%.1f%% done", 100*p.Done)
	}
	if p.Best != nil {
		parts[0] = fmt.Sprintf("best %d cells, lower bound %d", p.Best, p.LowerBound)
	}
	if p.Conflicts > 0 {
		parts = append(parts, fmt.Sprintf("%d steps", p.Conflicts))
	}
	return strings.Join(parts, ", ")
}
