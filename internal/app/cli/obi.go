package cli

import (
	"context"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/life"
)

func (a *app) obi() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "obi [FILE]",
		Short: "Print a bounded grid after Q generations (OBI 2024, \"Jogo da Vida\")",
		Long: `Print a bounded grid after Q generations (OBI 2024, "Jogo da Vida").

The first line holds N and Q. N lines of N cells follow, 0 for dead and 1 for alive.
Cells outside the grid are dead in every generation. Q may be of any size.`,
		Example: `  printf '3 1\n000\n111\n000\n' | vida obi`,
	}
	a.addAlive(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)

	return a.taskCommand(cmd, task{solve: solveOBI, cases: life.CaseOptions{OBI: true}, isOneLine: a.writesOneLine})
}

func solveOBI(ctx context.Context, a *app, path string) error {
	p, generations, err := a.readOBI(ctx, path)
	if err != nil {
		return err
	}
	return a.advance(ctx, path, p, runLength{generations, new(big.Int)}, life.Options{World: life.Box})
}

// readOBI is read for the judge's form, which also says how far to run.
func (a *app) readOBI(ctx context.Context, path string) (p *life.Pattern, generations *big.Int, err error) {
	opts := a.readOptions(path, life.ReadOptions{})
	if a.job != nil {
		return a.job.ReadOBI(ctx, &opts)
	}
	err = a.openArgument(ctx, path, opts, func(r io.Reader) (err error) {
		p, generations, err = life.ReadOBI(ctx, r, &opts)
		return err
	})
	return p, generations, err
}
