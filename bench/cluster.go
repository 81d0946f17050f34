package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A daemon is a process that runs until it is stopped.
type daemon struct {
	*exec.Cmd
	output *bufio.Reader
}

func startDaemon(program string, args ...string) (*daemon, error) {
	cmd := exec.Command(program, args...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &daemon{cmd, bufio.NewReader(out)}, cmd.Start()
}

func (d *daemon) stop() {
	_ = d.Process.Kill() // it may have ended
	_ = d.Wait()
}

// A testbed is vida-cluster's own server, with its store on disk.
type testbed struct {
	program, url string
	server       *daemon
	jobs         int
}

func (b *bench) startTestbed() (t *testbed, err error) {
	t = new(testbed)
	if t.program, err = b.build("vida-cluster", module+"/cmd/vida-cluster"); err != nil {
		return nil, err
	}
	store, err := os.MkdirTemp(b.dir, "store")
	if err != nil {
		return nil, err
	}
	if t.server, err = startDaemon(t.program, "serve", "--store", store, "--addr", "127.0.0.1:0"); err != nil {
		return nil, err
	}
	t.url, err = t.server.output.ReadString('\n')
	t.url = strings.TrimSpace(t.url)
	return t, err
}

// submit returns the name of a new job. The arguments may start with flags of submit, and have the "--".
func (t *testbed) submit(args ...string) (name string, err error) {
	t.jobs++
	name = fmt.Sprint("job", t.jobs)
	_, err = run([]int{0}, t.program, slices.Concat([]string{"submit", "--server", t.url, name}, args)...)
	return name, err
}

// run times a job from before it is submitted until its result is printed.
func (t *testbed) run(args ...string) (result, error) {
	began := time.Now()
	name, err := t.submit(append([]string{"--"}, args...)...)
	if err != nil {
		return result{}, err
	}
	r, err := run([]int{0, 1}, t.program, "result", "--server", t.url, "--wait", name)
	r.seconds = time.Since(began).Seconds()
	return r, err
}

// against runs a command by turns on two threads of vida and on the cluster, and returns the median times.
// The outputs must be the same.
func (b *bench) against(t *testbed, rounds int, args ...string) (alone, shared, ratio float64, _ error) {
	var times [3][]float64
	for range rounds {
		one, errOne := run([]int{0, 1}, b.vida, append(args, "--threads", "2")...)
		many, errMany := t.run(args...)
		if err := errors.Join(errOne, errMany); err != nil {
			return 0, 0, 0, err
		}
		if one.output != many.output || one.code != many.code {
			return 0, 0, 0, fmt.Errorf("vida and the cluster disagree on %q", args)
		}
		for i, figure := range []float64{one.seconds, many.seconds, one.seconds / many.seconds} {
			times[i] = append(times[i], figure)
		}
	}
	return median(times[0]), median(times[1]), median(times[2]), nil
}

// cluster times a server and two workers of one thread each, as three processes.
func (b *bench) cluster() error {
	t, err := b.startTestbed()
	if err != nil {
		return err
	}
	defer t.server.stop()
	for range 2 {
		worker, err := startDaemon(t.program, "work", "--server", t.url, "--threads", "1")
		if err != nil {
			return err
		}
		defer worker.stop()
	}

	alone, shared, ratio, err := b.against(t, 3, "soups", "-n", "5e5", "--seed", b.soupSeed(), "--json")
	if err != nil {
		return err
	}
	row("500,000 soups: vida, and the cluster", "%.1f s, %.1f s", alone, shared)
	atLeast("the cluster's speed, times vida's", ratio, 0.9)

	proof := b.path("p3.drat")
	grids, errGrids := b.saveGrids(300, 16, 50)
	tiny, errTiny := b.saveGrids(100_000, 5, 50)
	if err := errors.Join(errGrids, errTiny); err != nil {
		return err
	}
	for _, job := range []struct {
		label string
		args  []string
	}{
		{"eden --each, 300 grids of 16 x 16", []string{"eden", "--each", grids}},
		{"eden --each, 100,000 of 5 x 5", []string{"eden", "--each", tiny}},
		{"no c/6 ship in a width of 8", strings.Fields("find --period 6 --move 0,-1 --width 8")},
		{"no period 3 in 6 x 7, with a proof", []string{"find", "--period", "3", "--box", "6x7", "--proof", proof}},
	} {
		alone, shared, ratio, err := b.against(t, 1, job.args...)
		if err != nil {
			return err
		}
		row(job.label, "%.1f s, %.1f s: %.2f", alone, shared, ratio)
	}
	return b.checkJoinedProof(proof)
}

// saveGrids writes a file of random square grids, and returns its path.
func (b *bench) saveGrids(count, side, percent int) (string, error) {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.Join(strings.Fields(b.soup(i, side, side, percent).String()), ",") + "\n")
	}
	path := b.path(fmt.Sprint("grids", side, ".txt"))
	return path, os.WriteFile(path, []byte(text.String()), 0o600)
}

// checkJoinedProof has drat-trim check the proof that the cluster has written last.
func (b *bench) checkJoinedProof(proof string) error {
	if !b.hasPeer {
		return nil
	}
	cnf, err := b.cnf("--find", "--period", "3", "--box", "6x7")
	if err != nil {
		return err
	}
	r, err := run([]int{0, 1}, "drat-trim", cnf, proof)
	if err == nil && !strings.Contains(r.output, "s VERIFIED") {
		return errors.New("drat-trim rejects the joined proof")
	}
	row("drat-trim verifies the joined proof", "%.1f s", r.seconds)
	return err
}
