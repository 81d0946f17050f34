package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/object"
)

func (a *app) names() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "names [WORD]",
		Short: "List the objects and reactions that are known by name",
		Long: `List the objects and reactions that are known by name, or those that have a word in a name.

Any of the names serves where a command takes a pattern. Its case, spaces, hyphens and
apostrophes do not count. The names are from the Life Lexicon, LifeWiki and Catagolue.`,
		Example: "  vida names eater\n  vida names --json xq4_153",
	}
	a.addJSON(cmd)

	return a.command(cmd, func(_ context.Context, args []string) error {
		word := strings.Join(args, "")
		list := object.Names(word)
		var t table
		if len(list) == 0 {
			a.note("no name has %.60q in it%s", word, suggestion(word))
		} else {
			t.add("name", "kind", "apgcode")
		}
		for _, known := range list {
			// The aliases share the apgcode's column. A column of their own would start after the longest apgcode.
			aliases := ""
			if len(known.Aliases) > 0 {
				aliases = "  (also " + strings.Join(known.Aliases, ", ") + ")"
			}
			t.add(known.Name, known.Kind, strings.TrimSpace(known.Apgcode+aliases))
		}
		return a.answer(t.String(), answer.NewNames(list))
	})
}

// asArgument returns a name as it is typed without quotes.
func asArgument(name string) string {
	return strings.ToLower(strings.NewReplacer(" ", "-", "'", "").Replace(name))
}

// suggestion returns the end of a message that offers the names which are like a word, or nothing.
func suggestion(word string) string {
	similar := object.SimilarNames(word)
	if len(similar) == 0 {
		return ""
	}
	for i, name := range similar {
		similar[i] = asArgument(name)
	}
	return "; did you mean " + strings.Join(similar, " or ") + "?"
}

// withSuggestion adds a suggestion to the error for a pattern's argument that is neither a file nor a name.
func withSuggestion(arg string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return fmt.Errorf("%w%s", err, suggestion(arg))
}

// completePattern offers the files and the names that start as an argument does.
func completePattern(_ *cobra.Command, _ []string, start string) (offers []string, _ cobra.ShellCompDirective) {
	for _, known := range object.Names(start) {
		for _, name := range append([]string{known.Name}, known.Aliases...) {
			if rest, ok := strings.CutPrefix(asArgument(name), strings.ToLower(start)); ok {
				offers = append(offers, start+rest+"\t"+string(known.Kind))
			}
		}
	}
	if len(offers) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	// A shell offers files by itself only where it gets nothing else.
	paths, _ := filepath.Glob(start + "*") // the start of a name has no wildcard, so it cannot be malformed
	return append(paths, offers...), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// completePatterns has the shell complete some flags whose values are patterns.
func completePatterns(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		_ = cmd.RegisterFlagCompletionFunc(flag, completePattern) // as in complete
	}
}
