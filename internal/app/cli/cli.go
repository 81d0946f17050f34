package cli

import (
	"fmt"
	"io"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
)

// commands has the function that builds each command, by its name.
var commands = map[string]func(*app) *cobra.Command{
	"arrowslit": (*app).arrowslit,
	"catalysts": (*app).catalysts,
	"census":    (*app).census,
	"check":     (*app).check,
	"cnf":       (*app).cnf,
	"collide":   (*app).collide,
	"convert":   (*app).convert,
	"eden":      (*app).eden,
	"edit":      (*app).edit,
	"find":      (*app).find,
	"identify":  (*app).identify,
	"names":     (*app).names,
	"obi":       (*app).obi,
	"parent":    (*app).parent,
	"render":    (*app).render,
	"run":       (*app).run,
	"serve":     (*app).serve,
	"soups":     (*app).soups,
	"sweep":     (*app).sweep,
	"text":      (*app).text,
}

// An app is one run of the command: its streams, and the flags that commands share.
// With --each, each case gets a copy, so whatever the copies must share is behind a pointer.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	meter          *meter
	drafts         *files.Drafts

	input
	output
	budgets

	each      bool // the flag
	takesEach bool // the command has it
	job       *job // the case that this copy answers, and nil without --each

	// givesVerdict says that --json gets the verdict "unknown" if the work is cut short.
	givesVerdict bool

	task task // of the command, if it takes --each
	// remote, if set, does the long work, and order gets the patterns that are read.
	remote Remote
	order  *Order
	// nextStored, if set, stands for the reading of a pattern.
	nextStored func() (*life.Pattern, error)
}

// Main runs the command with the given arguments, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return newApp(stdin, stdout, stderr).main(args)
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{
		stdin:   stdin,
		stdout:  stdout,
		stderr:  stderr,
		meter:   new(meter),
		drafts:  new(files.Drafts),
		budgets: budgets{hasWorkToSave: new(atomic.Bool)},
	}
}

func (a *app) main(args []string) int {
	if _, err := life.InstructionSet(); err != nil {
		return a.report(err)
	}
	return a.report(a.root(args).Execute())
}

// Tree returns every command with its flags and help, for man pages and completions. It is not for running.
func Tree() *cobra.Command { return new(app).root(nil) }

// root returns the command, set up to run with the given arguments.
func (a *app) root(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "vida",
		Short: "Run Conway's Game of Life forward and backward",
		Long: `Vida runs Conway's Game of Life forward and backward, says what happens when things collide,
and finds new patterns.

A PATTERN is a file, or "-" or nothing for standard input. Where no such file exists,
a name that "vida names" lists (glider, herschel, gosper-gun) or an apgcode serves
too, and so does the pattern itself: 010,101,010 or 'bo$2bo$3o!'.

Exit codes: 0 answered, 1 proved no, 2 bad usage or input, 3 undecided, 130 interrupted.

VIDA_SIMD=avx512, avx2, neon or none chooses the instruction set, which --version names.`,
		Example:       "  echo 010,101,010 | vida eden\n  vida parent --world free glider",
		Version:       Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would take os.Args
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", PlainFlagError(err), cmd.CommandPath())
	})
	// Start-up is most of a small task's time, so a command that is named is the only one built.
	if len(args) > 0 && commands[args[0]] != nil {
		root.AddCommand(commands[args[0]](a))
		return root
	}
	for _, build := range commands {
		root.AddCommand(build(a))
	}
	return root
}
