package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// problemFlags holds the flags that state a parent problem. The file of --known is in the app, among its inputs.
type problemFlags struct {
	cmd      *cobra.Command
	world    *worldFlag
	back     int
	margin   int
	symmetry string
	unmarked string
}

// addProblem adds the flags that parent, cnf and check share. ByDefault is the default world, for the help.
func (a *app) addProblem(cmd *cobra.Command, byDefault string) *problemFlags {
	p := &problemFlags{cmd: cmd, world: addWorld(cmd, byDefault, "free")}
	flags := cmd.Flags()
	flags.IntVar(&p.back, "back", 1, "go back `K` generations")
	flags.IntVar(&p.margin, "margin", 0,
		"on the plane, reach at most `M` cells beyond the frame (default: as needed, up to 8 + 4K)")
	flags.StringVar(&a.known, "known", "",
		"a `file` over the parent's frame that fixes its cells, with ? for each one left open")
	addSymmetry(cmd, &p.symmetry)
	addUnmarked(cmd, &p.unmarked)
	a.addRule(cmd)
	a.addInput(cmd)
	return p
}

func addSymmetry(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "symmetry", "",
		"the symmetry `class` of what is found: C1, C2, C4, D2-, D2|, D2\\, D2/, D4+, D4x or D8")
	complete(cmd, "symmetry", "C1", "C2", "C4", "D2-", "D2|", "D2\\", "D2/", "D4+", "D4x", "D8")
}

// checkGoalFlags checks --min, --count, --all and --limit, which say what parent and find are to give.
func checkGoalFlags(cmd *cobra.Command) error {
	return cmp.Or(
		excludes(cmd, "count", "min", "all", "limit", "proof", "output", "to"),
		excludes(cmd, "all", "min", "proof"),
		excludes(cmd, "limit", "proof"),
		checkPositive(cmd, "limit"),
	)
}

func addUnmarked(cmd *cobra.Command, value *string) {
	usage := "what the unmarked cells of a LifeHistory file are (default: open in the free world, else dead)"
	addChoice(cmd, value, "unmarked", usage, string(parent.UnmarkedDead), string(parent.UnmarkedOpen))
}

// readProblem returns the options that the flags state, with the cells of --known, and without the budgets.
// Inputs lists the command's other inputs.
func (a *app) readProblem(ctx context.Context, p *problemFlags, inputs ...string) (parent.Options, error) {
	problem := parent.Options{
		World:    p.world.get(),
		Back:     p.back,
		Symmetry: parent.Symmetry(p.symmetry),
		Unmarked: parent.Unmarked(p.unmarked),
	}
	if err := checkPositive(p.cmd, "back"); err != nil {
		return problem, err
	}
	if p.cmd.Flags().Changed("margin") {
		problem.Margin = &p.margin
	}
	err := checkStandardInput(append([]string{a.known}, inputs...)...)
	if err == nil && a.known != "" {
		problem.Known, err = a.readFile(ctx, a.known, life.ReadOptions{AnyRule: true})
	}
	return problem, err
}

// searchOptions returns a problem with this app's budgets, warnings and progress.
func (a *app) searchOptions(problem parent.Options) *parent.Options {
	problem.Threads = a.threads
	problem.MaxMemory = int64(a.memory)
	problem.OnWarning = a.warn
	if a.meter.out != nil {
		problem.Progress = a.showSearch
	}
	return &problem
}

func (a *app) addProof(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.proof, "proof", "", "if there is none, write a DRAT proof of that to this `file`")
}

// writeProof calls a search with the file of --proof, and keeps that only if the search says that there is none.
func (a *app) writeProof(search func(io.Writer) (isNone bool, err error)) error {
	err := a.writeFile(a.proof, func(w io.Writer) error {
		isNone, err := search(w)
		if err == nil && !isNone {
			return errNothingToKeep
		}
		return err
	})
	if errors.Is(err, errNothingToKeep) {
		return nil
	}
	return err
}

// findProving is parent.Find, with the proof of --proof.
func (a *app) findProving(ctx context.Context, target *life.Pattern, opts *parent.Options) (parent.Result, error) {
	if a.proof == "" {
		return a.searchParent(ctx, target, opts)
	}
	var result parent.Result
	err := a.writeProof(func(w io.Writer) (isNone bool, err error) {
		opts.Proof = w
		result, err = a.searchParent(ctx, target, opts)
		return result.Verdict == parent.None, err
	})
	return result, err
}

func area(r life.Rect) *big.Int { return new(big.Int).Mul(r.Width, r.Height) }
