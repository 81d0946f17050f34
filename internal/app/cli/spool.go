package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// spoolMemory is the bytes that a spool holds before it turns to a file. With --each there are two
// spools for each case that waits, so together they stay under 10 MB. The usual answer is far smaller.
const spoolMemory = 16 << 10

// A spool keeps text for later, in little memory. It must be closed.
type spool struct {
	drafts *drafts
	head   []byte
	tail   *os.File // nil until the head is full
	size   int64
}

func (s *spool) Write(p []byte) (n int, err error) {
	if s.tail == nil && len(s.head)+len(p) <= spoolMemory {
		s.head = append(s.head, p...)
		s.size += int64(len(p))
		return len(p), nil
	}
	if s.tail == nil {
		if s.tail, err = s.drafts.create(os.TempDir(), 0o600); err != nil {
			return 0, fmt.Errorf("cannot make a temporary file: %w", err)
		}
	}
	n, err = s.tail.Write(p)
	s.size += int64(n)
	return n, err
}

// reader returns all that has been written so far.
func (s *spool) reader() io.Reader {
	if s.tail == nil {
		return bytes.NewReader(s.head)
	}
	return io.MultiReader(bytes.NewReader(s.head), io.NewSectionReader(s.tail, 0, s.size-int64(len(s.head))))
}

// close empties the spool.
func (s *spool) close() {
	if s.tail != nil {
		s.drafts.remove(s.tail)
	}
	*s = spool{drafts: s.drafts}
}

// A replay makes a pipe an input that can be read twice.
type replay struct {
	spool
	pipe io.Reader
	err  error // why some of what was read could not be kept
}

var errNoReplay = errors.New("it cannot be read a second time; give it as a file, or say --world")

// fromStart returns all of the pipe's content, that which has been read already included.
func (r *replay) fromStart() (io.Reader, error) {
	if r.err != nil {
		return nil, fmt.Errorf("%w: %s", errNoReplay, r.err.Error()) // it is not about the input's own path
	}
	return io.MultiReader(r.reader(), r), nil
}

// Read fails only if the pipe does, since most inputs are never read again.
func (r *replay) Read(p []byte) (int, error) {
	n, err := r.pipe.Read(p)
	if r.err == nil {
		_, r.err = r.Write(p[:n])
	}
	return n, err
}
