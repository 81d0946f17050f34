// Package format reads and writes pattern files. There is a file for each
// format, and one reader that tells them apart by their content.
package format

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The names of the formats.
const (
	Bits      = "bits"
	Cells     = "cells"
	RLE       = "rle"
	Macrocell = "mc"
	Life105   = "life105"
	Life106   = "life106"
	Table     = "table"
	CSV       = "csv"
	JSON      = "json"

	// SizedList is a list of coordinates whose first line is the size of the frame. It is only read.
	SizedList = "sized-list"
	// EndedList is a list of coordinates whose last pair only marks the end. It is only read.
	EndedList = "ended-list"
)

// Names lists the formats that can be both read and written.
func Names() []string {
	return []string{Bits, Cells, RLE, Macrocell, Life105, Life106, Table, CSV, JSON}
}

// InputNames lists the formats that can be read.
func InputNames() []string { return append(Names(), SizedList, EndedList) }

// HasRows reports whether a format gives every cell of the frame, and holds no rule and no position.
func HasRows(name string) bool {
	return name == Bits || name == Cells || name == Table || name == CSV || name == JSON
}

// Extensions lists the extensions of a format's files, the usual one first.
func Extensions(name string) []string {
	switch name {
	case Life105, Life106:
		return []string{".lif", ".life"}
	case Bits, Cells, RLE, Macrocell, CSV, JSON:
		return []string{"." + name}
	}
	return nil
}

// Options settles input that could be read in two ways.
type Options struct {
	// Format is the name of the format, or empty to recognise it.
	Format string
	// Alive, if not 0, is the symbol of a grid's live cells.
	Alive rune
	// Square reads a lone row of square length as a square grid.
	Square bool
	// Sparse takes the rarer of two unfamiliar symbols for the live one.
	Sparse bool
	// AnyRule passes over a rule that cannot be read, for a caller that will set its own.
	AnyRule bool
	Scan
	Memory budget.Memory
	// Warn, if set, is told of anything doubtful that did not stop the reading.
	Warn func(warning error)

	linesBefore int  // in the input that the text was cut from
	isCase      bool // the text is one of the cases of an input
}

func (o Options) warn(format string, args ...any) {
	if o.Warn != nil {
		o.Warn(advice.Errorf(format, args...))
	}
}

func (o Options) warnAt(line int, format string, args ...any) {
	if o.Warn != nil {
		o.Warn(errorAt(line, format, args...))
	}
}

// Check returns an error unless name is the name of a format that can be written.
func Check(name string) error { return checkName(name, Names()) }

func checkName(name string, names []string) error {
	if !slices.Contains(names, name) {
		return fmt.Errorf("format %q is not known; use one of %s", name, strings.Join(names, ", "))
	}
	return nil
}

// Read reads one pattern.
func Read(r io.Reader, opts Options) (pattern.Data, error) { return readInput(newInput(r), opts) }

func readInput(in *input, opts Options) (pattern.Data, error) {
	if opts.Format != "" {
		if err := checkName(opts.Format, InputNames()); err != nil {
			return pattern.Data{}, err
		}
	}
	if d, isImage, err := readIfImage(in, opts); isImage || err != nil {
		return d, err
	}
	s := newSource(in, opts)
	if err := refuseBoardTable(s.peek(), s.line+1, opts); err != nil {
		return pattern.Data{}, err
	}
	head, name, err := start(s, opts)
	if err != nil {
		return pattern.Data{}, err
	}
	name = cmp.Or(opts.Format, name, Bits)
	seen, line := drawing{}, s.line+1
	if name == Cells {
		seen = surveyDrawing(head, nil)
	}
	d, err := readAs(name, s, head, opts)
	if err == nil {
		s.drain()
	}
	if err == nil && s.err == nil && name == Cells {
		seen.doubtPlaintext(d, line, opts)
	}
	if s.err != nil {
		return pattern.Data{}, s.err // a failed read explains whatever else went wrong
	}
	d.Format = cmp.Or(d.Format, name)
	return d, err
}
