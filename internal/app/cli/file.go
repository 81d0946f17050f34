package cli

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A file is an output. A regular file is replaced by a draft, once that is whole.
// Anything else, such as a device, a pipe or a stream that the shell has opened, is written in place.
type file struct {
	name   string // as the user gave it
	out    io.Writer
	handle *os.File     // nil for standard output and standard error
	packer *gzip.Writer // nil unless the name ends in .gz

	replaces string // empty if it is written in place
	drafts   *drafts
}

// create opens an output, which must be committed or discarded.
func (a *app) create(path string) (*file, error) {
	f := &file{name: path, drafts: a.drafts, out: a.streamAt(path)}
	if f.out == nil {
		if err := f.open(); err != nil {
			return nil, f.failure(err)
		}
		f.out = f.handle
	}
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		f.packer = gzip.NewWriter(f.out)
		f.out = f.packer
	}
	return f, nil
}

// streamAt returns standard output or standard error if path leads to it, as /dev/stdout does, and else nil.
func (a *app) streamAt(path string) io.Writer {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, stream := range []io.Writer{a.stdout, a.stderr} {
		if os.SameFile(info, statOf(stream)) {
			return stream
		}
	}
	return nil
}

// statOf describes the file behind a stream. It returns nil if there is none.
func statOf(stream any) fs.FileInfo {
	handle, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, _ := handle.Stat() // nil for a stream that is closed
	return info
}

func (f *file) open() error {
	target, isDescriptor := followLinks(f.name)
	old, err := os.Stat(f.name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !isDescriptor:
		return f.openDraft(target)
	case err != nil:
		return err
	}
	// This also refuses a folder, and a file that may not be written.
	f.handle, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil || isDescriptor || !old.Mode().IsRegular() {
		return err
	}
	if err := cmp.Or(f.handle.Close(), f.openDraft(target)); err != nil {
		return err
	}
	if err := f.handle.Chmod(old.Mode().Perm()); err != nil {
		f.discard()
		return err
	}
	return nil
}

func (f *file) openDraft(target string) (err error) {
	f.replaces = target
	f.handle, err = f.drafts.create(filepath.Dir(target), 0o666)
	return err
}

// followLinks returns the path that symbolic links lead to, whether or not a file is there yet.
// It stops at one that stands for an open file descriptor, such as /dev/fd/3.
func followLinks(path string) (target string, isDescriptor bool) {
	const mostLinks = 40 // as in Linux
	for range mostLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(cmp.Or(folder, ".")); err == nil {
			folder, path = resolved, filepath.Join(resolved, name)
		}
		if folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd" {
			return path, true
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = link
		if !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
	return path, false
}

func (f *file) Write(p []byte) (int, error) {
	n, err := f.out.Write(p)
	return n, f.failure(err)
}

// commit puts the file in its place.
func (f *file) commit() error {
	if f.packer != nil {
		if err := f.packer.Close(); err != nil {
			return f.failure(err)
		}
	}
	switch {
	case f.handle == nil:
		return nil
	case f.replaces == "":
		return f.failure(f.handle.Close())
	}
	if err := cmp.Or(f.handle.Sync(), f.handle.Close()); err != nil {
		return f.failure(err)
	}
	return f.failure(os.Rename(f.handle.Name(), f.replaces))
}

// discard drops whatever has not been committed.
func (f *file) discard() {
	switch {
	case f.replaces != "":
		f.drafts.remove(f.handle)
	case f.handle != nil:
		_ = f.handle.Close() // commit has reported any failure that matters
	}
}

func (f *file) failure(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}
