package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

func (a *app) convert() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert [IN [OUT]]",
		Short: "Write the same pattern in another format",
		Long: `Write the same pattern in another format. The position, the rule, the generation, the name
and the comments go with it, as far as that format can hold them.

The input's format is told by its content, and the output's by --to, or by the extension
of OUT: ` + usualExtensions() + `, with .gz after it for gzip.`,
		Example: "  vida convert gun.rle gun.mc.gz\n  vida convert --to life106 glider",
		Args:    cobra.MaximumNArgs(2),
	}
	addTrait(cmd, takesOutputArgument)
	a.addRule(cmd)
	a.addInput(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)

	return a.command(cmd, func(ctx context.Context, args []string) error {
		path := firstInput(args)
		p, err := a.read(ctx, path, life.ReadOptions{})
		if err != nil {
			return err
		}
		if err := p.CheckGrid(); err != nil {
			return inFile(path, err)
		}
		if err := a.writePattern(ctx, p); err != nil || !a.json {
			return err
		}
		return a.answer("", answer.NewPattern(p))
	})
}
