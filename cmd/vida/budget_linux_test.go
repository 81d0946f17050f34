package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vida-life/vida/internal/app/cli"
)

// The promises of docs/commands.md.
const (
	promptly    = 500 * time.Millisecond // from a time-out or a signal to the exit
	memorySlack = 30e6                   // the bytes by which the process may pass --max-memory
)

func TestEveryCommandKeepsItsBudgets(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a minute")
	}
	dir := t.TempDir()
	writeInputs(t, dir)
	for _, job := range slices.Concat(longJobs, manyCases) {
		t.Run(fmt.Sprintf("%.50s", job), func(t *testing.T) {
			const limit = 150 * time.Millisecond
			if job != largeCase {
				checkEndsPromptly(t, dir, trial{job: job, flags: fmt.Sprint("--timeout ", limit), after: limit}, 3)
			}
			checkEndsPromptly(t, dir, trial{job: job, signal: os.Interrupt, after: limit}, 130)
			checkKeepsToMemory(t, dir, job)
			if drafts, _ := filepath.Glob(filepath.Join(dir, ".*")); len(drafts) > 0 {
				t.Errorf("it left %v", drafts)
			}
		})
	}
}

func checkEndsPromptly(t *testing.T, dir string, tr trial, wantCode int) {
	t.Helper()
	const tries = 3 // the machine may have been busy
	var e ending
	for range tries {
		e = tr.run(t, dir)
		if e.took <= tr.after+promptly {
			break
		}
	}
	if e.code != wantCode || e.took > tr.after+promptly {
		t.Errorf("%s%v: exit code %d after %v: %s", tr.flags, tr.signal, e.code, e.took, e.stderr)
	}
}

func checkKeepsToMemory(t *testing.T, dir, job string) {
	t.Helper()
	const memory = 40e6
	e := trial{job: job, flags: fmt.Sprintf("--timeout 700ms --max-memory %.0f", memory)}.run(t, dir)
	endedWell := e.code == 0 || e.code == 1 || e.code == 3 // a quick machine may reach a verdict
	if !endedWell || e.peak > memory+memorySlack {
		t.Errorf("in %.0f MB: exit code %d with %d MB: %s", memory/1e6, e.code, e.peak/1e6, e.stderr)
	}
}

func TestEveryCommandHasALongJob(t *testing.T) {
	commands := cli.Tree().Commands()
	if len(commands) == 0 {
		t.Fatal("there are no commands")
	}
	for _, cmd := range commands {
		runsIt := func(job string) bool { return strings.HasPrefix(job, cmd.Name()+" ") }
		if !slices.ContainsFunc(longJobs, runsIt) {
			t.Errorf("the budgets of %s are not tested; add a line to longJobs", cmd.Name())
		}
	}
}
