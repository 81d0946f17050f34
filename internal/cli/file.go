package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// A file is an output that replaces a regular file only once it is whole.
// Anything else, such as a device or a pipe, is written in place.
type file struct {
	out      *os.File
	name     string // as the user gave it
	replaces string // empty if out is written in place
}

func create(path string) (*file, error) {
	f := &file{name: path}
	old, err := os.Stat(path)
	if err == nil {
		// This also refuses a folder, and a file that may not be written.
		if f.out, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil || !old.Mode().IsRegular() {
			return f, f.failure(err)
		}
		if err := f.out.Close(); err != nil {
			return nil, f.failure(err)
		}
	}
	f.replaces = path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		f.replaces = target
	}
	draft := filepath.Join(filepath.Dir(f.replaces), fmt.Sprintf(".vida-%x.tmp", rand.Uint64()))
	if f.out, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil && old != nil {
		if err = f.out.Chmod(old.Mode().Perm()); err != nil {
			f.discard()
		}
	}
	return f, f.failure(err)
}

func (f *file) Write(p []byte) (int, error) {
	n, err := f.out.Write(p)
	return n, f.failure(err)
}

// commit puts the file in its place.
func (f *file) commit() error {
	if f.replaces == "" {
		return f.failure(f.out.Close())
	}
	if err := errors.Join(f.out.Sync(), f.out.Close()); err != nil {
		return f.failure(err)
	}
	return f.failure(os.Rename(f.out.Name(), f.replaces))
}

// discard drops whatever has not been committed.
func (f *file) discard() {
	_ = f.out.Close()
	if f.replaces != "" {
		_ = os.Remove(f.out.Name())
	}
}

func (f *file) failure(err error) error {
	if err == nil {
		return nil
	}
	if failure := new(fs.PathError); errors.As(err, &failure) {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}
