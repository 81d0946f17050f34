package queue

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/vida-life/vida/internal/sys/budget"
)

// A Payload is data of any size, in a form that fits in a message. It is cut into segments, each compressed by itself.
// A single small one is inline. Others are in the job's object store, under a name that is never used again.
type Payload struct {
	Inline   []byte `json:"inline,omitempty"`
	Object   string `json:"object,omitempty"`
	Segments int    `json:"segments,omitempty"`
	// Size is the bytes of the data.
	Size int64 `json:"size"`
}

const (
	// segmentBytes is the most data in one object. With more, a transfer that fails has more to repeat.
	segmentBytes = 4 << 20
	// segmentTime is how long the transfer of one may take, which allows for a link of 1 Mbit/s.
	segmentTime = 45 * time.Second
	// mostInline is the largest inline payload, in bytes. A record has two, and is read often.
	mostInline = 16 << 10
	// mostChunk is the largest message of an object, in bytes: the default of NATS.
	mostChunk = 128 << 10
	// The shares of the server's limit on a message that those two may take. JSON adds a third to a payload.
	inlineShare, chunkShare = 8, 2
	// jsonCopies is how many times over a payload may be in memory while it is unpacked.
	jsonCopies = 4
)

// ErrGone is for a payload that has been discarded.
var ErrGone = errors.New("some data of the job is no longer in the store")

var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithWindowSize(1<<20)) // the options are valid
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(segmentBytes), zstd.WithDecoderConcurrency(1))
		return d
	})
)

// Pack stores a value as JSON.
func (j *Job) Pack(ctx context.Context, value any) (Payload, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return Payload{}, err
	}
	if len(data) <= segmentBytes {
		packed := encoder().EncodeAll(data, nil)
		if len(packed) <= min(mostInline, int(j.conn.MaxPayload())/inlineShare) {
			return Payload{Inline: packed, Size: int64(len(data))}, nil
		}
	}
	return j.Put(ctx, bytes.NewReader(data))
}

// Unpack is the inverse of Pack, and of Put for JSON. It refuses a value that would not fit in the job's memory.
func (j *Job) Unpack(ctx context.Context, p Payload, value any) error {
	data, err := j.Bytes(ctx, p)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// Bytes is Get into memory. It refuses what would not fit.
func (j *Job) Bytes(ctx context.Context, p Payload) ([]byte, error) {
	if p.Size > segmentBytes { // that much is needed for any transfer
		if err := budget.Memory(j.MaxMemory).Check(jsonCopies*float64(p.Size), "the job's data"); err != nil {
			return nil, err
		}
	}
	var data bytes.Buffer
	err := j.Get(ctx, p, &data)
	return data.Bytes(), err
}

// Put stores data, and never inline.
func (j *Job) Put(ctx context.Context, r io.Reader) (Payload, error) {
	p := Payload{Object: rand.Text()}
	var segment bytes.Buffer
	for {
		segment.Reset()
		n, err := io.CopyN(&segment, r, segmentBytes)
		if n == 0 && errors.Is(err, io.EOF) {
			return p, nil
		}
		if err == nil || errors.Is(err, io.EOF) {
			err = j.putSegment(ctx, p.segment(p.Segments), encoder().EncodeAll(segment.Bytes(), nil))
		}
		if err != nil {
			return Payload{}, err
		}
		p.Segments++
		p.Size += n
	}
}

func (p Payload) segment(i int) string { return fmt.Sprint(p.Object, "-", i) }

func (j *Job) putSegment(ctx context.Context, name string, packed []byte) error {
	return j.persistFor(ctx, transferTime(len(packed)), func(ctx context.Context) error {
		chunk := min(mostChunk, j.conn.MaxPayload()/chunkShare)
		meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(chunk)}}
		_, err := j.objects.Put(ctx, meta, bytes.NewReader(packed))
		return err
	})
}

// transferTime returns how long some bytes may take.
func transferTime(bytes int) time.Duration {
	return requestTime + segmentTime*time.Duration(min(bytes, segmentBytes))/segmentBytes
}

// Get writes the data of a payload.
func (j *Job) Get(ctx context.Context, p Payload, w io.Writer) error {
	left := p.Size
	for i := range max(1, p.Segments) {
		packed, err := p.Inline, error(nil)
		if p.Segments > 0 {
			packed, err = j.getSegment(ctx, p.segment(i), int(min(left, segmentBytes)))
		}
		if err != nil {
			return err
		}
		data, err := decoder().DecodeAll(packed, nil)
		if left -= int64(len(data)); err != nil || left < 0 {
			return errDamaged
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	if left != 0 {
		return errDamaged
	}
	return nil
}

var errDamaged = errors.New("some data of the job is damaged")

// misses is how often an object is not found before it counts as gone. A replica may not have it yet.
const misses = 5

func (j *Job) getSegment(ctx context.Context, name string, size int) (packed []byte, err error) {
	for miss := range misses {
		isMissing := false
		err := j.persistFor(ctx, transferTime(size), func(ctx context.Context) error {
			object, err := j.objects.Get(ctx, name)
			if isMissing = errors.Is(err, jetstream.ErrObjectNotFound); isMissing {
				return nil
			}
			if err == nil {
				packed, err = io.ReadAll(io.LimitReader(object, 2*segmentBytes))
				err = errors.Join(err, object.Close())
			}
			return err
		})
		if err != nil || !isMissing {
			return packed, err
		}
		if j.Replicas > 1 {
			Sleep(ctx, firstRetry<<miss)
		}
	}
	return nil, ErrGone
}

// discard frees the room of a payload. If that fails, it stays until the job is removed.
func (j *Job) discard(ctx context.Context, p Payload) {
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	bucket := objectBucket(j.ID)
	for i := range p.Segments {
		info, err := j.objects.GetInfo(ctx, p.segment(i))
		if err != nil {
			return
		}
		meta := "$O." + bucket + ".M." + base64.URLEncoding.EncodeToString([]byte(info.Name))
		_ = j.purge(ctx, objectStream(j.ID), meta, "$O."+bucket+".C."+info.NUID) // see bucketStream
	}
}

// Shelve stores a small value under a key, unless one is there. It returns the one that is.
func Shelve[T any](ctx context.Context, j *Job, key string, value *T) (*T, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	err = j.persist(ctx, func(ctx context.Context) error {
		_, err := j.shelf.Update(ctx, j.ID+"."+key, data, 0) // no key has had that revision
		if !isConflict(err) {
			return err
		}
		first, err := j.shelf.Get(ctx, j.ID+"."+key)
		if err == nil {
			data = first.Value()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	value = new(T)
	return value, json.Unmarshal(data, value)
}

// ShelfKeys returns those that have a value.
func (j *Job) ShelfKeys(ctx context.Context) (keys []string, err error) {
	prefix := bucketSubject(shelfBucket, j.ID+".")
	var subjects map[string]uint64
	err = j.persistFor(ctx, segmentTime, func(ctx context.Context) (err error) {
		subjects, err = j.subjects(ctx, bucketStream(shelfBucket), prefix+">")
		return err
	})
	for subject := range subjects {
		keys = append(keys, strings.TrimPrefix(subject, prefix))
	}
	return keys, err
}

// Shelved returns the value of a key, or nil if it has none.
func Shelved[T any](ctx context.Context, j *Job, key string) (*T, error) {
	entry, err := j.get(ctx, j.shelf, j.ID+"."+key)
	if entry == nil {
		return nil, err
	}
	value := new(T)
	return value, json.Unmarshal(entry.Value(), value)
}
