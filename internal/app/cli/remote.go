package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/parent"
)

// A command can have its long work done on other machines. It runs as usual, but calls a Remote where it would call
// the library. So its checks, its output and its exit code are those of one machine.
//
// It may run twice: once to hand the work over, and later, perhaps elsewhere, to give the result. The second run takes
// its input from the Order, and reads none.

// A Remote does the work of one command. A method that is given work hands it over, unless that has been done.
type Remote interface {
	// IsHandedOver reports whether the work has been handed over.
	IsHandedOver() bool
	// Output returns the file to write for -o, --proof or --picture. The path is empty if the flag is not given.
	Output(flag, path string) (string, error)

	// These stand for object.Soups, parent.Find and find.Prove. Drat is nil if no proof is wanted.
	Soups(ctx context.Context, seed string, soups object.Range, opts *object.SoupOptions) (*object.Tally, error)
	Parent(ctx context.Context, target *life.Pattern, opts *parent.Options) (parent.Result, error)
	Find(ctx context.Context, drat io.Writer, p find.Problem, opts *find.Options) (find.Result, error)

	// HandOver takes the entries of a command with --each, and Entries gives them back.
	HandOver(ctx context.Context, entries iter.Seq2[Entry, error]) error
	Entries(ctx context.Context) iter.Seq2[Entry, error]
	// Answer waits for the answer to an entry, which is counted from 0. They must be asked for in order.
	Answer(ctx context.Context, place int64) (Answer, error)
	// EachAnswer gives every answer to take, as soon as it is there, until that returns false.
	EachAnswer(ctx context.Context, take func(place int64, a Answer) bool) error
}

// ErrHandedOver is for a Remote that will not wait for the result. It ends the command in silence, with exit code 0.
var ErrHandedOver error = status{code: exitAnswered}

// A Halt is why a Remote has no result, or only some of one. The command ends as it does at a time-out.
type Halt struct {
	Code    int
	Message string
}

func (h Halt) Error() string { return h.Message }

// An Order is a command line, with what it has read. It is stored as JSON.
type Order struct {
	// Args is bytes, since the name of a file need not be UTF-8.
	Args [][]byte `json:"args"`
	// Patterns has those that the command has read, in that order. The cases of --each are not among them.
	Patterns []StoredPattern `json:"patterns,omitempty"`

	// These are set from the flags, before the Remote is given work.
	Threads   int           `json:"-"`
	Timeout   time.Duration `json:"-"`
	MaxMemory int64         `json:"-"`
	// Note writes a line to standard error, clear of the line of progress.
	Note func(format string, args ...any) `json:"-"`
}

// NewOrder returns the order for a command line.
func NewOrder(args []string) *Order {
	o := new(Order)
	for _, arg := range args {
		o.Args = append(o.Args, []byte(arg))
	}
	return o
}

// words returns the command line, and refuses one whose command cannot be a job.
func (o *Order) words() (args []string, err error) {
	for _, arg := range o.Args {
		args = append(args, string(arg))
	}
	jobs := []string{"soups", "find", "eden", "parent", "arrowslit", "obi", "run", "identify", "census"}
	if len(args) == 0 || !slices.Contains(jobs, args[0]) {
		return nil, errNoJob
	}
	return args, nil
}

var errNoJob = errors.New("a job is soups, a command with --each, or one eden, parent or find")

// Delegate is Main for a command whose work a Remote does.
func Delegate(order *Order, remote Remote, stdin io.Reader, stdout, stderr io.Writer) int {
	a := newApp(stdin, stdout, stderr)
	a.remote, a.order = remote, order
	order.Note = a.note
	if remote.IsHandedOver() {
		a.replay(order)
	}
	args, err := order.words()
	if err != nil {
		return a.report(err)
	}
	return a.main(args)
}

// takeRemote refuses what cannot be done by a Remote, and settles where the outputs go.
func (a *app) takeRemote(cmd *cobra.Command) error {
	if a.remote == nil {
		return nil
	}
	a.order.Threads, a.order.MaxMemory = a.threads, int64(a.memory)
	if !a.each {
		a.order.Timeout = a.timeout
		if err := checkSingleJob(cmd); err != nil {
			return err
		}
	}
	var errs [3]error
	a.file, errs[0] = a.remote.Output("output", a.file)
	a.proof, errs[1] = a.remote.Output("proof", a.proof)
	a.picture, errs[2] = a.remote.Output("picture", a.picture)
	return cmp.Or(errs[:]...)
}

// checkSingleJob refuses a command without --each, unless its work can be cut into parts.
func checkSingleJob(cmd *cobra.Command) error {
	barred, ok := map[string][]string{
		"soups":  {"merge", "show"},
		"eden":   {"core", "picture"},
		"parent": {"min", "near", "count", "all", "limit"},
		"find":   {"min", "count", "all", "limit", "checkpoint"},
	}[cmd.Name()]
	if !ok {
		return fmt.Errorf("%s is a job only with --each", cmd.Name())
	}
	if i := slices.IndexFunc(barred, func(name string) bool { return isOn(cmd, name) }); i >= 0 {
		return fmt.Errorf("%s --%s cannot be cut into parts; run it with vida", cmd.Name(), barred[i])
	}
	return nil
}

// searchParent is parent.Find, here or elsewhere.
func (a *app) searchParent(ctx context.Context, target *life.Pattern, opts *parent.Options) (parent.Result, error) {
	switch {
	case a.job != nil:
		return a.job.searchParent(ctx, target, opts)
	case a.remote != nil:
		return a.remote.Parent(ctx, target, opts)
	}
	return parent.Find(ctx, target, opts)
}

// searchPattern is find.Prove, here or elsewhere. If drat is nil, it is find.Any.
func (a *app) searchPattern(
	ctx context.Context, drat io.Writer, p find.Problem, opts *find.Options,
) (find.Result, error) {
	switch {
	case a.remote != nil:
		return a.remote.Find(ctx, drat, p, opts)
	case drat != nil:
		return find.Prove(ctx, drat, p, opts)
	}
	return find.Any(ctx, p, opts)
}
