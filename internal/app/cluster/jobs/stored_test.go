package jobs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/app/cluster/testbed"
)

// A dump is all that a server holds of a job that is part done, but for its queues. The files of those never change.
type dump struct {
	Record         json.RawMessage
	Shelf, Objects map[string][]byte
}

// restore stores a job by the names of docs/cluster-methods.md, and by none of the product's code.
func restore(b *testbed.Testbed, d dump) (name string, command []string) {
	var record struct{ ID, Name, Command string }
	b.Check(json.Unmarshal(d.Record, &record))
	ctx, js := b.Context, b.JetStream
	objects, err := js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: "vida_data_" + record.ID})
	b.Check(err)
	for name, data := range d.Objects {
		_, err := objects.PutBytes(ctx, name, data)
		b.Check(err)
	}
	for key, value := range d.Shelf {
		_, err := js.Publish(ctx, "$KV.vida_shelf."+key, value)
		b.Check(err)
	}
	for _, q := range []string{"parts", "outcomes", "locks"} {
		config := jetstream.ConsumerConfig{Durable: record.ID, FilterSubject: "vida." + q + "." + record.ID + ".*"}
		_, err := js.CreateConsumer(ctx, "vida_"+q, config)
		b.Check(err)
	}
	_, err = js.Publish(ctx, "$KV.vida_jobs."+record.Name, d.Record)
	b.Check(err)
	_, err = js.Publish(ctx, "vida.locks."+record.ID+".lock", nil)
	b.Check(err)
	return record.Name, strings.Fields(record.Command)
}

func TestStoredJobsAreFinished(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/format*/*.json")
	if len(paths) < 4 {
		t.Fatalf("there are only %q", paths)
	}
	for _, path := range paths {
		b := testbed.New(t)
		var d dump
		data, err := os.ReadFile(path)
		b.Check(err)
		b.Check(json.Unmarshal(data, &d))
		name, command := restore(b, d)
		j, err := b.Job(b.Context, name)
		b.Check(err)
		if r, err := j.Record(b.Context); err != nil || r.State != queue.Running || r.ClosedParts == 0 {
			t.Errorf("%s is not part done: %+v, %v", path, r, err)
		}
		stop := b.Worker(1, Open)
		if got, want := resultOf(b, j), alone(command...); got != want {
			t.Errorf("%s gave %+v, and not %+v", path, got, want)
		}
		stop()
	}
}
