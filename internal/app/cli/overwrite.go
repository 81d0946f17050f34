package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/vida-life/vida/internal/sys/files"
)

// A destination is a file that a flag asks to be written.
type destination struct{ flag, path string }

func (a *app) destinations() (list []destination) {
	for _, d := range []destination{{"-o", a.file}, {"--proof", a.proof}, {"--picture", a.picture}} {
		if d.path != "" {
			list = append(list, d)
		}
	}
	return list
}

// checkClashes refuses an output that would replace an input, or another output.
// The one exception is -o where it holds the same kind of thing as the arguments, as in "run a.rle -o a.rle".
func (a *app) checkClashes(inputs []string) error {
	if a.proof == "-" {
		return errors.New("--proof needs a file of its own")
	}
	outputs := a.destinations()
	for i, out := range outputs {
		for _, other := range outputs[:i] {
			if files.SamePlace(out.path, other.path) {
				return fmt.Errorf("%s needs a file of its own, and %s is also that of %s", out.flag, out.path, other.flag)
			}
		}
		guarded := append([]string{a.known}, inputs...)
		if out.flag == "-o" && a.mayReplaceInput {
			guarded = guarded[:1]
		}
		for _, input := range guarded {
			if files.SameRegular(files.Stat(out.path), a.statInput(input)) {
				return fmt.Errorf("%s needs a file of its own, and %s is also an input", out.flag, out.path)
			}
		}
	}
	return nil
}

func (a *app) statInput(path string) fs.FileInfo {
	if path == "-" {
		return files.StatStream(a.stdin)
	}
	return files.Stat(path)
}
