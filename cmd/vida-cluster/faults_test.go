//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/oracle"
)

const (
	// soups takes about three seconds of one core, in a hundred parts or so.
	soups = "soups -n 50000 --json"
	// quickly has the parts of a worker that has died go to another within a second.
	quickly = "--lease 1s --slice 30ms"
)

// census is what vida prints for soups. Any soup that is lost or counted twice changes it.
var census = sync.OnceValue(func() string {
	var out bytes.Buffer
	cli.Main(strings.Fields(soups), nil, &out, new(bytes.Buffer))
	return out.String()
})

func (s *site) checkCensus(result ending) {
	s.Helper()
	if result.code != 0 || result.out != census() {
		s.Errorf("the job gave %.500v", fmt.Sprint(result))
	}
}

// moments returns some random shares of a job, in order. They leave time for each fault to meet the job running.
func moments(seed uint64, count int) (shares []float64) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range count {
		shares = append(shares, 0.7*random.Float64())
	}
	slices.Sort(shares)
	return shares
}

// merger returns the one of some workers that has said that it merges.
func (s *site) merger(workers []*process) (place int) {
	s.await("a merger", func() bool {
		place = slices.IndexFunc(workers, func(p *process) bool { return p.said("merging") > 0 })
		return place >= 0
	})
	return place
}

func TestWorkersAndMergersAreKilled(t *testing.T) {
	s := newSlowSite(t)
	s.serve("")
	c, _ := s.client()
	s.expect(0, "", "vida-cluster submit job "+quickly+" -- "+soups)
	workers := []*process{s.work(), s.work()}
	for i, share := range moments(1, 6) {
		s.awaitShare(c, "job", share)
		victim := (s.merger(workers) + i) % 2 // by turns the merger and the other
		workers[victim].kill()
		workers[victim] = s.work()
	}
	s.checkCensus(s.run("vida-cluster result --wait job"))
	if job := s.status().Jobs[0]; job.Failures == 0 || job.State != "done" || job.Done != "50000" {
		t.Errorf("%+v", job)
	}
}

func TestTheServerIsKilled(t *testing.T) {
	s := newSlowSite(t)
	server := s.serve("")
	c, _ := s.client()
	s.expect(0, "", "vida-cluster submit job "+quickly+" -- "+soups)
	result := s.start("vida-cluster result --wait job")
	s.await("the wait to begin", func() bool { return result.said("it has no worker") > 0 })
	s.work()
	s.work()
	for _, share := range moments(2, 3) {
		s.awaitShare(c, "job", share)
		server.kill()
		server = s.serve("")
	}
	s.checkCensus(result.end())
}

// Each worker is frozen once, and so the merger is, until the other has had its parts and its lock.
func TestAFrozenWorkerAnswersLate(t *testing.T) {
	s := newSlowSite(t)
	s.serve("")
	c, _ := s.client()
	s.expect(0, "", "vida-cluster submit job "+quickly+" -- "+soups)
	workers := []*process{s.work(), s.work()}
	for _, share := range moments(3, 2) {
		s.awaitShare(c, "job", share/2)
		frozen := s.merger(workers)
		other := workers[1-frozen]
		merged := other.said("merging")
		s.check(workers[frozen].Process.Signal(syscall.SIGSTOP))
		s.await("the other to merge", func() bool { return other.said("merging") > merged })
		time.Sleep(200 * time.Millisecond)
		s.check(workers[frozen].Process.Signal(syscall.SIGCONT))
		workers = []*process{other, workers[frozen]}
	}
	s.checkCensus(s.run("vida-cluster result --wait job"))
}

func TestCasesAndProofsOutliveKills(t *testing.T) {
	s := newSlowSite(t)
	server := s.serve("")
	c, _ := s.client()
	var grids strings.Builder
	for seed := range uint64(1500) {
		grids.WriteString(oracle.Soup(seed, 12, 12, 55).String() + "\n\n")
	}
	s.write("grids.txt", grids.String())
	s.write("torus.txt", oracle.Soup(1, 14, 14, 50).String())
	workers := []*process{s.work(), s.work()}
	for name, command := range map[string]string{
		"cases": "eden --each grids.txt",
		"proof": "parent --world torus torus.txt --proof torus.drat",
	} {
		s.expect(0, "", "vida-cluster submit "+name+" "+quickly+" -- "+command)
		s.await("a first part", func() bool {
			r, err := c.Record(s.ctx, name)
			return err == nil && r.ClosedParts > 0
		})
		server.kill()
		workers[0].kill()
		server = s.serve("")
		workers = []*process{workers[1], s.work()}
		got := s.run("vida-cluster result --wait " + name)
		want := s.run("vida " + strings.TrimSuffix(command, "--proof torus.drat"))
		if got.code != want.code || got.out != want.out {
			t.Errorf("%s gave %.500v", command, fmt.Sprint(got))
		}
	}
	s.expect(0, "Verified", "vida check --world torus torus.txt torus.drat")
}

func (s *site) freePorts(count int) (ports []int) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		s.check(err)
		defer func() { s.check(listener.Close()) }()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}

func TestThreeServersLoseTheirLeader(t *testing.T) {
	s := newSlowSite(t)
	ports := s.freePorts(6)
	servers := map[string]*process{}
	var urls []string
	for i, name := range []string{"a", "b", "c"} {
		s.write(name+".conf", fmt.Sprintf(`server_name: %s
listen: 127.0.0.1:%d
jetstream { store_dir: %[1]s }
cluster { name: three, listen: 127.0.0.1:%[3]d, routes: ["nats://127.0.0.1:%d", "nats://127.0.0.1:%d"] }
`, name, ports[i], ports[3+i], ports[3+(i+1)%3], ports[3+(i+2)%3]))
		servers[name] = s.start("nats-server " + name + ".conf")
		urls = append(urls, fmt.Sprint("nats://127.0.0.1:", ports[i]))
	}
	s.url = strings.Join(urls, ",")
	c, js := s.client()
	s.expect(0, "", "vida-cluster submit job "+quickly+" -- "+soups)
	s.work()
	s.work()
	s.awaitShare(c, "job", moments(4, 1)[0]/2)

	records, err := js.Stream(s.ctx, "KV_vida_jobs")
	s.check(err)
	info := records.CachedInfo()
	if info.Config.Replicas != 3 || info.Config.AllowDirect {
		t.Errorf("the records are kept as %+v", info.Config)
	}
	servers[info.Cluster.Leader].kill()
	s.checkCensus(s.run("vida-cluster result --wait job"))
	s.expect(0, "Evolved", "vida-cluster run --server "+s.url+" -- eden --each 010,101,010")
}

func TestTheStoreIsFull(t *testing.T) {
	s := newSlowSite(t)
	s.serve("--max-store 2MB")
	c, js := s.client()
	s.write("vast.txt", oracle.Soup(1, 4200, 4200, 50).String())
	s.write("large.txt", oracle.Soup(1, 2000, 2000, 50).String())
	s.expect(2, "store is full", "vida-cluster submit vast -- run --each vast.txt")
	s.expect(2, "no job named vast", "vida-cluster remove vast")
	s.expect(0, "", "vida-cluster submit large -- run --each large.txt")
	s.expect(0, "", "vida-cluster cancel large")

	s.expect(0, "", "vida-cluster submit job "+quickly+" -- "+soups)
	s.work()
	s.awaitShare(c, "job", 0.1)
	_, err := js.CreateStream(s.ctx, jetstream.StreamConfig{Name: "filler"})
	s.check(err)
	s.await("the job to be held up", func() bool {
		for range 1000 { // the job frees a little as it goes
			if _, err := js.Publish(s.ctx, "filler", make([]byte, 20_000)); err != nil {
				break
			}
		}
		return strings.Contains(s.run("vida-cluster status job").out, "store is full")
	})
	s.expect(3, "still running", "vida-cluster result job")
	s.expect(0, "", "vida-cluster remove large")
	s.checkCensus(s.run("vida-cluster result --wait job"))
}

func TestTheDiskIsFull(t *testing.T) {
	s := newSlowSite(t)
	server := s.serveAs("cramped", "")
	s.expect(0, "", "vida-cluster submit job "+quickly+" -- "+soups)
	s.work()
	if e := server.end(); e.code != 2 || !strings.Contains(e.errors, "cannot write its store") {
		t.Fatalf("%+v", e)
	}
	s.serve("")
	s.checkCensus(s.run("vida-cluster result --wait job"))
	s.expect(2, "cannot write its store", "cramped run "+quickly+" -- "+soups)
}

func TestAPartThatAlwaysFailsEndsTheJobWithItsCause(t *testing.T) {
	s := newSite(t)
	s.serve("")
	s.start("vida-cluster work --max-memory 100kB")
	s.expect(0, "", "vida-cluster submit job "+quickly+" -- parent --back 9 r-pentomino")
	s.expect(3, "has failed: not enough memory", "vida-cluster result --wait job")
	if job := s.status().Jobs[0]; job.State != "failed" || job.Failures != 5 || !strings.Contains(job.Cause, "memory") {
		t.Errorf("%+v", job)
	}
	s.expect(0, "", "vida-cluster submit next -- run --each --to bits 111")
	s.expect(0, "1\n1\n1\n", "vida-cluster result --wait next")
}

func TestCasesGoToTheWorkerThatHasTheMemory(t *testing.T) {
	s := newSlowSite(t)
	s.serve("")
	var grids strings.Builder
	for seed := range uint64(200) {
		grids.WriteString(oracle.Soup(seed, 12, 12, 55).String() + "\n\n")
	}
	s.write("grids.txt", grids.String())
	s.start("vida-cluster work --threads 1 --max-memory 1MB")
	s.expect(0, "", "vida-cluster submit small "+quickly+" -- eden --each grids.txt")
	s.expect(3, "200 undecided", "vida-cluster result --wait small")
	s.work()
	s.await("both workers", func() bool { return len(s.status().Workers) == 2 })
	s.expect(0, "", "vida-cluster submit mixed "+quickly+" -- eden --each grids.txt")
	if got, want := s.run("vida-cluster result --wait mixed"), s.run("vida eden --each grids.txt"); got != want {
		t.Errorf("%.500v", fmt.Sprint(got))
	}
}

func TestARemovedJobStaysRemovedAfterACrash(t *testing.T) {
	s := newSite(t)
	server := s.serve("")
	s.work()
	for _, name := range []string{"kept", "removed"} {
		s.expect(0, "", "vida-cluster submit "+name+" -- soups -n 1000")
		s.expect(0, "", "vida-cluster result --wait "+name)
	}
	s.expect(0, "", "vida-cluster remove removed")
	server.kill()
	s.serve("")
	if jobs := s.status().Jobs; len(jobs) != 1 {
		t.Errorf("%+v", jobs)
	}
	s.expect(0, "", "vida-cluster submit removed -- eden 1")
}

func TestAWorkerRefusesAJobOfAnotherVersion(t *testing.T) {
	s := newSite(t)
	s.serve("")
	_, js := s.client()
	s.expect(0, "", "vida-cluster submit newer -- eden 1")
	records, err := js.KeyValue(s.ctx, "vida_jobs")
	s.check(err)
	entry, err := records.Get(s.ctx, "newer")
	s.check(err)
	_, err = records.Put(s.ctx, "newer", bytes.Replace(entry.Value(), []byte(`"format":1`), []byte(`"format":2`), 1))
	s.check(err)

	worker := s.work()
	s.await("the refusal", func() bool { return worker.said("it has format 2") > 0 })
	s.expect(0, "refuses it", "vida-cluster status")
	s.expect(2, "it has format 2", "vida-cluster result --wait newer")
	s.expect(0, "Evolved", "vida-cluster run --server "+s.url+" -- eden 1")

	// The job is as it was, for a worker that can read it.
	_, err = records.Put(s.ctx, "newer", entry.Value())
	s.check(err)
	s.work()
	s.expect(0, "Evolved", "vida-cluster result --wait newer")
	if job := s.status().Jobs[0]; job.Failures > 0 {
		t.Errorf("%+v", job)
	}
}
