package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/jobs"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/sys/budget"
)

func (a *app) work() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "work",
		Short: "Do parts of the server's jobs, until stopped",
		Long: `Do parts of the server's jobs, one on each thread, until Ctrl-C or SIGTERM.

A worker may join and leave at any time, and waits for a server that is away.
No job can raise its limits, or have it run a program or touch a file.`,
		Example: "  vida-cluster work --server nats://head:4222 --token-file token --threads 8",
		Args:    cobra.NoArgs,
	}
	limits := addLimits(cmd)
	a.addServer(cmd, usualServer)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := limits.check(); err != nil {
			return err
		}
		a.isPatient = true
		defer a.disconnect()
		c, err := a.connect(cmd.Context())
		if err == nil {
			opts := a.workerOptions(*limits)
			a.note("%s is working for %s, with --threads %d", opts.Name, redacted(a.url()), opts.Threads)
			err = c.Work(cmd.Context(), opts)
		}
		if errors.Is(err, context.Canceled) { // that is how a worker is meant to end
			return nil
		}
		return err
	}
	return cmd
}

// limits is those of a worker. Zero is the default.
type limits struct {
	threads int
	memory  int64
}

func addLimits(cmd *cobra.Command) *limits {
	l := new(limits)
	cmd.Flags().IntVar(&l.threads, "threads", 0, "do at most `N` parts at once (default: one on each core)")
	cli.AddSize(cmd, &l.memory, "max-memory",
		"the memory that the threads share, such as 2GB (default: half of the system's on Linux, else 4GiB)")
	return l
}

func (l limits) check() error {
	if l.threads < 0 {
		return errors.New("--threads cannot be negative")
	}
	return nil
}

// clientMemory is what a worker takes beside its parts, in bytes: its code's data, its buffers and its merging.
const clientMemory = 32 << 20

// workerOptions also holds the garbage collector to the limit.
func (a *app) workerOptions(l limits) queue.WorkerOptions {
	memory := budget.Memory(l.memory).Bytes()
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), memory+clientMemory)) // a negative argument only asks
	host, _ := os.Hostname()
	return queue.WorkerOptions{
		Name:      fmt.Sprintf("%s:%d", cmp.Or(host, "worker"), os.Getpid()),
		Version:   cli.Version(),
		Threads:   budget.Threads(l.threads),
		MaxMemory: memory,
		Open:      jobs.Open,
		Note:      a.note,
		LastTrouble: func() string {
			if err := a.lastTrouble(); err != nil {
				return withHint(err).Error()
			}
			return ""
		},
	}
}
