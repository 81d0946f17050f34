package oracle

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Data returns the files of the public test data that match a glob. It skips
// the test where that data does not lie beside the repository, in ../shared/data.
func Data(t *testing.T, glob string) []string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	dir := filepath.Join(filepath.Dir(source), "..", "..", "..", "shared", "data")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the public test data, ../shared/data, is absent")
	}
	files, err := filepath.Glob(filepath.Join(dir, glob))
	if err != nil || len(files) == 0 {
		t.Fatalf("no test data matches %s: %v", glob, err)
	}
	return files
}

// Program returns the path of the first of some programs that is installed.
// If none is, it skips the test, or fails it in CI, which installs them.
func Program(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not on PATH", names[0])
	}
	t.Skipf("%s is not on PATH", names[0])
	return ""
}
