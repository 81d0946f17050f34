package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/life"
)

// output holds the flags that say where results go.
type output struct {
	file, to, proof string
	json            bool
	opened          *file // a device or a pipe, which is opened only once
}

func (a *app) addOutput(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&a.file, "output", "o", "", "write the pattern to this `file`")
	addChoice(cmd, &a.to, "to", "the output's format (default: by the extension of -o, else the input's)",
		format.Bits, format.Cells, format.RLE)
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
	if a.to == "" {
		switch extension := strings.ToLower(filepath.Ext(a.file)); extension {
		case ".rle", ".cells", ".bits":
			a.to = extension[1:]
		case ".mc", ".lif", ".life", ".gz":
			return fmt.Errorf("%s: Vida does not write %s files; use .rle, .cells or .bits, or say --to", a.file, extension)
		}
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
	if err := fill(f); err != nil {
		return err
	}
	return f.commit()
}

// encode writes p in the format that the flags ask for.
func (a *app) encode(w io.Writer, p *life.Pattern) error {
	switch {
	case w == io.Discard:
		return nil
	case a.to == "":
		return life.Write(w, p, p.Format())
	}
	return life.Write(w, p, life.Format(a.to))
}

func (a *app) writePattern(p *life.Pattern) error {
	return a.write(func(w io.Writer) error { return a.encode(w, p) })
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
