package format

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

// This file has the parts of errors and warnings that readers share. None names a flag: see package advice.

// errorAt returns an error that names a line.
func errorAt(line int, format string, args ...any) error {
	return advice.AtLine(line, format, args...)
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

// formatHint is the hint that names a format, to say that it is meant.
func formatHint(name string) fmt.Stringer { return advice.Format.With(name) }

// eachHint is the advice for input that may hold several cases.
// If it is one of them already, they must be parted better.
func (o Options) eachHint() any {
	if o.isCase {
		return "put a blank line after each"
	}
	return advice.ReadEach
}

// ifCases is a clause that takes eachHint.
const ifCases = "; if the input holds several cases, %v"

// maybeCases adds to an error that several cases in one input would explain it.
func (o Options) maybeCases(err error) error {
	if errors.Is(err, budget.ErrMemory) {
		return err
	}
	return withClause(err, ifCases, o.eachHint())
}

// withClause adds to an error. If that is about a line, the clause becomes part of its cause.
func withClause(err error, clause string, args ...any) error {
	if placed, ok := err.(*advice.ParseError); ok { //nolint:errorlint // one that is wrapped is not rebuilt
		return &advice.ParseError{Line: placed.Line, Err: withClause(placed.Err, clause, args...)}
	}
	return advice.Errorf("%w"+clause, append([]any{err}, args...)...)
}

const noCellsWarning = "there are no cells, so the pattern is empty; the file may be cut short"

// raggedRow returns the error for a row, counted from 1, whose width is not that of the rows before it.
func raggedRow(line, row, width, widthBefore int) error {
	return errorAt(line, "row %d has %s, but the rows before it have %d", row, plural(width, "cell"), widthBefore)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
