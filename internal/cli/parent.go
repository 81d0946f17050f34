package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/parent"
)

func (a *app) parent() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "parent [PATTERN]",
		Short:   "Print a pattern that evolves into this one",
		Example: "  vida parent --world free glider",
	}
	a.addWorld(cmd, "what lies beyond the frame", "box", "torus", "free")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addOutput(cmd)
	return a.command(cmd, func(ctx context.Context, args []string) error {
		target, err := a.read(ctx, args, format.Options{})
		if err != nil {
			return err
		}
		result, err := parent.Find(ctx, target, &parent.Options{World: a.world.get(), Threads: a.threads, MaxMemory: int64(a.memory)})
		if err != nil {
			return err
		}
		if result.Verdict == parent.None {
			return outcome{exitNo, "there is no parent"}
		}
		return a.writePattern(result.Parent)
	})
}
