// Package testbed gives tests a NATS server and workers in their own process.
package testbed

import (
	"context"
	"crypto/rand"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// Limit is how long anything in a test may take. It is ample for a busy machine under the race detector.
const Limit = 2 * time.Minute

// mostMessage is the server's limit on a message, in bytes. It is a sixtieth of the default, so that tests meet it.
const mostMessage = 16 << 10

// A Testbed is a server, and a client of it.
type Testbed struct {
	*queue.Cluster
	// JetStream is for tests that look at the store, or damage it.
	JetStream jetstream.JetStream
	// Context ends after Limit.
	Context context.Context

	t *testing.T
}

// New starts a server that ends with the test.
func New(t *testing.T) *Testbed {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), Limit)
	t.Cleanup(cancel)
	b := &Testbed{Context: ctx, t: t}
	server, err := natsserver.NewServer(&natsserver.Options{
		JetStream: true, StoreDir: t.TempDir(), DontListen: true, NoSigs: true, MaxPayload: mostMessage,
	})
	b.Check(err)
	server.Start()
	t.Cleanup(func() {
		server.Shutdown()
		server.WaitForShutdown()
	})
	b.Await("the server", func() bool { return server.ReadyForConnections(time.Second) })
	conn, err := nats.Connect("", nats.InProcessServer(server))
	b.Check(err)
	t.Cleanup(conn.Close)
	b.JetStream, err = jetstream.New(conn)
	b.Check(err)
	b.Cluster, err = queue.Open(ctx, conn, queue.Options{Trouble: func(error, time.Duration) error { return nil }})
	b.Check(err)
	return b
}

// Check ends the test at an error.
func (b *Testbed) Check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Await returns once something has come about.
func (b *Testbed) Await(what string, isSo func() bool) {
	b.t.Helper()
	for !isSo() {
		if queue.Sleep(b.Context, 5*time.Millisecond); b.Context.Err() != nil {
			b.t.Fatalf("no time is left to wait for %s", what)
		}
	}
}

// Ended waits for the end of a job, and returns its record.
func (b *Testbed) Ended(j *queue.Job) (r *queue.Record) {
	b.t.Helper()
	b.Await("the end of the job", func() bool {
		var err error
		r, err = j.Record(b.Context)
		b.Check(err)
		return r.State != queue.Running
	})
	return r
}

// An Opener is queue.WorkerOptions.Open.
type Opener = func(context.Context, *queue.Job) (queue.Kind, error)

// Worker starts one, which leaves when the test ends or stop is called.
func (b *Testbed) Worker(threads int, open Opener) (stop func()) {
	const threadMemory = 256 << 20
	return b.WorkerOf(threads, int64(max(1, threads))*threadMemory, open)
}

// WorkerOf is Worker with some memory.
func (b *Testbed) WorkerOf(threads int, memory int64, open Opener) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context)
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = b.Work(ctx, queue.WorkerOptions{ // it ends only with ctx
			Name: rand.Text(), Threads: threads, MaxMemory: memory, Open: open,
			Note: b.t.Logf, LastTrouble: func() string { return "" },
		})
	}()
	stop = func() {
		cancel()
		<-done
	}
	b.t.Cleanup(stop)
	return stop
}
