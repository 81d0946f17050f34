package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	someRelease  = release{version: "v1.2.3", commit: "abc", time: time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)}
	someContents = contents{
		programs:    []file{{"vida", programMode, []byte("program")}},
		notices:     []byte("licence"),
		docs:        []file{{"README.md", plainMode, []byte("readme")}},
		manPages:    []file{{"vida.1", plainMode, []byte("page")}},
		completions: []completion{{"vida.bash", "usr/share/bash-completion/completions/vida", []byte("script")}},
	}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestATarballUnpacksIntoOneFolderWithAProgramThatRuns(t *testing.T) {
	packed := must(archive(someRelease, target{"darwin", "arm64"}, someContents))
	if packed.name != "vida_1.2.3_darwin_arm64.tar.gz" {
		t.Errorf("it is named %s", packed.name)
	}
	var got []string
	members := tar.NewReader(must(gzip.NewReader(bytes.NewReader(packed.data))))
	for {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		name := strings.TrimPrefix(must(header, err).Name, "vida_1.2.3_darwin_arm64/")
		got = append(got, name+" "+header.FileInfo().Mode().String()+" "+string(must(io.ReadAll(members))))
	}
	want := []string{
		"vida -rwxr-xr-x program",
		"LICENSE -rw-r--r-- licence",
		"README.md -rw-r--r-- readme",
		"completions/vida.bash -rw-r--r-- script",
		"man/man1/vida.1 -rw-r--r-- page",
	}
	if !slices.Equal(got, want) {
		t.Errorf("it holds %q", got)
	}
}

func TestWindowsGetsAZip(t *testing.T) {
	packed := must(archive(someRelease, target{"windows", "amd64"}, someContents))
	members := must(zip.NewReader(bytes.NewReader(packed.data), int64(len(packed.data))))
	program := must(fs.ReadFile(members, "vida_1.2.3_windows_amd64/vida"))
	if packed.name != "vida_1.2.3_windows_amd64.zip" || string(program) != "program" {
		t.Errorf("%s holds the program %q", packed.name, program)
	}
}

func TestEveryCommandHasAManPageWithItsFlags(t *testing.T) {
	pages := map[string]string{}
	for _, page := range must(manPages(someRelease)) {
		pages[page.name] = string(page.data)
	}
	for _, cmd := range slices.Concat(trees()[0].Commands(), trees()[1].Commands()) {
		page := pages[cmd.Parent().Name()+"-"+cmd.Name()+".1"]
		if !strings.Contains(page, "--help") || strings.Count(page, ".SH OPTIONS") != 1 {
			t.Errorf("the page of %s is %q", cmd.Name(), page)
		}
	}
	for _, words := range []string{"--back K", "go back K generations", `D2|, D2\\, D2/`} {
		if !strings.Contains(pages["vida-parent.1"], words) {
			t.Errorf("the page of parent lacks %q", words)
		}
	}
	if !strings.Contains(pages["vida.1"], "--version") {
		t.Error("the page of vida lacks --version")
	}
}

func TestTheVersionIsTheTagOrElseTheCommit(t *testing.T) {
	clone := t.TempDir()
	git := func(args ...string) string {
		cmd := exec.Command("git", append([]string{"-C", clone}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_COMMITTER_DATE=2026-01-02T03:04:05Z")
		return must(output(cmd))
	}
	expect := func(version string) {
		t.Helper()
		r := must(describe(clone))
		if r.version != version || r.commit != git("rev-parse", "HEAD") {
			t.Errorf("got %+v, want version %s", r, version)
		}
	}
	git("init")
	git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Start")
	expect("v0.0.0-20260102030405-" + git("rev-parse", "HEAD")[:12])
	git("tag", "v1.2.0")
	expect("v1.2.0")
	if err := os.WriteFile(filepath.Join(clone, "new.go"), nil, plainMode); err != nil {
		t.Fatal(err)
	}
	expect("v1.2.0+dirty")
}

func TestAnUnknownTargetIsRefusedByName(t *testing.T) {
	_, err := parseTargets([]string{"linux/amd64", "plan9/386"})
	if err == nil || !strings.Contains(err.Error(), "plan9/386") {
		t.Errorf("got %v", err)
	}
}
