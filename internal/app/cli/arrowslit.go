package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

func (a *app) arrowslit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "arrowslit [PATTERN]",
		Short: "Say whether a glider gets through a wall of blocks",
		Long: `Say whether a glider gets through a wall of blocks: true, or false if it crashes.

The scene is one glider above one row of blocks, as a grid in any two symbols or a
JSON matrix. The glider crashes if in any generation the infinite plane holds anything
but that glider and the intact wall. --json also gives the first cell to differ.`,
		Example: "  echo '3bo$bobo$2b2o3$2o11b2o$2o11b2o!' | vida arrowslit\n  vida arrowslit --json scene.txt",
	}
	a.addPicture(cmd, "the flight")
	a.addInput(cmd)
	a.addJSON(cmd)

	reading := life.ReadOptions{MostlyDead: true}
	solve := func(ctx context.Context, a *app, path string) error {
		scene, err := a.read(ctx, path, reading)
		if err != nil {
			return err
		}
		flight, err := collide.ArrowslitWith(ctx, scene, &collide.Options{MaxMemory: int64(a.memory)})
		if err != nil {
			return inFile(path, err)
		}
		if err := a.drawFlight(ctx, scene, flight.Contact); err != nil {
			return err
		}
		if flight.Away && flight.Passes {
			a.note("warning: the glider flies away from the wall, so it never crashes")
		}
		return a.answer(strconv.FormatBool(flight.Passes), answer.NewFlight(flight))
	}
	return a.taskCommand(cmd, task{
		solve:     solve,
		cases:     life.CaseOptions{ReadOptions: reading},
		isOneLine: func() bool { return true },
	})
}
