// Package server is the embedded NATS server, with JetStream.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"

	"github.com/vida-life/vida/internal/sys/files"
)

// Options says how a server is run.
type Options struct {
	// Store is the folder of its streams, which is made if need be. MaxStore bounds their bytes, unless it is 0.
	Store    string
	MaxStore int64
	// IsScratch says that the store need not outlive a power cut. Otherwise each write waits for the disk.
	IsScratch bool

	// Addr is where it listens. If it is nil, only this process can connect.
	Addr *net.TCPAddr
	// Token, unless it is empty, is what each client must give.
	Token string
	// TLS may be nil.
	TLS *tls.Config

	// Warn is told of the server's warnings and errors.
	Warn func(message string)
}

// ErrNoToken is for a server that anyone on the network could use.
var ErrNoToken = errors.New("an address that is not loopback needs credentials")

// ErrCannotWrite is wrapped by the cause of Server.Broken, as when the disk is full.
var ErrCannotWrite = errors.New("the server cannot write its store")

// A Server is running. It must be closed.
type Server struct {
	*nats.Server
	// Broken ends, with a cause, once the server can do no more.
	Broken context.Context
	locks  files.Drafts
}

// readyPoll is how often a server that is starting is asked whether it is ready.
const readyPoll = 100 * time.Millisecond

// Start returns once the server takes clients.
func Start(ctx context.Context, opts Options) (_ *Server, err error) {
	if opts.Addr != nil && !opts.Addr.IP.IsLoopback() && opts.Token == "" {
		return nil, ErrNoToken
	}
	s := new(Server)
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	if err := s.lock(opts.Store); err != nil {
		return nil, err
	}
	if s.Server, err = nats.NewServer(opts.forNATS()); err != nil {
		return nil, err
	}
	log := &logger{warn: opts.Warn}
	s.Broken, log.fail = context.WithCancelCause(context.Background())
	s.SetLogger(log, false, false)
	s.Start()
	for s.Broken.Err() == nil && ctx.Err() == nil {
		if s.ReadyForConnections(readyPoll) {
			return s, nil
		}
	}
	return nil, cmp.Or(context.Cause(s.Broken), ctx.Err())
}

// lock keeps a second server out of a store. Two would ruin it.
func (s *Server) lock(store string) error {
	if err := os.MkdirAll(store, 0o700); err != nil {
		return err
	}
	if err := s.locks.Lock(filepath.Join(store, "server")); errors.Is(err, files.ErrLocked) {
		return fmt.Errorf("another server is using %s", store)
	}
	return nil // where locks do not work, the user must see to it
}

// compactTime is how often the room of what has been deleted is given back. In the two minutes of NATS, the retries at
// a full store take far more than its limit.
const compactTime = 10 * time.Second

func (o Options) forNATS() *nats.Options {
	opts := &nats.Options{
		JetStream: true, StoreDir: o.Store, JetStreamMaxStore: cmp.Or(o.MaxStore, -1), JetStreamMaxMemory: -1,
		SyncAlways: !o.IsScratch, SyncInterval: compactTime, DisableJetStreamBanner: true,
		Authorization: o.Token, TLSConfig: o.TLS,
		DontListen: o.Addr == nil, NoSigs: true,
	}
	if o.Addr != nil {
		opts.Port = cmp.Or(o.Addr.Port, nats.RANDOM_PORT)
	}
	if o.Addr != nil && o.Addr.IP != nil {
		opts.Host = o.Addr.IP.String()
	}
	return opts
}

// Close returns once the store has been written.
func (s *Server) Close() {
	if s.Server != nil {
		s.Shutdown()
		s.WaitForShutdown()
	}
	s.locks.Close()
}

// A logger passes on what has gone wrong, and tells from that when the server can do no more.
type logger struct {
	warn func(string)
	fail context.CancelCauseFunc
}

func (*logger) Noticef(string, ...any) {}
func (*logger) Debugf(string, ...any)  {}
func (*logger) Tracef(string, ...any)  {}

func (l *logger) Warnf(format string, args ...any) { l.warn(fmt.Sprintf(format, args...)) }

// Errorf fails at a write to the store. NATS then takes no more for that stream, in silence, until it is started anew.
func (l *logger) Errorf(format string, args ...any) {
	for _, arg := range args {
		err, _ := arg.(error)
		if failure, ok := errors.AsType[*fs.PathError](err); ok && (failure.Op == "write" || failure.Op == "sync") {
			l.fail(fmt.Errorf("%w: %w", ErrCannotWrite, failure.Err))
			return
		}
	}
	l.Warnf(format, args...)
}

func (l *logger) Fatalf(format string, args ...any) {
	l.fail(fmt.Errorf("the server cannot start: %s", fmt.Sprintf(format, args...)))
}
