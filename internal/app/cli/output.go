package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
)

// output holds the flags that say where results go.
type output struct {
	file       string // of -o; empty for standard output
	to         string
	proof      string
	picture    string
	checkpoint string
	json       bool

	anyLif          bool                     // the extension of -o stands for Life 1.05 or 1.06
	mayReplaceInput bool                     // -o may name an argument, since it holds the same kind of thing
	opened          map[string]*files.Output // by path: devices and pipes, which are opened only once
}

// addOutput adds -o and --to, for a command that writes patterns.
func (a *app) addOutput(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&a.file, "output", "o", "", "write the pattern to this `file`")
	usage := "the output's format (default: by the extension of -o, else the input's)"
	addChoice(cmd, &a.to, "to", usage, formatNames(writtenFormats())...)
	addTrait(cmd, writesPatterns)
}

func writtenFormats() []life.Format {
	return slices.DeleteFunc(life.Formats(), func(f life.Format) bool { return !f.CanWrite() })
}

func (a *app) addJSON(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.json, "json", false, "print one JSON object; a pattern then goes only to -o")
}

// takeOutputFlags works out where output goes and in what format. It returns the arguments that may name inputs.
func (a *app) takeOutputFlags(cmd *cobra.Command, args []string) (inputs []string, err error) {
	inputs = args
	switch {
	case len(args) == 0:
		inputs = []string{"-"}
	case len(args) > 1 && hasTrait(cmd, takesOutputArgument):
		if a.file != "" {
			return nil, errors.New("give the output once: as OUT, or with -o")
		}
		inputs = args[:1]
		a.file = args[1]
	}
	if a.file == "-" {
		a.file = ""
	}
	a.mayReplaceInput = hasTrait(cmd, writesCensus) || (hasTrait(cmd, writesPatterns) && !a.each)
	if hasTrait(cmd, writesPatterns) && a.to == "" {
		f, err := formatByName(a.file)
		if err != nil {
			return nil, err
		}
		a.to = string(f)
		a.anyLif = f == life.Life105
	}
	if a.picture != "" {
		_, err = pictureFormat(a.picture)
	}
	return inputs, err
}

// The extensions that promise what no pattern file of Vida's is.
const (
	pictureExtensions = ".png .svg .gif .jpg .jpeg .bmp .webp .tif .tiff .pbm .pgm .ppm .pnm .pdf .mp4"
	foreignExtensions = ".mcl .zip .tar .tgz .bz2 .xz .zst .7z .tsv .xls .xlsx .ods .npy .npz .mat"
)

// formatByName returns the format that a file's extension names, if any.
// It refuses an extension that promises what a pattern file is not.
func formatByName(path string) (life.Format, error) {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	if extension == "" {
		return "", nil
	}
	for _, f := range writtenFormats() {
		if slices.Contains(f.Extensions(), extension) {
			return f, nil
		}
	}
	switch {
	case slices.Contains(strings.Fields(pictureExtensions), extension):
		const instead = `"vida render" draws one as .png, .svg or .gif`
		return "", fmt.Errorf("%s names a picture, and this writes a pattern; %s", path, instead)
	case slices.Contains(strings.Fields(foreignExtensions), extension):
		return "", fmt.Errorf("%s: Vida does not write %s files; use %s", path, extension, usualExtensions())
	}
	return "", nil
}

// usualExtensions lists in words the usual extension of each format that is written.
func usualExtensions() string {
	var usual []string
	for _, f := range writtenFormats() {
		extensions := f.Extensions()
		if len(extensions) > 0 && !slices.Contains(usual, extensions[0]) {
			usual = append(usual, extensions[0])
		}
	}
	last := len(usual) - 1
	return strings.Join(usual[:last], ", ") + " or " + usual[last]
}

// probeOutputs finds out before any work is done whether each output can be written.
func (a *app) probeOutputs() error {
	a.opened = map[string]*files.Output{}
	for _, d := range a.destinations() {
		f, err := a.drafts.Create(d.path, a.stdout, a.stderr)
		switch {
		case err != nil:
			return err
		case f.InPlace():
			a.opened[d.path] = f
		default:
			f.Discard()
		}
	}
	return nil
}

// errNothingToKeep keeps an output that has nothing to say from replacing its file.
var errNothingToKeep = errors.New("there is nothing to keep")

// writeFile calls fill with one of the outputs, and keeps that unless fill fails.
func (a *app) writeFile(path string, fill func(io.Writer) error) (err error) {
	f := a.opened[path]
	if f == nil {
		f, err = a.drafts.Create(path, a.stdout, a.stderr)
		if err != nil {
			return err
		}
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// write calls fill with the place where patterns go, which fails once ctx has ended.
// With --json and no -o, that is nowhere.
func (a *app) write(ctx context.Context, fill func(io.Writer) error) error {
	switch {
	case a.file != "" && a.job != nil:
		return fill(budget.InterruptibleWriter(ctx, &a.job.patterns))
	case a.file != "":
		return a.writeFile(a.file, func(w io.Writer) error { return fill(budget.InterruptibleWriter(ctx, w)) })
	case a.json:
		return fill(io.Discard)
	}
	a.meter.stop()
	return fill(budget.InterruptibleWriter(ctx, a.stdout))
}

// encode writes p in the format that the flags ask for.
func (a *app) encode(ctx context.Context, w io.Writer, p *life.Pattern) error {
	if w == io.Discard {
		return nil
	}
	return life.WriteContext(ctx, w, p, a.formatOf(p), &life.WriteOptions{MaxMemory: int64(a.memory)})
}

// formatOf returns the format to write p in. A name in .lif keeps the version of that format that was read.
func (a *app) formatOf(p *life.Pattern) life.Format {
	if a.anyLif && p.Format() == life.Life106 {
		return life.Life106
	}
	return cmp.Or(life.Format(a.to), p.Format())
}

// writesOneLine reports whether each pattern is written on one line.
func (a *app) writesOneLine() bool { return a.to == string(life.JSON) }

// writePattern writes the pattern that is a command's result.
func (a *app) writePattern(ctx context.Context, p *life.Pattern) error {
	return a.write(ctx, func(w io.Writer) error {
		if a.job != nil && a.job.asRow {
			return a.job.board.WriteAnswer(w, p)
		}
		f := a.formatOf(p)
		losesRule := f.HasRows() && p.Rule() != (life.Rule{})
		if losesRule && a.rule == "" && w != io.Discard { // whoever gave --rule knows it
			a.note("warning: format %s does not hold the rule, %v", f, p.Rule())
		}
		return a.encode(ctx, w, p)
	})
}

// writeList writes each pattern as it comes, with a blank line between them, up to a limit unless that is 0.
// It returns their number. With none, it leaves the file of -o as it was.
func (a *app) writeList(limit int, patterns iter.Seq[*life.Pattern]) (listed int, err error) {
	err = a.write(a.saving, func(w io.Writer) error {
		const bufferSize = 64 << 10 // bytes; a pattern and the line before it go out in one write
		out := bufio.NewWriterSize(w, bufferSize)
		for p := range patterns {
			a.meter.stop()
			if listed > 0 {
				_ = out.WriteByte('\n') // the next write reports a failure
			}
			if err := cmp.Or(a.encode(a.saving, out, p), out.Flush()); err != nil {
				return err
			}
			listed++
			if listed == limit {
				break
			}
		}
		if listed == 0 {
			return errNothingToKeep
		}
		return nil
	})
	if errors.Is(err, errNothingToKeep) {
		return 0, nil
	}
	return listed, err
}

// lock keeps other runs off a file that this one reads and later replaces.
// If another run has it, the error gives the advice in instead.
func (a *app) lock(path, instead string) error {
	switch err := a.drafts.Lock(path); {
	case errors.Is(err, files.ErrLocked):
		return fmt.Errorf("another run is using %s; %s", path, instead)
	case err != nil:
		a.note("warning: cannot lock %s, so let no other run use it: %v", path, err)
	}
	return nil
}

// answer prints the shape with --json, and otherwise the text, if there is any.
func (a *app) answer(text string, shape answer.Shape) error {
	if !a.json {
		return a.printText(text)
	}
	a.meter.stop()
	return answer.Write(a.stdout, shape)
}

// printText prints text and a line break, or nothing if it is empty.
func (a *app) printText(text string) error {
	a.meter.stop()
	if text == "" {
		return nil
	}
	_, err := fmt.Fprintln(a.stdout, text)
	return err
}
