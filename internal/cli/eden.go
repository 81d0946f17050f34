package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func (a *app) eden() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "eden [PATTERN]",
		Short:   "Say whether a grid is a Garden of Eden",
		Example: "  echo 010,101,010 | vida eden",
	}
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)
	return a.command(cmd, func(ctx context.Context, args []string) error {
		target, err := a.read(ctx, args, format.Options{Square: true})
		if err != nil {
			return err
		}
		result, err := parent.Find(ctx, target, &parent.Options{World: life.Free, Threads: a.threads, MaxMemory: int64(a.memory)})
		if err != nil {
			return err
		}
		if result.Verdict == parent.None {
			return a.answer("Created", map[string]string{"verdict": "none"})
		}
		return a.answer("Evolved", map[string]string{"verdict": "found", "population": result.Parent.Population().String()})
	})
}
