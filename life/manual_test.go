package life_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// Each program on the page is followed by what it prints.
func TestTheManualsProgramsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	page, err := os.ReadFile("../docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	programs := regexp.MustCompile("(?s)```go\n(.*?)```\\s+```text\n(.*?)```").FindAllSubmatch(page, -1)
	if len(programs) != 2 {
		t.Fatalf("the page has %d programs", len(programs))
	}
	for _, program := range programs {
		dir := t.TempDir() // outside the module, so the program cannot import its internal packages
		source, binary := filepath.Join(dir, "main.go"), filepath.Join(dir, "main.exe")
		if err := os.WriteFile(source, program[1], 0o600); err != nil {
			t.Fatal(err)
		}
		build := exec.CommandContext(t.Context(), "go", "build", "-o", binary, source)
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		run := exec.CommandContext(t.Context(), binary)
		run.Dir = dir
		if out, err := run.CombinedOutput(); err != nil || string(out) != string(program[2]) {
			t.Errorf("a program printed\n%sand not\n%s%v", out, program[2], err)
		}
	}
}
