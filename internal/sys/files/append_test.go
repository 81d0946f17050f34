package files

import (
	"cmp"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAppendKeepsAGzippedFileWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows.gz")
	err := os.WriteFile(path, nil, 0o600)
	for _, line := range []string{"one\n", "two\n"} {
		err = cmp.Or(err, Append(path, func(w io.Writer) error {
			_, err := io.WriteString(w, line)
			return err
		}))
	}
	file, errOpen := os.Open(path)
	if err := cmp.Or(err, errOpen); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(unzipped); err != nil || string(got) != "one\ntwo\n" {
		t.Errorf("the file holds %q, with the error %v", got, err)
	}
}
