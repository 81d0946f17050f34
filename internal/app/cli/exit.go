package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/vida-life/vida/internal/sys/text"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// The exit codes.
const (
	exitAnswered    = 0
	exitNo          = 1 // proved: there is no parent, or the proof is rejected
	exitBadInput    = 2 // also bad usage, and a failed read or write
	exitUndecided   = 3
	exitInterrupted = 130 // as a shell reports a process that Ctrl-C has ended
)

// A status is an exit code, and the line to print with it, if any.
// An action returns one as its error to choose the code itself. Any other error gets its code from statusOf.
type status struct {
	code    int
	message string
}

func (s status) Error() string { return s.message }

// A partialResult is the error that cut work short, with a detail that says what became of the work.
type partialResult struct {
	error
	detail string
}

func (p partialResult) Unwrap() error { return p.error }

// report prints an error as one line, and returns the exit code.
func (a *app) report(err error) int {
	s := a.statusOf(err)
	if s.message != "" {
		a.note("%s", s.message)
	}
	return s.code
}

// statusOf returns the exit code for an error, and what to say.
func (a *app) statusOf(err error) status {
	s, isChosen := errors.AsType[status](err)
	halt, isHalt := errors.AsType[Halt](err)
	switch {
	case err == nil:
		return status{code: exitAnswered}
	case errors.Is(err, syscall.EPIPE): // whoever was reading has seen enough
		return status{code: exitBadInput}
	case isChosen:
	case isHalt:
		s = status{halt.Code, halt.Message}
	case errors.Is(err, context.Canceled):
		s = status{exitInterrupted, "interrupted"}
	case errors.Is(err, context.DeadlineExceeded):
		s = status{exitUndecided, fmt.Sprintf("undecided: the time limit of %v ran out", a.timeout)}
	case errors.Is(err, object.ErrUnsettled):
		s = status{exitUndecided, a.say(err)}
	case errors.Is(err, life.ErrMemory):
		s = status{exitUndecided, a.say(err) + " (--max-memory sets it)"}
	default:
		s = status{exitBadInput, a.say(err)}
	}
	if partial, ok := errors.AsType[partialResult](err); ok {
		s.message += "; " + partial.detail
	}
	return s
}

// isCutShort reports whether work ended for want of time or memory, at an interruption, or at a Remote's halt.
func isCutShort(err error) bool {
	return errors.As(err, new(Halt)) ||
		errors.Is(err, context.DeadlineExceeded) ||
		errors.Is(err, context.Canceled) ||
		errors.Is(err, life.ErrMemory)
}

func (a *app) warn(warning error) { a.note("warning: %s", a.say(warning)) }

// note writes one line to standard error. A control character in what it quotes becomes a space.
func (a *app) note(format string, args ...any) {
	a.meter.stop()
	line := text.Printable(a.job.label() + strings.TrimSpace(fmt.Sprintf(format, args...)))
	_, _ = fmt.Fprintln(a.stderr, "vida:", line) // there is nowhere left to report a failure
}
