package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func (a *app) cnf() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cnf [PATTERN]",
		Short: "Print a problem as DIMACS, for any SAT solver",
		Long: `Print the parent problem as DIMACS, for any SAT solver.

It has a solution just if there is a parent: on the plane, one within the margin.
A proof from --proof is valid against it. For a proof from eden, say --world free.

With --find it prints the problem of "vida find", in a box or from a partial pattern.`,
		Example: "  vida cnf --world free grid.txt -o grid.cnf\n  vida cnf --find --period 3 --box 6x6",
	}
	stated := a.addProblem(cmd, theRulesWorld)
	recurring := addFindSwitch(cmd)
	cmd.Flags().StringVarP(&a.file, "output", "o", "", "write the CNF to this `file`")

	return a.command(cmd, func(ctx context.Context, args []string) error {
		if err := recurring.checkSwitch(); err != nil {
			return err
		}
		if recurring.isOn {
			problem, err := a.readFindProblem(ctx, recurring, args)
			if err != nil {
				return err
			}
			return a.write(ctx, func(w io.Writer) error { return find.WriteCNF(ctx, w, problem, a.findOptions()) })
		}
		path := firstInput(args)
		problem, err := a.readProblem(ctx, stated, path)
		if err != nil {
			return err
		}
		target, err := a.read(ctx, path, life.ReadOptions{Square: problem.World == life.Free})
		if err != nil {
			return err
		}
		opts := a.searchOptions(problem)
		return a.write(ctx, func(w io.Writer) error { return parent.WriteCNF(ctx, w, target, opts) })
	})
}
