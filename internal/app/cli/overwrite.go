package cli

import (
	"fmt"

	"github.com/vida-life/vida/internal/sys/files"
)

// A destination is a file that a flag asks to be written.
type destination struct{ flag, path string }

func (a *app) destinations() (list []destination) {
	all := []destination{{"-o", a.file}, {"--proof", a.proof}, {"--picture", a.picture}, {"--checkpoint", a.checkpoint}}
	for _, d := range all {
		if d.path != "" {
			list = append(list, d)
		}
	}
	return list
}

// checkOverwrites refuses an output that would replace an input, or another output.
// The one exception is -o where it holds the same kind of thing as the arguments, as in "run a.rle -o a.rle".
func (a *app) checkOverwrites(inputs []string) error {
	outputs := a.destinations()
	for i, out := range outputs {
		if out.path == "-" { // for -o, that has been taken as standard output
			return fmt.Errorf("%s needs a file of its own", out.flag)
		}
		for _, other := range outputs[:i] {
			if files.SamePlace(out.path, other.path) {
				return out.refuse("that of " + other.flag)
			}
		}
		protected := []string{a.known}
		if out.flag != "-o" || !a.mayReplaceInput {
			protected = append(protected, inputs...)
		}
		for _, input := range protected {
			if a.isInput(out.path, input) {
				return out.refuse("an input")
			}
		}
	}
	return nil
}

// refuse returns the error for a destination whose file has another use.
func (d destination) refuse(otherUse string) error {
	return fmt.Errorf("%s needs a file of its own, and %s is also %s", d.flag, d.path, otherUse)
}

// isInput reports whether a path leads to the regular file that an input, which may be "-", is read from.
func (a *app) isInput(path, input string) bool {
	if input == "-" {
		return files.SameRegular(files.Stat(path), files.StatStream(a.stdin))
	}
	return files.SameRegular(files.Stat(path), files.Stat(input))
}
