// Package cli is the vida command. Each command has a file, which turns its flags into calls of the library.
// The other files are what the commands share: input, output files, budgets and signals, and --each.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/internal/sys/text"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// The exit codes.
const (
	exitAnswered    = 0
	exitNo          = 1
	exitBadInput    = 2
	exitUndecided   = 3
	exitInterrupted = 130
)

// An outcome is an error that carries its exit code.
type outcome struct {
	code    int
	message string
}

func (o outcome) Error() string { return o.message }

// A sequel is an error with more to say after its cause.
type sequel struct {
	error
	more string
}

func (s sequel) Unwrap() error { return s.error }

// An app is one run of the command: its streams and the flags that commands share.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	meter          *meter
	drafts         *files.Drafts

	input
	output
	world   worldFlag
	threads int
	timeout time.Duration
	memory  memoryFlag

	// each is the flag. With it, each case gets a copy of the app in which job is set.
	each bool
	job  *job

	// givesVerdict says that --json gets the verdict "unknown" if the work is cut short.
	givesVerdict bool
	// hasWorkToSave says that the command writes what it has reached if it is cut short, within the context saving.
	hasWorkToSave *atomic.Bool
	saving        context.Context
}

// Main runs the command with the given arguments, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	a.meter, a.drafts, a.hasWorkToSave = new(meter), new(files.Drafts), new(atomic.Bool)
	return a.report(a.root(args).Execute())
}

// Tree returns every command with its flags and help, for man pages and completions. It is not for running.
func Tree() *cobra.Command { return new(app).root(nil) }

// root returns the command, set up to run with the given arguments.
func (a *app) root(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "vida",
		Short: "Run Conway's Game of Life forward and backward",
		Long: `Vida runs Conway's Game of Life forward and backward, and says what happens when things collide.

A PATTERN is a file, or "-" or nothing for standard input. Where no such file exists,
a common name (glider, block, r-pentomino, gosper-gun) or an apgcode serves too,
and so does the pattern itself: 010,101,010 or 'bo$2bo$3o!'.

Exit codes: 0 answered, 1 proved no, 2 bad usage or input, 3 undecided, 130 interrupted.`,
		Example:       "  echo 010,101,010 | vida eden\n  vida parent --world free glider",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	commands := map[string]func() *cobra.Command{
		"eden": a.eden, "arrowslit": a.arrowslit, "obi": a.obi, "run": a.run, "parent": a.parent, "cnf": a.cnf, "check": a.check,
		"convert": a.convert, "identify": a.identify, "census": a.census, "collide": a.collide, "sweep": a.sweep, "soups": a.soups,
		"render": a.render, "text": a.text, "serve": a.serve,
	}
	for name, command := range commands {
		// Start-up is most of a small task's time, so a command that is named is the only one built.
		if len(args) == 0 || args[0] == name || commands[args[0]] == nil {
			root.AddCommand(command())
		}
	}
	return root
}

// report prints an error as one line, and returns the exit code.
func (a *app) report(err error) int {
	o := a.outcomeOf(err)
	if o.message != "" {
		a.note("%s", o.message)
	}
	return o.code
}

// outcomeOf returns the exit code for an error, and what to say.
func (a *app) outcomeOf(err error) (o outcome) {
	switch {
	case err == nil:
		return outcome{code: exitAnswered}
	case errors.Is(err, syscall.EPIPE): // whoever was reading has seen enough
		return outcome{code: exitBadInput}
	case errors.As(err, &o):
	case errors.Is(err, context.Canceled):
		o = outcome{exitInterrupted, "interrupted"}
	case errors.Is(err, context.DeadlineExceeded):
		o = outcome{exitUndecided, fmt.Sprintf("undecided: the time limit of %v ran out", a.timeout)}
	case errors.Is(err, object.ErrUnsettled):
		o = outcome{exitUndecided, hints.Say(err)}
	case errors.Is(err, life.ErrMemory):
		o = outcome{exitUndecided, hints.Say(err) + " (--max-memory sets it)"}
	default:
		o = outcome{exitBadInput, hints.Say(err)}
	}
	if s, ok := errors.AsType[sequel](err); ok {
		o.message += "; " + s.more
	}
	return o
}

// isCutShort reports whether work ended for want of time or memory, or at an interruption.
func isCutShort(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) || errors.Is(err, life.ErrMemory)
}

func (a *app) warn(warning error) { a.note("warning: %s", hints.Say(warning)) }

// note writes one line to standard error. Whatever it quotes stays text.
func (a *app) note(format string, args ...any) {
	a.meter.stop()
	line := text.Printable(a.job.label() + strings.TrimSpace(fmt.Sprintf(format, args...)))
	_, _ = fmt.Fprintln(a.stderr, "vida:", line) // there is nowhere left to report a failure
}
