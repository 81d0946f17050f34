package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
)

// An action is the work of a command, given its arguments. The flags have been parsed, and ctx ends at --timeout
// or at a signal.
type action func(ctx context.Context, args []string) error

// command finishes a command: it adds the flags of the budgets, and has it run its action within them.
// Unless cmd.Args says otherwise, the command takes one argument or none.
func (a *app) command(cmd *cobra.Command, act action) *cobra.Command {
	a.addBudgets(cmd)
	if cmd.Args == nil {
		cmd.Args = cobra.MaximumNArgs(1)
	}
	if takesPatterns(cmd) {
		cmd.ValidArgsFunction = completePattern
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.execute(cmd, args, act) }
	return cmd
}

// takesPatterns reports whether the usage of a command has an argument that may be a pattern's name.
func takesPatterns(cmd *cobra.Command) bool {
	isThere := func(word string) bool { return strings.Contains(cmd.Use, word) }
	return slices.ContainsFunc([]string{"PATTERN", "[IN ", "SHIP", "REACTION"}, isThere)
}

// execute checks the shared flags, and runs an action.
func (a *app) execute(cmd *cobra.Command, args []string, act action) error {
	inputs, err := a.takeFlags(cmd, args)
	if err == nil {
		err = a.takeRemote(cmd)
	}
	if err != nil {
		return err
	}
	ctx, stop := a.startBudgets(cmd.Context())
	defer stop()
	// Opening an output counts against the time limit, since a named pipe blocks until it has a reader.
	err = a.waitFor(ctx, func() error {
		if err := cmp.Or(a.takeInputFlags(cmd), a.checkOverwrites(inputs)); err != nil {
			return err
		}
		if err := a.probeOutputs(); err != nil {
			return err
		}
		return act(ctx, args)
	})
	if a.givesVerdict && !a.each && isCutShort(err) {
		return cmp.Or(a.answer("", answer.Undecided()), err)
	}
	return err
}

// takeFlags checks the flags of the budgets and of the output. It returns the arguments that may name inputs.
func (a *app) takeFlags(cmd *cobra.Command, args []string) (inputs []string, err error) {
	if a.threads < 0 || a.timeout < 0 {
		return nil, errors.New("--threads and --timeout cannot be negative")
	}
	a.takesEach = cmd.Flags().Lookup("each") != nil
	a.givesVerdict = hasTrait(cmd, givesVerdict)
	return a.takeOutputFlags(cmd, args)
}

// A trait is a fact about a command that the code which all commands share needs to know.
type trait string

const (
	writesPatterns      trait = "-o is a pattern"
	writesCensus        trait = "-o is a census"
	takesOutputArgument trait = "the second argument stands for -o"
	givesVerdict        trait = "the answer is a verdict"
)

func addTrait(cmd *cobra.Command, t trait) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[string(t)] = "true"
}

func hasTrait(cmd *cobra.Command, t trait) bool { return cmd.Annotations[string(t)] != "" }
