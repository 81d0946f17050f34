// Package cluster is the vida-cluster command, which runs vida's long searches on many machines.
//
// Each command is in the file of its name, but for cancel and remove, which are in end.go. The others are:
//
//	cluster.go  Main, and what the commands share
//	connect.go  --server and the credentials; what to do when a request fails
//	watch.go    telling whoever waits for a job what holds it up
//	outputs.go  which files the result of a job may write
//
// The packages below it are:
//
//	jobs     the kinds of job, and the submitter's side of one
//	queue    parts, outcomes and the ledger, on JetStream
//	server   the embedded NATS server
//	testbed  a server and workers within a test
package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/sys/signals"
	"github.com/vida-life/vida/internal/sys/text"
	"github.com/vida-life/vida/life"
)

// The exit codes, beside those that a job gives.
const (
	exitFailed      = 2
	exitInterrupted = 130
)

// An app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// code is that of the vida command that has been run, if any.
	code int

	connection
	noting sync.Mutex
}

// Main runs the command with the given arguments, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	interruption := signals.New(context.Background())
	defer interruption.Close()
	interruption.Catch()

	root := a.root()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would take os.Args
	_, err := life.InstructionSet()
	if err == nil {
		err = root.ExecuteContext(interruption.Work)
	}
	switch {
	case err == nil:
		return a.code
	case errors.Is(err, context.Canceled):
		a.note("interrupted")
		return exitInterrupted
	}
	a.note("%v", withHint(err))
	return exitFailed
}

// Tree returns every command with its flags and help, for man pages and completions. It is not for running.
func Tree() *cobra.Command { return new(app).root() }

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "vida-cluster",
		Short: "Run vida's long searches on many machines",
		Long: `Run vida's long searches on many machines, with NATS JetStream.

After "--" stands a vida command line: soups, any command with --each, or one hard eden,
parent or find. Its output and its exit code are those that vida would give.`,
		Example: `  vida-cluster run -- soups -n 1e6
  vida-cluster serve --store /var/lib/vida
  vida-cluster work
  vida-cluster submit c4 -- find --period 4 --move 0,-1 --width 11
  vida-cluster result --wait c4`,
		Version:       cli.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		hint := ""
		if errors.As(err, new(*pflag.NotExistError)) && cmd.Flags().Lookup("slice") != nil {
			hint = `the flags of the job stand after "--"; `
		}
		return fmt.Errorf("%w; %ssee '%s --help'", cli.PlainFlagError(err), hint, cmd.CommandPath())
	})
	root.AddCommand(a.run(), a.serve(), a.work(), a.submit(), a.status(), a.result(), a.cancel(), a.remove())
	return root
}

// note writes one line to standard error. Any goroutine may call it.
func (a *app) note(format string, args ...any) {
	a.noting.Lock()
	defer a.noting.Unlock()
	// There is nowhere left to report a failure.
	_, _ = fmt.Fprintln(a.stderr, "vida-cluster:", text.Printable(fmt.Sprintf(format, args...)))
}

// withHint adds to an error what the user can do about it.
func withHint(err error) error {
	for cause, hint := range map[error]string{
		queue.ErrExists:       `give another name, or free this one with "vida-cluster remove"`,
		queue.ErrNoJob:        `"vida-cluster status" lists the jobs`,
		queue.ErrFormat:       "use the version that submitted it",
		queue.ErrFull:         `make room with "vida-cluster remove", or give the server more`,
		queue.ErrNoJetStream:  "start it with --jetstream, or see whether its disk is full",
		queue.ErrNotClustered: "leave out --replicas",
		queue.ErrHalfRemoved:  `"vida-cluster remove --force" finishes that`,
		queue.ErrTooFew:       "start the others, or give --replicas",
	} {
		if errors.Is(err, cause) {
			return fmt.Errorf("%w; %s", err, hint)
		}
	}
	return err
}

// takesName is the check of the arguments for a command about one job.
func takesName(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes the name of one job", cmd.Name())
	}
	return queue.CheckName(args[0])
}
