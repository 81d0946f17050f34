package files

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

// An Output is a file being written. A regular file is replaced by a draft, once that is whole.
// Anything else, such as a device, a pipe or a stream that the shell has opened, is written in place.
type Output struct {
	name   string // as the user gave it
	out    io.Writer
	handle *os.File     // nil if someone else closes it, as with standard output
	gzip   *gzip.Writer // nil unless the name ends in .gz

	replaces string // the path that the draft is renamed to; empty if it is written in place
	drafts   *Drafts
}

// Create opens an output, which must be committed or discarded.
// If path leads to one of the streams, such as standard output, that stream is written.
func (d *Drafts) Create(path string, streams ...io.Writer) (*Output, error) {
	f := &Output{name: path, drafts: d, out: streamAt(path, streams)}
	if f.out == nil {
		if err := f.open(); err != nil {
			return nil, f.failure(err)
		}
		f.out = f.handle
	}
	f.compressByName()
	return f, nil
}

// compressByName gzips what is written, if the name ends in .gz.
func (f *Output) compressByName() {
	if strings.EqualFold(filepath.Ext(f.name), ".gz") {
		f.gzip = gzip.NewWriter(f.out)
		f.out = f.gzip
	}
}

// Append adds what fill writes to the end of a regular file, and returns once that is on the disk.
// A crash or a failure may leave a part of it there. A .gz file gains a member.
func Append(path string, fill func(io.Writer) error) error {
	f := &Output{name: path}
	handle, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return f.failure(err)
	}
	f.out = handle
	f.compressByName()
	err = cmp.Or(fill(f), f.Commit())
	return cmp.Or(err, f.failure(handle.Sync()), f.failure(handle.Close()))
}

// Copy copies a file, with its permissions, to a path where there is none.
func (d *Drafts) Copy(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // it was only read
	info, err := source.Stat()
	if err != nil {
		return err
	}
	f := &Output{name: to, replaces: to, drafts: d}
	f.handle, err = d.createDraft(filepath.Dir(to), info.Mode().Perm())
	if err != nil {
		return f.failure(err)
	}
	defer f.Discard()
	if _, err := io.Copy(f.handle, source); err != nil {
		return f.failure(err)
	}
	return f.Commit()
}

// streamAt returns the stream that path leads to, as /dev/stdout leads to standard output, and else nil.
func streamAt(path string, streams []io.Writer) io.Writer {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, stream := range streams {
		if os.SameFile(info, StatStream(stream)) {
			return stream
		}
	}
	return nil
}

// open opens the file itself if it is to be written in place, and else a draft with the file's permissions.
func (f *Output) open() error {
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
		f.Discard()
		return err
	}
	return nil
}

func (f *Output) openDraft(target string) (err error) {
	f.replaces = target
	f.handle, err = f.drafts.createDraft(filepath.Dir(target), 0o666)
	return err
}

func (f *Output) Write(p []byte) (int, error) {
	n, err := f.out.Write(p)
	return n, f.failure(err)
}

// InPlace reports whether the file is added to, and not replaced.
func (f *Output) InPlace() bool { return f.replaces == "" }

// Commit puts the file in its place.
func (f *Output) Commit() error {
	if f.gzip != nil {
		if err := f.gzip.Close(); err != nil {
			return f.failure(err)
		}
	}
	switch {
	case f.handle == nil:
		return nil
	case f.InPlace():
		return f.failure(f.handle.Close())
	}
	if err := cmp.Or(f.handle.Sync(), f.handle.Close()); err != nil {
		return f.failure(err)
	}
	return f.failure(os.Rename(f.handle.Name(), f.replaces))
}

// Discard drops whatever has not been committed.
func (f *Output) Discard() {
	switch {
	case !f.InPlace():
		f.drafts.remove(f.handle)
	case f.handle != nil:
		_ = f.handle.Close() // Commit has reported any failure that matters
	}
}

// failure makes an error name the file as the user gave it, and not its draft.
func (f *Output) failure(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}
