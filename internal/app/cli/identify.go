package cli

import (
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func (a *app) identify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "identify [PATTERN]",
		Short: "Say what a pattern is",
		Long: `Say what a pattern is: a still life, an oscillator or a spaceship, with its period, speed,
apgcode and name; or that it dies, settles later, or grows steadily as guns and puffers do.

Exit code 3 means that this was not clear after some seconds of work. --timeout gives it more.`,
		Example: "  vida identify glider\n  vida identify --json xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
	}
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)

	solve := func(ctx context.Context, a *app, p *life.Pattern) error {
		info, err := object.Identify(ctx, p, a.objectOptions())
		if err != nil {
			return err
		}
		return a.answer(describeIdentity(info), answer.NewIdentity(info))
	}
	return a.taskCommand(cmd, task{solve: onPattern(solve)})
}

func describeIdentity(info object.Info) string {
	var t table
	t.fact("kind", string(info.Kind))
	t.fact("name", info.Name)
	t.fact("apgcode", info.Apgcode)
	t.fact("period", decimal(info.Period))
	if info.Speed != "" {
		t.fact("moves", fmt.Sprintf("(%v,%v)", info.DX, info.DY))
		t.fact("speed", info.Speed)
	}
	population := decimal(info.MinPopulation)
	if population != decimal(info.MaxPopulation) {
		population += " to " + decimal(info.MaxPopulation)
	}
	t.fact("population", population)
	t.fact("lifespan", decimal(info.Lifespan))
	if info.Growth != nil {
		t.fact("growth", info.Growth.RatString()+" cells a generation")
	}
	return t.String()
}

// decimal returns a number as text, and nil as nothing.
func decimal(n *big.Int) string {
	if n == nil {
		return ""
	}
	return n.String()
}
