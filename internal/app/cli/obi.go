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
	return a.taskCommand(cmd, task{solve: solveOBI, cut: life.CaseOptions{OBI: true}, isOneLine: a.writesOneLine})
}

func solveOBI(ctx context.Context, a *app, args []string) (err error) {
	opts := a.reading(source(args), life.ReadOptions{})
	var p *life.Pattern
	var generations *big.Int
	if a.job != nil {
		p, generations, err = a.job.ReadOBI(ctx, &opts)
	} else {
		err = a.openOrTake(ctx, source(args), opts, func(r io.Reader) (err error) {
			p, generations, err = life.ReadOBI(ctx, r, &opts)
			return err
		})
	}
	if err != nil {
		return err
	}
	return a.advance(ctx, source(args), p, generations, life.Options{World: life.Box})
}
