package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/app/cluster/server"
)

func (a *app) run() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run -- COMMAND...",
		Short: "Run a job to its end, with a server and a worker of its own",
		Long: `Run a job to its end, with a server and a worker of its own. That needs no set-up, and opens no port.

With --server, the job goes to that server, whose workers share it with this one.
Either way, the job is removed when the command ends.`,
		Example: "  vida-cluster run -- soups -n 1e6\n" +
			"  vida-cluster run --server nats://head:4222 -- eden --each grids.txt",
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() > 0 || len(args) == 0 {
				return errors.New(`run takes "--" and a vida command, as in: run -- soups -n 1e6`)
			}
			return nil
		},
	}
	r := &runCommand{app: a, limits: addLimits(cmd)}
	settings := addSettings(cmd)
	a.addServer(cmd, "one of its own")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(checkSettings(settings), checkPlaces(cmd, args), r.limits.check()); err != nil {
			return err
		}
		r.run(cmd.Context(), *settings, args)
		return nil
	}
	return cmd
}

// A runCommand is a job, with a worker and perhaps a server.
type runCommand struct {
	*app
	limits *limits
	store  string
	own    *server.Server // nil with --server
}

func (r *runCommand) run(ctx context.Context, settings queue.Settings, args []string) {
	const nameLetters = 6
	s := r.newSubmission("run-"+strings.ToLower(rand.Text()[:nameLetters]), settings, args, r.open)
	defer r.close()

	// The worker outlasts a signal, since it may be the merger, and the command may want what the job has reached.
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	var worker sync.WaitGroup
	s.Waits = true
	s.Started = func(j *queue.Job) error {
		order := s.Order()
		threads, memory := cmp.Or(r.limits.threads, order.Threads), cmp.Or(r.limits.memory, order.MaxMemory)
		opts := r.workerOptions(limits{threads, memory})
		opts.Only, opts.Note = j.ID, func(string, ...any) {}
		r.setPatient(true)
		worker.Go(func() { _ = j.Work(working, opts) }) // the wait meets whatever ends that
		s.Check = r.newWatch(j, order, r.own).check
		return nil
	}
	r.code = s.Submit(s.args, r.stdin, r.stdout, r.stderr)
	stop()
	if r.own == nil {
		worker.Wait()
		r.setPatient(false)
		r.abandon(ctx, s.job)
	} else {
		r.disconnect() // the worker need hand nothing back
		worker.Wait()
	}
}

func (r *runCommand) open(ctx context.Context) (_ *queue.Cluster, err error) {
	if r.server != "" {
		return r.connect(ctx)
	}
	if r.store, err = os.MkdirTemp("", "vida-cluster-"); err != nil {
		return nil, fmt.Errorf("cannot make a temporary store: %w", err)
	}
	r.own, err = server.Start(ctx, server.Options{Store: r.store, IsScratch: true, Warn: func(string) {}})
	if err != nil {
		return nil, err
	}
	r.server = defaultAddr // that is never dialled, but $VIDA_CLUSTER_SERVER might ask for TLS
	return r.connect(ctx, nats.InProcessServer(r.own))
}

func (r *runCommand) close() {
	r.disconnect()
	if r.own != nil {
		r.own.Close()
	}
	if r.store != "" {
		_ = os.RemoveAll(r.store) // it is among the temporary files
	}
}
