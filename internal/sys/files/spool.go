package files

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// spoolMemory is the bytes that a spool holds before it turns to a file. With more, the 512 spools of the cases
// that wait under --each pass 10 MB. With less, an answer of the usual size costs a file.
const spoolMemory = 16 << 10

// A Spool keeps text for later, in little memory. It must be closed.
type Spool struct {
	drafts *Drafts
	head   []byte   // the first bytes, up to spoolMemory
	tail   *os.File // nil until the head is full
	size   int64
}

// Spool returns an empty spool, whose file is one of the drafts.
func (d *Drafts) Spool() Spool { return Spool{drafts: d} }

// Size returns the bytes that have been written.
func (s *Spool) Size() int64 { return s.size }

func (s *Spool) Write(p []byte) (n int, err error) {
	if s.tail == nil && len(s.head)+len(p) <= spoolMemory {
		s.head = append(s.head, p...)
		s.size += int64(len(p))
		return len(p), nil
	}
	if s.tail == nil {
		s.tail, err = s.drafts.createDraft(os.TempDir(), 0o600)
		if err != nil {
			return 0, fmt.Errorf("cannot make a temporary file: %w", err)
		}
	}
	n, err = s.tail.Write(p)
	s.size += int64(n)
	return n, err
}

// Reader returns all that has been written.
func (s *Spool) Reader() io.Reader {
	if s.tail == nil {
		return bytes.NewReader(s.head)
	}
	return io.MultiReader(bytes.NewReader(s.head), io.NewSectionReader(s.tail, 0, s.size-int64(len(s.head))))
}

// Close empties the spool.
func (s *Spool) Close() {
	if s.tail != nil {
		s.drafts.remove(s.tail)
	}
	*s = Spool{drafts: s.drafts}
}

// A Replay makes a pipe an input that can be read twice.
type Replay struct {
	kept Spool
	pipe io.Reader
	err  error // why some of what was read could not be kept
}

// Replay returns a reader of pipe that keeps what it has read.
func (d *Drafts) Replay(pipe io.Reader) *Replay { return &Replay{kept: d.Spool(), pipe: pipe} }

// FromStart returns all of the pipe's content, that which has been read already included.
// It fails if that could not be kept.
func (r *Replay) FromStart() (io.Reader, error) {
	if r.err != nil {
		return nil, r.err
	}
	return io.MultiReader(r.kept.Reader(), r), nil
}

// Read fails only if the pipe does, since most inputs are never read again.
func (r *Replay) Read(p []byte) (int, error) {
	n, err := r.pipe.Read(p)
	if r.err == nil {
		_, r.err = r.kept.Write(p[:n])
	}
	return n, err
}
