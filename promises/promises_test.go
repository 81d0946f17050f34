package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The command's side of the promises needs no tool but Go, so every run of the tests holds it.
func TestTheFactsOfEachReleaseHold(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the command")
	}
	releases, err := releasesIn("..")
	if err != nil {
		t.Fatal(err)
	}
	tree, err := build("..", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, release := range releases {
		if err := checkFacts(release, tree); err != nil {
			t.Errorf("%s:\n%v", release, err)
		}
	}

	t.Run("and each one that is gone is named", func(t *testing.T) {
		gone := []string{
			"command vida teleport",
			"command vida run --warp takes a value",
			"command vida run --json takes a value",
			"command vida run --to takes pdf",
			"command vida run -z is --output",
			"key colour",
			"shape run --json -n 2^64 glider: .population is a number",
			"shape run --json -n 2^64 glider: exit code 1",
			"route POST /api/universes/{id}/undo: .can_teleport is a boolean",
			`same soups --json --merge stored/life.json: .soups is "4"`,
		}
		release := t.TempDir()
		if err := os.CopyFS(release, os.DirFS(releases[0])); err != nil {
			t.Fatal(err)
		}
		facts := "command vida run\n" + strings.Join(gone, "\n")
		if err := os.WriteFile(filepath.Join(release, factsFile), []byte(facts), 0o600); err != nil {
			t.Fatal(err)
		}
		want := "- gone: " + strings.Join(gone, "\n- gone: ")
		if err := checkFacts(release, tree); err == nil || err.Error() != want {
			t.Errorf("got %v\nwant %s", err, want)
		}
	})
}

func TestOnlyAnIncompatibleChangeToTheAPIFails(t *testing.T) {
	if testing.Short() || os.Getenv("CI") == "" {
		t.Skip("it fetches and builds apidiff, so it runs only where CI is set")
	}
	t.Chdir("..")
	source, release := t.TempDir(), t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(source, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const released = "package life\nconst Box = 2\ntype Options struct{ N int }\nfunc Run(int) {}\n"
	write("go.mod", "module example.com/m\ngo 1.26\n")
	write("life/life.go", released)
	if err := recordAPI(release, source); err != nil {
		t.Fatal(err)
	}
	for _, change := range []struct{ from, to, want string }{
		{"N int", "N, M int", ""},
		{"func Run", "func Walk() {}\nfunc Run", ""},
		{"func Run", "func Walk", "Run: removed"},
		{"Run(int)", "Run(int, ...int)", "Run: changed"},
		{"Box = 2", "Box = 3", "Box: value changed"},
		{"N int", "N int; Progress func()", "comparable"},
	} {
		write("life/life.go", strings.Replace(released, change.from, change.to, 1))
		err := checkAPI(release, source)
		if (err == nil) != (change.want == "") || err != nil && !strings.Contains(err.Error(), change.want) {
			t.Errorf("with %q in place of %q: got %v, want %q", change.to, change.from, err, change.want)
		}
	}
}
