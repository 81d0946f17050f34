package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A task is what a command that takes --each does. It is written for one input, and so serves for many.
type task struct {
	// prepare, if set, runs once, before any input is read. It checks flags, and reads further files.
	prepare action
	solve   solveFunc

	// The rest bears only on --each.

	// cases says how an input is cut into cases.
	cases life.CaseOptions
	// isOneLine, if set, says whether an answer is one line. Longer ones get a blank line between them.
	isOneLine func() bool
	// printsBesidePatterns says that standard output has an answer even when patterns go to -o.
	printsBesidePatterns bool
	// answersInRows, if set, says whether the rows of a board table are answered by rows. Its error ends the run.
	answersInRows func() (bool, error)
	// rowProblem comes with answersInRows. It returns what a row's answer must solve, but for how far back.
	rowProblem func() parent.Options
}

// A solveFunc answers one input, which it reads with a.read. With --each it runs on many goroutines at once, each with
// an app of its own and an empty path. So it must use the app that it is given, and only read the command's flags.
type solveFunc func(ctx context.Context, a *app, path string) error

// onPattern returns a solveFunc that reads the input, and hands it to work. Any error names the input.
func onPattern(work func(ctx context.Context, a *app, p *life.Pattern) error) solveFunc {
	return func(ctx context.Context, a *app, path string) error {
		p, err := a.read(ctx, path, life.ReadOptions{})
		if err != nil {
			return err
		}
		return inFile(path, work(ctx, a, p))
	}
}

// taskCommand is command for a task. It adds --each.
func (a *app) taskCommand(cmd *cobra.Command, t task) *cobra.Command {
	a.task = t
	cmd.Flags().BoolVar(&a.each, "each", false,
		"answer each of many cases, in one input or in several files; --timeout is for each")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 && !a.each {
			return fmt.Errorf("%s takes one input, and %d were given; for many, say --each", cmd.Name(), len(args))
		}
		return excludes(cmd, "each", "proof", "picture", "all", "limit")
	}
	return a.command(cmd, func(ctx context.Context, args []string) error {
		if t.prepare != nil {
			if err := t.prepare(ctx, args); err != nil {
				return err
			}
		}
		if a.each {
			return a.answerEach(ctx, args)
		}
		return t.solve(ctx, a, firstInput(args))
	})
}
