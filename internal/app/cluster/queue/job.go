package queue

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A Job is the way to one stored job. Any goroutine may use it.
type Job struct {
	*Cluster
	// ID tells the job from any other that has had its name.
	ID, Name string
	Settings
	// MaxMemory bounds what is unpacked. Zero is the default.
	MaxMemory int64

	plan    Payload
	objects jetstream.ObjectStore
	largest struct { // see MostMemory
		sync.Mutex
		asked  time.Time
		memory int64
	}
}

// These are wrapped by errors about a job's name.
var (
	ErrNoJob       = errors.New("there is no job")
	ErrExists      = errors.New("there is already a job")
	ErrHalfRemoved = errors.New("half removed")
)

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// CheckName refuses a name that NATS could not take in a subject, or the name of a bucket.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		const form = `up to 64 letters, digits, "-" and "_", with a letter or a digit first`
		return fmt.Errorf("%.70q cannot be a job's name; use %s", name, form)
	}
	return nil
}

// An ID is a name, "_", and idLetters random ones.
const idLetters = 12

func nameOf(id string) string { return id[:max(0, len(id)-idLetters-1)] }

const objectPrefix = "vida_data_"

func objectBucket(id string) string { return objectPrefix + id }
func objectStream(id string) string { return "OBJ_" + objectBucket(id) }

// Draft returns a job that can store payloads, but is not yet known by its name. It must be started or abandoned.
func (c *Cluster) Draft(ctx context.Context, name string, settings Settings) (*Job, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	switch entry, err := c.get(ctx, c.jobs, name); {
	case err != nil:
		return nil, err
	case entry != nil:
		return nil, fmt.Errorf("%w named %s", ErrExists, name)
	}
	j := &Job{Cluster: c, ID: name + "_" + rand.Text()[:idLetters], Name: name, Settings: settings}
	return j, c.persist(ctx, func(ctx context.Context) (err error) {
		config := jetstream.ObjectStoreConfig{Bucket: objectBucket(j.ID), Replicas: c.Replicas}
		j.objects, err = c.js.CreateObjectStore(ctx, config)
		return err
	})
}

// mostPulls is how many threads may wait for a part of one job. JetStream's default is 512.
const mostPulls = 1 << 16

// Start stores a draft's plan, and lets workers take it on. The record comes last, so a job that has one is whole.
func (j *Job) Start(ctx context.Context, plan any) (err error) {
	j.plan, err = j.Pack(ctx, plan)
	if err != nil {
		return err
	}
	err = j.persist(ctx, func(ctx context.Context) error {
		for _, q := range workQueues {
			_, err := j.js.CreateOrUpdateConsumer(ctx, q.stream(), jetstream.ConsumerConfig{
				Durable:       j.ID,
				FilterSubject: q.subject(j.ID, "*"),
				AckPolicy:     jetstream.AckExplicitPolicy,
				AckWait:       j.Lease,
				MaxAckPending: -1, // the merger bounds the parts
				MaxDeliver:    -1, // a worker counts, since JetStream would drop a part in silence
				MaxWaiting:    mostPulls,
			})
			if err != nil {
				return err
			}
		}
		_, err := j.js.Publish(ctx, locks.subject(j.ID, "lock"), nil, jetstream.WithExpectLastSequencePerSubject(0))
		if isConflict(err) { // an earlier try has sent it
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	_, err = j.write(ctx, &Record{
		Format: Format, ID: j.ID, Name: j.Name, Submitted: time.Now().UTC(), Settings: j.Settings, Plan: j.plan,
		State: Running,
	}, 0)
	if errors.Is(err, errConflict) {
		if _, _, err = j.read(ctx); errors.Is(err, ErrNoJob) { // else a worker has been quicker than the answer
			return fmt.Errorf("%w named %s", ErrExists, j.Name)
		}
	}
	j.signal(jobsChanged, nil)
	return err
}

// Job returns the job of some name.
func (c *Cluster) Job(ctx context.Context, name string) (*Job, error) {
	r, _, err := c.record(ctx, name)
	if err != nil {
		return nil, err
	}
	j := &Job{Cluster: c, ID: r.ID, Name: name, Settings: r.Settings, plan: r.Plan}
	err = c.persist(ctx, func(ctx context.Context) (err error) {
		if j.objects, err = c.js.ObjectStore(ctx, objectBucket(j.ID)); errors.Is(err, jetstream.ErrBucketNotFound) {
			return nil
		}
		return err
	})
	if err == nil && j.objects == nil {
		return nil, fmt.Errorf("job %s is %w", name, ErrHalfRemoved)
	}
	return j, err
}

// Plan reads what Start has stored.
func (j *Job) Plan(ctx context.Context, plan any) error { return j.Unpack(ctx, j.plan, plan) }

// get returns nil for a key that has no value.
func (c *Cluster) get(ctx context.Context, bucket jetstream.KeyValue, key string) (e jetstream.KeyValueEntry, _ error) {
	err := c.persist(ctx, func(ctx context.Context) (err error) {
		if e, err = bucket.Get(ctx, key); errors.Is(err, jetstream.ErrKeyNotFound) {
			return nil
		}
		return err
	})
	return e, err
}

// Record returns that of the job of some name.
func (c *Cluster) Record(ctx context.Context, name string) (*Record, error) {
	r, _, err := c.record(ctx, name)
	return r, err
}

// record returns the record of a name, and its revision.
func (c *Cluster) record(ctx context.Context, name string) (*Record, uint64, error) {
	if err := CheckName(name); err != nil {
		return nil, 0, err
	}
	entry, err := c.get(ctx, c.jobs, name)
	if entry == nil {
		return nil, 0, cmp.Or(err, fmt.Errorf("%w named %s", ErrNoJob, name))
	}
	r, err := parseRecord(name, entry.Value())
	return r, entry.Revision(), err
}

func (j *Job) read(ctx context.Context) (*Record, uint64, error) {
	r, revision, err := j.record(ctx, j.Name)
	if err == nil && r.ID != j.ID {
		return nil, 0, fmt.Errorf("%w named %s any more, but another", ErrNoJob, j.Name)
	}
	return r, revision, err
}

// Record returns the job's record as it is now.
func (j *Job) Record(ctx context.Context) (*Record, error) {
	r, _, err := j.read(ctx)
	return r, err
}

// State is Record, and also reads the state of the job's Merge. That is left as it is if there has been no merger.
func (j *Job) State(ctx context.Context, state any) (*Record, error) {
	r, _, l, err := j.readLedger(ctx)
	if err != nil || l.State == nil {
		return r, err
	}
	return r, json.Unmarshal(l.State, state)
}

func (j *Job) readLedger(ctx context.Context) (r *Record, revision uint64, l *ledger, err error) {
	for {
		earlier := revision
		r, revision, err = j.read(ctx)
		l = &ledger{Open: map[string]*openPart{}}
		if err == nil && r.Ledger.Size > 0 {
			err = j.Unpack(ctx, r.Ledger, l)
		}
		if !errors.Is(err, ErrGone) || revision == earlier { // else a later ledger has replaced it
			return r, revision, l, err
		}
	}
}

var errConflict = errors.New("the job's record has been changed by another")

// The codes for a write whose revision is not the last. A cluster has one more, for when another is under way.
const wrongRevision, revisionInFlight jetstream.ErrorCode = 10071, 10164

func isConflict(err error) bool { return hasCode(err, wrongRevision, revisionInFlight) }

// write replaces a revision of the record, which is 0 if there is none, and returns the new one.
func (j *Job) write(ctx context.Context, r *Record, revision uint64) (next uint64, err error) {
	data, err := json.Marshal(r)
	if err != nil {
		return 0, err
	}
	err = j.persist(ctx, func(ctx context.Context) (err error) {
		if revision == 0 {
			next, err = j.jobs.Create(ctx, j.Name, data)
		} else {
			next, err = j.jobs.Update(ctx, j.Name, data, revision)
		}
		if !isConflict(err) {
			return err
		}
		// An earlier try may have been carried out, or be under way.
		switch present, errGet := j.jobs.Get(ctx, j.Name); {
		case errors.Is(errGet, jetstream.ErrKeyNotFound) && revision > 0:
			return nil
		case errGet != nil || present.Revision() == revision:
			return err
		case bytes.Equal(present.Value(), data):
			next = present.Revision()
		}
		return nil
	})
	if err == nil && next == 0 {
		return 0, errConflict
	}
	return next, err
}

// Cancel ends the job, unless it has ended. It returns the record.
func (j *Job) Cancel(ctx context.Context) (*Record, error) {
	const fairTries = 3
	for try := 0; ; try++ {
		if try == fairTries { // a merger that is nearer to the server could win every time, so it is stopped first
			ctx = context.WithoutCancel(ctx) // or the job could be left running, with no queues
			if err := j.dropQueues(ctx, j.ID); err != nil {
				return nil, err
			}
		}
		r, revision, err := j.read(ctx)
		if err == nil && r.State == Running {
			r.State = Cancelled
			_, err = j.write(ctx, r, revision)
		}
		switch {
		case err == nil:
			return r, j.dropQueues(ctx, j.ID)
		case !errors.Is(err, errConflict):
			return nil, err
		}
	}
}

// dropQueues takes a job off the work queues, which stops its workers. Until its lock is gone, some merger would.
func (c *Cluster) dropQueues(ctx context.Context, id string) error {
	defer c.signal(jobsChanged, nil)
	return c.persist(ctx, func(ctx context.Context) error {
		for _, q := range workQueues {
			if err := c.purge(ctx, q.stream(), q.subject(id, "*")); err != nil {
				return err
			}
			err := c.js.DeleteConsumer(ctx, q.stream(), id)
			if err != nil && !errors.Is(err, jetstream.ErrConsumerNotFound) {
				return err
			}
		}
		return nil
	})
}

// Abandon removes all that the job has stored.
func (j *Job) Abandon(ctx context.Context) error {
	switch _, _, err := j.read(ctx); {
	case errors.Is(err, ErrNoJob), errors.Is(err, ErrFormat): // the name is not this job's
		return j.dropData(ctx, j.ID)
	case err != nil:
		return err
	}
	return j.Remove(ctx, j.Name)
}

// Remove removes a job of any format, and whatever a submitter that died has left under its name.
// It works when the store is full.
func (c *Cluster) Remove(ctx context.Context, name string) error {
	_, _, missing := c.record(ctx, name)
	if missing != nil && !errors.Is(missing, ErrNoJob) && !errors.Is(missing, ErrFormat) {
		return missing
	}
	var ids []string
	err := c.persist(ctx, func(ctx context.Context) error {
		buckets := c.js.ObjectStoreNames(ctx)
		ids = nil
		for bucket := range buckets.Name() {
			if id, ok := strings.CutPrefix(bucket, objectPrefix); ok && nameOf(id) == name {
				ids = append(ids, id)
			}
		}
		return buckets.Error()
	})
	for _, id := range ids {
		err = cmp.Or(err, c.dropData(ctx, id))
	}
	switch {
	case err != nil || errors.Is(missing, ErrNoJob) && ids != nil:
		return err
	case errors.Is(missing, ErrNoJob):
		return missing
	}
	// Without a marker of deletion, a server that has crashed brings back an old revision of the record.
	return c.persist(ctx, func(ctx context.Context) error {
		err := c.jobs.Delete(ctx, name)
		if errors.Is(c.explain(err), ErrFull) {
			return c.purge(ctx, bucketStream(jobBucket), bucketSubject(jobBucket, name))
		}
		return err
	})
}

func (c *Cluster) dropData(ctx context.Context, id string) error {
	if err := c.dropQueues(ctx, id); err != nil {
		return err
	}
	return c.persist(ctx, func(ctx context.Context) error {
		if err := c.purge(ctx, bucketStream(shelfBucket), bucketSubject(shelfBucket, id+".>")); err != nil {
			return err
		}
		if err := c.js.DeleteObjectStore(ctx, objectBucket(id)); !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
		return nil
	})
}

// Size returns the bytes of a job's payloads, or 0 if the server does not say.
func (c *Cluster) Size(ctx context.Context, id string) uint64 {
	stream, err := c.js.Stream(ctx, objectStream(id))
	if err != nil {
		return 0
	}
	return stream.CachedInfo().State.Bytes
}

// Records returns those of all jobs, the oldest first. One that cannot be read has no state.
func (c *Cluster) Records(ctx context.Context) (records []*Record, err error) {
	var names []string
	err = c.persist(ctx, func(ctx context.Context) (err error) {
		if names, err = c.jobs.Keys(ctx); errors.Is(err, jetstream.ErrNoKeysFound) {
			return ctx.Err()
		}
		return cmp.Or(err, ctx.Err()) // the list ends in silence at a time-out
	})
	for _, name := range names {
		r, _, err := c.record(ctx, name)
		switch {
		case r != nil:
			records = append(records, r)
		case !errors.Is(err, ErrNoJob):
			return nil, err
		}
	}
	slices.SortFunc(records, func(a, b *Record) int {
		return cmp.Or(a.Submitted.Compare(b.Submitted), cmp.Compare(a.Name, b.Name))
	})
	return records, err
}
