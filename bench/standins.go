package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/vida-life/vida/internal/app/cluster/jobs"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/object"
)

const (
	standIns = 200
	// standInWait is the time of a stand-in's part. All together could do more parts than a server takes.
	standInWait = 20 * time.Millisecond
	// loadTime is how long the rate is taken over, after warmTime.
	warmTime, loadTime = 3 * time.Second, 15 * time.Second
	// mergerFlag makes bench a single stand-in. That is started first, and so is the merger, in a process of its own.
	mergerFlag = "-stand-in"
)

// A standIn merges as a worker does, but only waits for a part, and then gives the census of other soups as its own.
type standIn struct {
	queue.Kind
	census *object.Tally
}

func (s standIn) Work(ctx context.Context, t *queue.Task) (any, error) {
	var part object.Range
	if err := t.Read(&part); err != nil {
		return nil, err
	}
	queue.Sleep(ctx, standInWait)
	census := *s.census
	census.Ranges = []object.Range{part}
	return map[string]any{"to": part.To, "tally": &census}, nil
}

func openCluster(ctx context.Context, url string) (*queue.Cluster, func(), error) {
	conn, err := nats.Connect(url)
	if err != nil {
		return nil, nil, err
	}
	c, err := queue.Open(ctx, conn, queue.Options{Trouble: func(error, time.Duration) error { return nil }})
	return c, conn.Close, err
}

// runStandIn is one worker, with a connection of its own.
func runStandIn(ctx context.Context, url string, census *object.Tally) error {
	c, disconnect, err := openCluster(ctx, url)
	if err != nil {
		return err
	}
	defer disconnect()
	return c.Work(ctx, queue.WorkerOptions{
		Name: "stand-in", Threads: 1, MaxMemory: 1 << 30,
		Open: func(ctx context.Context, j *queue.Job) (queue.Kind, error) {
			kind, err := jobs.Open(ctx, j)
			return standIn{kind, census}, err
		},
		Note: func(string, ...any) {}, LastTrouble: func() string { return "" },
	})
}

// runMerger takes the server's URL, and the file of a part's census.
func runMerger(args []string) error {
	census, err := readCensus(args[1])
	if err != nil {
		return err
	}
	return runStandIn(context.Background(), args[0], census)
}

func readCensus(path string) (*object.Tally, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	census, err := object.ReadTally(file)
	return census, errors.Join(err, file.Close())
}

// standIns measures the parts a second that one server and one merger sustain.
func (b *bench) standIns() error {
	for _, symmetry := range []string{"C1", "D8_1"} {
		if err := b.load(symmetry); err != nil {
			return err
		}
	}
	return nil
}

// load gives each part the census of two seconds of real soups, and the job that of twenty to begin with.
func (b *bench) load(symmetry string) error {
	soups := []string{"soups", "-n", "2^50", "--seed", b.soupSeed(), "--symmetry", symmetry, "-o"}
	part, whole := b.path(symmetry+"-part.json"), b.path(symmetry+".json")
	_, errPart := run([]int{3}, b.vida, append(soups, part, "--threads", "1", "--timeout", "2s")...)
	_, errWhole := run([]int{3}, b.vida, append(soups, whole, "--timeout", "10s")...)
	census, errCensus := readCensus(part)
	begun, errBegun := readCensus(whole)
	self, errSelf := os.Executable()
	if err := errors.Join(errPart, errWhole, errCensus, errBegun, errSelf); err != nil {
		return err
	}

	t, err := b.startTestbed()
	if err != nil {
		return err
	}
	defer t.server.stop()
	name, err := t.submit(append(append([]string{"--slice", standInWait.String(), "--"}, soups...), whole)...)
	if err != nil {
		return err
	}
	merger, err := startDaemon(self, mergerFlag, t.url, part)
	if err != nil {
		return err
	}
	defer merger.stop()
	rate, err := t.rateUnderLoad(name, census)
	if err != nil {
		return err
	}
	row(symmetry+": objects in a part's census, and in the job's", "%d, %d", len(census.Objects), len(begun.Objects))
	row("parts a second", "%.0f", rate)
	for i, d := range []*daemon{t.server, merger} {
		megabytes := residentPeak(d.Process.Pid)
		d.stop()
		busy := (d.ProcessState.UserTime() + d.ProcessState.SystemTime()).Seconds() / (warmTime + loadTime).Seconds()
		row([]string{"the server", "the merger"}[i], "%.0f MB, %.2f cores", megabytes, busy)
	}
	return nil
}

// rateUnderLoad runs the other stand-ins, and returns the parts of a job that are merged in a second.
func (t *testbed) rateUnderLoad(name string, census *object.Tally) (float64, error) {
	ctx, stop := context.WithCancel(context.Background())
	var group sync.WaitGroup
	defer group.Wait()
	defer stop()
	c, disconnect, err := openCluster(ctx, t.url)
	if err != nil {
		return 0, err
	}
	defer disconnect()
	time.Sleep(time.Second) // for the merger to take the lock
	for range standIns - 1 {
		group.Go(func() { _ = runStandIn(ctx, t.url, census) }) // the roll call shows whether each has run
	}
	time.Sleep(warmTime)
	before, errBefore := c.Record(ctx, name)
	time.Sleep(loadTime)
	after, errAfter := c.Record(ctx, name)
	workers, errWorkers := c.Workers(ctx)
	if err := errors.Join(errBefore, errAfter, errWorkers); err != nil {
		return 0, err
	}
	if len(workers) != standIns || after.Failures > 0 || after.State != queue.Running {
		return 0, fmt.Errorf("%d stand-ins answer, and the job is %s, with %v", len(workers), after.State, after.Recent)
	}
	return float64(after.ClosedParts-before.ClosedParts) / (after.Worked - before.Worked).Seconds(), nil
}

// residentPeak returns the most memory that a running process has had, in MB. It is 0 but on Linux.
func residentPeak(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes float64
	_, _ = fmt.Sscan(line, &kilobytes)
	return kilobytes * 1024 / 1e6
}
