package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

// leastSize is the least height of a capital that the font has.
const leastSize = 5

func (a *app) text() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "text WORDS...",
		Short: "Print words as a pattern",
		Long: `Print words as a pattern, in capitals. A line break in the words starts a new line.

The font has Latin letters with their accents, digits and common punctuation.`,
		Example: `  vida text --to cells HELLO
  vida text --size 12 Olá | vida render -o ola.png
  vida text HELLO | vida parent --back 8 | vida render -n 8 -o hello.gif`,
		Args: cobra.MinimumNArgs(1),
	}
	size := cmd.Flags().Int("size", leastSize, "the height of a capital in `cells`")
	a.addOutput(cmd)
	a.addJSON(cmd)

	return a.command(cmd, func(ctx context.Context, args []string) error {
		if *size < leastSize {
			return fmt.Errorf("--size is the height of a capital in cells, from %d up", leastSize)
		}
		opts := &life.WordOptions{Size: *size, MaxMemory: int64(a.memory)}
		p, err := life.FromWordsWith(strings.Join(args, " "), opts)
		if err != nil {
			return err
		}
		if err := a.writePattern(ctx, p); err != nil {
			return err
		}
		return a.answer("", answer.NewPattern(p))
	})
}
