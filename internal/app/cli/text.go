package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

func (a *app) text() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "text WORDS...",
		Short: "Print words as a pattern",
		Long:  "Print words as a pattern, in capitals five cells high. A line break in the words starts a new line.",
		Example: `  vida text --to cells HELLO
  vida text HELLO | vida parent --back 8 | vida render -n 8 -o hello.gif`,
		Args: cobra.MinimumNArgs(1),
	}
	a.addOutput(cmd)
	a.addJSON(cmd)

	return a.command(cmd, func(ctx context.Context, args []string) error {
		p, err := life.FromWords(strings.Join(args, " "))
		if err != nil {
			return err
		}
		if err := a.writePattern(ctx, p); err != nil {
			return err
		}
		return a.answer("", answer.NewPattern(p))
	})
}
