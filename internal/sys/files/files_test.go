package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// checkFolder fails unless the file at path has the wanted content, and nothing else is in its folder.
func checkFolder(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q, want %q: %v", got, want, err)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v: %v", entries, err)
	}
}

func TestOnlyACommitReplacesAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pattern")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	var drafts Drafts
	draft := func(content string) *Output {
		t.Helper()
		f, err := drafts.Create(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(f, content); err != nil {
			t.Fatal(err)
		}
		return f
	}

	draft("discarded").Discard()
	checkFolder(t, path, "old")

	if err := draft("new").Commit(); err != nil {
		t.Fatal(err)
	}
	checkFolder(t, path, "new")

	late := draft("late")
	drafts.Close()
	if late.Commit() == nil {
		t.Error("a draft was committed after the end of the run")
	}
	checkFolder(t, path, "new")
}

func TestALockIsHeldUntilClose(t *testing.T) {
	path := filepath.Join(t.TempDir(), "census")
	var first, second Drafts
	defer second.Close()
	if err := first.Lock(path); err != nil {
		t.Fatal(err)
	}
	if err := second.Lock(path); !errors.Is(err, ErrLocked) {
		t.Errorf("while it is held: %v", err)
	}
	first.Close()
	if err := second.Lock(path); err != nil {
		t.Errorf("once it is free: %v", err)
	}
}

func TestAReplayGivesAllOfAPipeAgain(t *testing.T) {
	content := strings.Repeat("0123456789", spoolMemory)
	for _, readFirst := range []int{0, 10, spoolMemory, spoolMemory + 1, len(content)} {
		var drafts Drafts
		replay := drafts.Replay(strings.NewReader(content))
		if _, err := io.CopyN(io.Discard, replay, int64(readFirst)); err != nil {
			t.Fatal(err)
		}
		again, err := replay.FromStart()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(again); err != nil || string(got) != content {
			t.Errorf("after %d bytes: got %d of %d: %v", readFirst, len(got), len(content), err)
		}
		drafts.Close()
	}
}
