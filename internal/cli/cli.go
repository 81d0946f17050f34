// Package cli is the vida command. Each command has a file: flags in, one library call, output out.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/format"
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
	meter          meter

	input
	output
	world   worldFlag
	threads int
	timeout time.Duration
	memory  memoryFlag
}

// Main runs the command with the given arguments, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "vida",
		Short: "Run Conway's Game of Life forward and backward",
		Long: `Vida runs Conway's Game of Life forward and backward, and says what happens when things collide.

A PATTERN is a file, or "-" or nothing for standard input. Where no such file exists,
a common name (glider, block, r-pentomino, gosper-gun) or an apgcode serves too.

Exit codes: 0 answered, 1 proved no, 2 bad usage or input, 3 undecided, 130 interrupted.`,
		Example:       "  echo 010,101,010 | vida eden\n  vida parent --world free glider",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(append([]string{}, args...))
	root.SetOut(stdout)
	root.SetErr(stderr)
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
	return a.report(root.Execute())
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}

// report prints an error as one line, and returns the exit code.
func (a *app) report(err error) int {
	var o outcome
	switch {
	case err == nil:
		return exitAnswered
	case errors.Is(err, syscall.EPIPE): // whoever was reading has seen enough
		return exitBadInput
	case errors.As(err, &o):
	case errors.Is(err, context.Canceled):
		o = outcome{exitInterrupted, "interrupted"}
	case errors.Is(err, context.DeadlineExceeded):
		o = outcome{exitUndecided, fmt.Sprintf("undecided: the time limit of %v ran out", a.timeout)}
	case errors.Is(err, object.ErrUnsettled):
		o = outcome{exitUndecided, err.Error()}
	case errors.Is(err, life.ErrMemory):
		o = outcome{exitUndecided, err.Error() + " (--max-memory sets it)"}
	default:
		o = outcome{exitBadInput, err.Error()}
	}
	if s, ok := errors.AsType[sequel](err); ok {
		o.message += "; " + s.more
	}
	a.note("%s", o.message)
	return o.code
}

// note writes one line to standard error. Whatever it quotes stays text.
func (a *app) note(text string, args ...any) {
	a.meter.stop()
	_, _ = fmt.Fprintln(a.stderr, "vida:", format.Printable(strings.TrimSpace(fmt.Sprintf(text, args...)))) // there is nowhere left to report a failure
}

// interruptible returns a context that ends at the first Ctrl-C; a second one
// kills. Catching signals starts two threads, so unless there may be files to
// clean up, that waits until the task has proved not to be a small one.
func interruptible(parent context.Context, atOnce bool) (context.Context, func()) {
	ctx, cancel := context.WithCancel(parent)
	catch := func() {
		caught, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		context.AfterFunc(caught, func() {
			stop()
			cancel()
		})
	}
	if atOnce {
		catch()
		return ctx, cancel
	}
	timer := time.AfterFunc(5*time.Millisecond, catch)
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}

// command finishes a command that takes an optional file: it adds the budget flags, and runs work within them.
func (a *app) command(cmd *cobra.Command, work func(ctx context.Context, args []string) error) *cobra.Command {
	flags := cmd.Flags()
	flags.IntVar(&a.threads, "threads", 0, "use at most `N` threads (default: all cores)")
	flags.DurationVar(&a.timeout, "timeout", 0, "give up after this `time`, such as 30s, with exit code 3")
	flags.Var(&a.memory, "max-memory", "use at most this much memory, such as 2GB (default: half of the system's)")
	if cmd.Args == nil {
		cmd.Args = cobra.MaximumNArgs(1)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if a.threads < 0 || a.timeout < 0 {
			return errors.New("--threads and --timeout cannot be negative")
		}
		if a.outputArg > 0 && len(args) > a.outputArg {
			if a.file != "" {
				return errors.New("give the output once: as OUT, or with -o")
			}
			a.file = args[a.outputArg]
		}
		if err := cmp.Or(a.checkOutput(), a.checkPicture()); err != nil {
			return err
		}
		ctx, stop := interruptible(cmd.Context(), a.file != "" || a.proof != "" || a.picture != "")
		defer stop()
		if a.timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, a.timeout)
			defer cancel()
		}
		if a.memory > 0 {
			debug.SetMemoryLimit(int64(a.memory))
		}
		a.meter.start(a.stderr)
		defer a.meter.stop()
		return work(ctx, args)
	}
	return cmd
}
