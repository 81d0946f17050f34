package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A closing terminal sends SIGHUP twice.
func TestASignalSavesTheWork(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGHUP, syscall.SIGTERM, os.Interrupt} {
		for job, want := range map[string]string{
			"run -n 1e12 --engine dense gosper-gun -o saved": "Gen=",
			"soups -n 1e12 -o saved":                         `"format":"vida census"`,
			"run --each block - -o saved":                    "2o$2o!",
		} {
			dir := t.TempDir()
			cmd := vidaIn(dir, job)
			_, err := cmd.StdinPipe()
			if err := cmp.Or(err, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			waitUntilBusy(t, cmd.Process.Pid)
			_ = cmd.Process.Signal(signal)
			_ = cmd.Process.Signal(signal)
			_ = cmd.Wait() // the exit code tells
			saved, _ := os.ReadFile(filepath.Join(dir, "saved"))
			files, _ := os.ReadDir(dir)
			code := cmd.ProcessState.ExitCode()
			if code != 130 || !strings.Contains(string(saved), want) || len(files) != 1 {
				t.Errorf("%s, %v: exit code %d, files %v, and saved %.80q", job, signal, code, files, saved)
			}
		}
	}
}

func TestTwoSearchesDoNotShareACensusFile(t *testing.T) {
	dir := t.TempDir()
	first := vidaIn(dir, "soups -n 1e12 --threads 1 -o census.json")
	if err := cmp.Or(os.Symlink("census.json", filepath.Join(dir, "alias")), first.Start()); err != nil {
		t.Fatal(err)
	}
	waitUntilBusy(t, first.Process.Pid)
	for _, job := range []string{"soups -n 1e12 --timeout 1s -o census.json", "soups --merge other.json -o alias"} {
		if out, _ := vidaIn(dir, job).CombinedOutput(); !strings.Contains(string(out), "another run is using") {
			t.Errorf("%s: it said %q", job, out)
		}
	}
	// Even a search that is killed lets go.
	_ = first.Process.Kill()
	_ = first.Wait()
	out, _ := vidaIn(dir, "soups -n 1e12 --timeout 200ms -o alias").CombinedOutput()
	if !strings.Contains(string(out), "alias holds") {
		t.Errorf("afterwards it said %q", out)
	}
}

func TestAStalledOutputDoesNotHoldUpSaving(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "many"), []byte(strings.Repeat("3o!\n", 1e5)), 0o600); err != nil {
		t.Fatal(err)
	}
	e := trial{job: "run --each --json many -o saved |", signal: os.Interrupt, after: time.Second}.run(t, dir)
	saved, err := os.ReadFile(filepath.Join(dir, "saved"))
	if e.code != 130 || !strings.HasSuffix(string(saved), "o$o$o!\n") {
		t.Errorf("exit code %d, and saved %d bytes: %v %s", e.code, len(saved), err, e.stderr)
	}
}

// waitUntilBusy returns once a process has had time to start its work: when it has used the processor
// for a third of a second, or else has slept through as long.
func waitUntilBusy(t *testing.T, pid int) {
	const (
		tick      = 10 * time.Millisecond // the unit of the times in /proc
		busyTicks = 30
		// The fields of /proc/PID/stat, counted from 0.
		stateField    = 2
		userTimeField = 13
	)
	for ticksAsleep := 0; ticksAsleep < busyTicks; time.Sleep(tick) {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			t.Fatal(err)
		}
		fields := strings.Fields(string(stat))
		ticksUsed, err := strconv.Atoi(fields[userTimeField])
		switch {
		case err != nil:
			t.Fatal(err)
		case fields[stateField] == "Z":
			t.Fatal("the process has ended")
		case ticksUsed >= busyTicks:
			return
		case fields[stateField] == "S":
			ticksAsleep++
		}
	}
}
