package cli

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/life"
)

// output holds the flags that say where results go.
type output struct {
	file, to, proof, picture string
	json                     bool
	packed                   bool  // the file is to be gzipped
	outputArg                int   // if above 0, the argument that may stand for -o
	anyLif                   bool  // its extension stands for Life 1.05 or 1.06
	opened                   *file // a device or a pipe, which is opened only once
}

func (a *app) addOutput(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&a.file, "output", "o", "", "write the pattern to this `file`")
	addChoice(cmd, &a.to, "to", "the output's format (default: by the extension of -o, else the input's)", format.Names()...)
}

func (a *app) addJSON(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.json, "json", false, "print one JSON object; a pattern then goes only to -o")
}

// checkOutput settles the output's format, and finds out before any work is done whether its file can be written.
func (a *app) checkOutput() error {
	if a.file == "-" {
		a.file = ""
	}
	if a.file == "" {
		return nil
	}
	name, packed := strings.CutSuffix(strings.ToLower(a.file), ".gz")
	if a.packed = packed; a.to == "" {
		a.to = map[string]string{
			".rle": format.RLE, ".cells": format.Cells, ".bits": format.Bits, ".mc": format.Macrocell,
			".lif": format.Life105, ".life": format.Life105,
		}[filepath.Ext(name)]
		a.anyLif = a.to == format.Life105
	}
	f, err := create(a.file)
	if err == nil && f.replaces != "" {
		f.discard()
	} else if err == nil {
		a.opened = f
	}
	return err
}

// write calls fill with the place where patterns go. With --json and no -o, that is nowhere.
func (a *app) write(fill func(io.Writer) error) error {
	if a.file == "" {
		if a.json {
			return fill(io.Discard)
		}
		a.meter.stop()
		return fill(a.stdout)
	}
	f := a.opened
	if f == nil {
		var err error
		if f, err = create(a.file); err != nil {
			return err
		}
	}
	defer f.discard()
	var err error
	if a.packed {
		packer := gzip.NewWriter(f)
		err = cmp.Or(fill(packer), packer.Close())
	} else {
		err = fill(f)
	}
	if err != nil {
		return err
	}
	return f.commit()
}

// encode writes p in the format that the flags ask for.
func (a *app) encode(w io.Writer, p *life.Pattern) error {
	if w == io.Discard {
		return nil
	}
	return format.Write(w, contents(p), a.formatOf(p), budget.Memory(a.memory))
}

func (a *app) formatOf(p *life.Pattern) string {
	if a.anyLif && p.Format() == life.Life106 {
		return format.Life106
	}
	return cmp.Or(a.to, string(p.Format()))
}

func contents(p *life.Pattern) pattern.Data {
	return pattern.Open((*pattern.Opaque)(p))
}

// writePattern stops at Ctrl-C, unless that has come already and p is what there is to save.
func (a *app) writePattern(ctx context.Context, p *life.Pattern) error {
	if ctx.Err() != nil {
		var stop func()
		ctx, stop = interruptible(context.WithoutCancel(ctx), true)
		defer stop()
	}
	return a.write(func(w io.Writer) error {
		if w == io.Discard {
			return nil
		}
		if name := a.formatOf(p); a.rule == "" && p.Rule() != (life.Rule{}) && (name == format.Bits || name == format.Cells) {
			a.note("warning: format %s does not hold the rule, %v", name, p.Rule())
		}
		return a.encode(breakable{ctx, w}, p)
	})
}

// A breakable writer fails after Ctrl-C. A time limit does not cut a finished answer short.
type breakable struct {
	ctx context.Context
	io.Writer
}

func (b breakable) Write(p []byte) (int, error) {
	if err := b.ctx.Err(); errors.Is(err, context.Canceled) {
		return 0, err
	}
	return b.Writer.Write(p)
}

// answer prints the object with --json, and otherwise the text, if there is any.
func (a *app) answer(text string, object any) error {
	a.meter.stop()
	if a.json {
		return json.NewEncoder(a.stdout).Encode(object)
	}
	if text == "" {
		return nil
	}
	_, err := fmt.Fprintln(a.stdout, text)
	return err
}
