package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/life"
)

// input holds the flags that say how to read a pattern.
type input struct {
	from, alive, rule string
	unmarked, known   string
	scan              format.Scan
}

func (a *app) addInput(cmd *cobra.Command) {
	addChoice(cmd, &a.from, "from", "the input's format (default: told by its content)", format.Names()...)
	a.addAlive(cmd)
	cmd.Flags().IntVar(&a.scan.Width, "width", 0, "read an image as a pattern `N` cells wide")
	cmd.Flags().Float64Var(&a.scan.Threshold, "threshold", 0, "an image's pixels below this `brightness` are alive (default 0.5)")
	cmd.Flags().BoolVar(&a.scan.Dither, "dither", false, "dither an image, in place of a threshold")
}

func (a *app) addAlive(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.alive, "alive", "", "the `symbol` of a grid's live cells")
}

func (a *app) addRule(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.rule, "rule", "", "a `rule` such as B36/S23 or B3/S23:T64,64, in place of the file's")
}

// checkInputFlags refuses a bad value before any input is read.
func (a *app) checkInputFlags(*cobra.Command) (err error) {
	if utf8.RuneCountInString(a.alive) > 1 {
		return fmt.Errorf("--alive takes one symbol, not %q", a.alive)
	}
	if a.rule != "" {
		_, err = life.ParseRule(a.rule)
	}
	return err
}

// source returns the file that the arguments name, or "-".
func source(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

// inFile makes an error name the input that it is about.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure := new(fs.PathError); errors.As(err, &failure) {
		err = failure.Err
	}
	if path == "-" {
		path = "standard input"
	}
	return fmt.Errorf("%s: %w", path, err)
}

// open calls read with a file or standard input. It returns as soon as ctx ends, even if the input is stalled.
func open[T any](ctx context.Context, a *app, path string, read func(io.Reader) (T, error)) (result T, err error) {
	type answer struct {
		result T
		err    error
	}
	done := make(chan answer, 1)
	go func() {
		r := a.stdin
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				done <- answer{err: err}
				return
			}
			defer func() { _ = file.Close() }() // it was only read
			r = file
		}
		result, err := read(r)
		done <- answer{result, err}
	}()
	select {
	case got := <-done:
		return got.result, inFile(path, got.err)
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

// read reads the pattern that the arguments name, as the flags say.
func (a *app) read(ctx context.Context, args []string, opts format.Options) (*life.Pattern, error) {
	opts.Format, opts.Scan = a.from, a.scan
	if a.rule == "" {
		return a.readFile(ctx, source(args), opts)
	}
	r, err := life.ParseRule(a.rule)
	if err != nil {
		return nil, err
	}
	opts.AnyRule = true
	p, err := a.readFile(ctx, source(args), opts)
	if err != nil {
		return nil, err
	}
	return p.WithRule(r), nil
}

// reading adds to opts what the flags say of every input.
func (a *app) reading(path string, opts format.Options) (format.Options, error) {
	if a.alive != "" {
		if utf8.RuneCountInString(a.alive) != 1 {
			return opts, fmt.Errorf("--alive takes one symbol, not %q", a.alive)
		}
		opts.Alive, _ = utf8.DecodeRuneInString(a.alive)
	}
	opts.Memory = budget.Memory(a.memory)
	opts.Warn = func(message string) { a.note("warning: %v", inFile(path, errors.New(message))) }
	return opts, nil
}

func (a *app) readFile(ctx context.Context, path string, opts format.Options) (*life.Pattern, error) {
	opts, err := a.reading(path, opts)
	if err != nil {
		return nil, err
	}
	d, err := open(ctx, a, path, func(r io.Reader) (pattern.Data, error) { return format.Read(r, opts) })
	if errors.Is(err, fs.ErrNotExist) {
		if named, ok := format.Named(path); ok {
			d, err = named, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return (*life.Pattern)(pattern.Hide(d)), nil
}
