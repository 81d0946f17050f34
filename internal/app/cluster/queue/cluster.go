package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A workQueue is a stream that keeps each message until it is acknowledged. A job has a consumer of its own on each.
type workQueue string

// The work queues. Stored jobs hold these names.
const (
	parts    workQueue = "parts"
	outcomes workQueue = "outcomes"
	locks    workQueue = "locks"
)

var workQueues = []workQueue{parts, outcomes, locks}

func (q workQueue) stream() string { return "vida_" + string(q) }

// subject takes a job's ID and a part's, either of which may be "*".
func (q workQueue) subject(job, part string) string {
	return fmt.Sprintf("vida.%s.%s.%s", q, job, part)
}

// The key-value buckets.
const (
	// jobBucket has the record of each job, by its name.
	jobBucket = "vida_jobs"
	// shelfBucket has values that never change, by a job's ID and a key of its own.
	shelfBucket = "vida_shelf"
)

// These subjects are not stored. A message that is lost on one costs only time.
const (
	jobsChanged   = "vida.signal.jobs"
	rollCall      = "vida.signal.workers"
	partSubject   = "vida.signal.part."
	demandSubject = "vida.signal.demand."
)

const (
	// requestTime is how long one request may take. With less, a server that is busy with its disk is taken for lost.
	// With more, one that is lost holds a client up for longer.
	requestTime = 5 * time.Second
	// A request that has failed is tried again after firstRetry, and then after twice as long each time.
	firstRetry, lastRetry = 50 * time.Millisecond, 2 * time.Second
	// usualReplicas is the fewest with which a cluster can lose a server.
	usualReplicas = 3
)

// Options says how to use a server.
type Options struct {
	// Replicas is how many servers hold what this client creates. The default is three in a cluster, and else one.
	Replicas int
	// Trouble is told of each request that has failed, and for how long it has been tried. If it returns nil, the
	// request is tried again. It may be called from any goroutine.
	Trouble func(err error, tried time.Duration) error
}

// A Cluster is Vida's streams and buckets on a server. Any goroutine may use it.
type Cluster struct {
	Options
	conn        *nats.Conn
	js          jetstream.JetStream
	jobs, shelf jetstream.KeyValue
}

// Open creates whatever the server lacks.
func Open(ctx context.Context, conn *nats.Conn, opts Options) (*Cluster, error) {
	js, err := jetstream.New(conn, jetstream.WithPublishAsyncTimeout(requestTime))
	if err != nil {
		return nil, err
	}
	c := &Cluster{Options: opts, conn: conn, js: js}
	return c, c.persist(ctx, func(ctx context.Context) (err error) {
		for _, q := range workQueues {
			if err := c.openQueue(ctx, q); err != nil {
				return err
			}
		}
		if c.shelf, err = c.openBucket(ctx, shelfBucket); err != nil {
			return err
		}
		c.jobs, err = c.openBucket(ctx, jobBucket)
		return err
	})
}

// openQueue creates a work queue, unless it is there. The first one settles the replicas, if they are not given.
func (c *Cluster) openQueue(ctx context.Context, q workQueue) error {
	stream, err := c.js.Stream(ctx, q.stream())
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		config := jetstream.StreamConfig{
			Name:      q.stream(),
			Subjects:  []string{q.subject("*", "*")},
			Retention: jetstream.WorkQueuePolicy,
			Discard:   jetstream.DiscardNew,
			Replicas:  cmp.Or(c.Replicas, usualReplicas),
		}
		stream, err = c.js.CreateStream(ctx, config)
		if c.Replicas == 0 && hasCode(err, notClustered) {
			config.Replicas = 1
			stream, err = c.js.CreateStream(ctx, config)
		}
	}
	if err == nil && c.Replicas == 0 {
		c.Replicas = stream.CachedInfo().Config.Replicas
	}
	return err
}

// openBucket returns a bucket that is read only from its leader. A replica may lag, and deny that a job exists.
func (c *Cluster) openBucket(ctx context.Context, name string) (jetstream.KeyValue, error) {
	stream, err := c.js.Stream(ctx, bucketStream(name))
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		_, err = c.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, Replicas: c.Replicas})
		if err == nil {
			stream, err = c.js.Stream(ctx, bucketStream(name))
		}
	}
	if err != nil {
		return nil, err
	}
	if config := stream.CachedInfo().Config; config.AllowDirect && config.Replicas > 1 {
		config.AllowDirect = false
		if _, err := c.js.UpdateStream(ctx, config); err != nil {
			return nil, err
		}
	}
	return c.js.KeyValue(ctx, name)
}

// The streams and subjects behind buckets, as NATS specifies them. A purge of those works even when the store is full,
// and leaves no marker behind. The buckets' own deletions do neither.

func bucketStream(bucket string) string       { return "KV_" + bucket }
func bucketSubject(bucket, key string) string { return "$KV." + bucket + "." + key }

// purge removes the messages of some subjects from a stream.
func (c *Cluster) purge(ctx context.Context, name string, subjects ...string) error {
	stream, err := c.js.Stream(ctx, name)
	for _, subject := range subjects {
		if err == nil {
			err = stream.Purge(ctx, jetstream.WithPurgeSubject(subject))
		}
	}
	return err
}

// subjects returns how many messages a stream has on each subject that matches a filter.
func (c *Cluster) subjects(ctx context.Context, name, filter string) (map[string]uint64, error) {
	stream, err := c.js.Stream(ctx, name)
	if err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(filter))
	if err != nil {
		return nil, err
	}
	return info.State.Subjects, nil
}

// JetStream's codes for errors that its client has no name for.
const (
	notClustered     jetstream.ErrorCode = 10074
	noPeers          jetstream.ErrorCode = 10005
	accountExceeded  jetstream.ErrorCode = 10002
	serverExceeded   jetstream.ErrorCode = 10023
	storageExceeded  jetstream.ErrorCode = 10047
	streamStoreFault jetstream.ErrorCode = 10077
)

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	fault, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, fault.ErrorCode)
}

// These are wrapped by the errors that Options.Trouble is told of.
var (
	ErrFull         = errors.New("the server's store is full")
	ErrNoJetStream  = errors.New("the server has JetStream turned off")
	ErrNotClustered = errors.New("the server is not in a cluster, and so keeps one copy")
	ErrTooFew       = errors.New("too few servers are up for the replicas")
	errUnreachable  = errors.New("the server does not answer")
)

// explain says what the failure of a request means.
func (c *Cluster) explain(err error) error {
	hasJetStream, _ := c.conn.ConnectedServerJetStream()
	isAlone := c.conn.IsConnected() && c.conn.ConnectedClusterName() == "" // else another server may have it
	switch {
	case errors.Is(err, nats.ErrNoResponders) && isAlone && !hasJetStream:
		return ErrNoJetStream
	case hasCode(err, accountExceeded, serverExceeded, storageExceeded, streamStoreFault):
		fault, _ := errors.AsType[*jetstream.APIError](err)
		return fmt.Errorf("%w (%s)", ErrFull, fault.Description)
	case hasCode(err, notClustered):
		return ErrNotClustered
	case hasCode(err, noPeers):
		return ErrTooFew
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return ErrNoJetStream
	case !c.conn.IsConnected(), errors.Is(err, context.DeadlineExceeded), errors.Is(err, nats.ErrTimeout),
		errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrNoStreamResponse):
		return errUnreachable
	}
	return err
}

// persist makes some requests until they succeed, or Options.Trouble gives up. They must do no harm if they are
// repeated, since one that seems to fail may have been carried out.
func (c *Cluster) persist(ctx context.Context, requests func(context.Context) error) error {
	return c.persistFor(ctx, requestTime, requests)
}

// persistFor is persist with another time for each try.
func (c *Cluster) persistFor(ctx context.Context, limit time.Duration, requests func(context.Context) error) error {
	start := time.Now()
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		try, cancel := context.WithTimeout(ctx, limit)
		err := requests(try)
		cancel()
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case c.conn.IsClosed():
			return fmt.Errorf("the connection is closed: %w", cmp.Or(c.conn.LastError(), err))
		}
		if err := c.Trouble(c.explain(err), time.Since(start)); err != nil {
			return err
		}
		Sleep(ctx, wait)
	}
}

// Sleep returns after some time, or when ctx ends.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// listen gives the messages of a subject that is not stored to a handler, until ctx ends.
func (c *Cluster) listen(ctx context.Context, subject string, handle nats.MsgHandler) error {
	subscription, err := c.conn.Subscribe(subject, handle)
	if err == nil {
		context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	}
	return err
}

// signal publishes a message that is not stored, and may be lost.
func (c *Cluster) signal(subject string, data []byte) { _ = c.conn.Publish(subject, data) }
