package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/vida-life/vida/internal/sys/budget"
)

// bufferSize is the bytes that are read at a time, and how far ahead a format is recognised.
// With fewer, long comments would hide a format. With more, each of many small files would cost more.
const bufferSize = 64 << 10

// firstBufferSize is the bytes that are tried first, so that one of many small cases does not pay for bufferSize.
const firstBufferSize = 512

// A source is text input with its lines counted. Every line ends in LF, whatever it ended in before.
type source struct {
	in      *bufio.Reader
	gzipped bool
	memory  budget.Memory
	line    int    // the number of the line last read
	fence   []byte // what ends the pattern, if it is in a fenced block
	closed  bool   // the fence has been reached
	long    []byte // a line that is longer than the buffer
	err     error
}

func newSource(in *input, opts Options) *source {
	s := &source{gzipped: in.gzipped, memory: opts.Memory, line: opts.linesBefore}
	s.in = bufio.NewReaderSize(&lineFeeds{in: in}, firstBufferSize)
	const growth = 12 // which reaches bufferSize in two steps
	for s.in.Size() < bufferSize && len(s.peek()) == s.in.Size() {
		s.in = bufio.NewReaderSize(s.in, min(growth*s.in.Size(), bufferSize))
	}
	return s
}

// peek returns the next bufferSize bytes, or all that are left, without reading past them.
func (s *source) peek() []byte {
	head, _ := s.in.Peek(bufferSize) // a failed read fails again when it is reached
	return head
}

// head is peek, up to a closing fence.
func (s *source) head() []byte {
	head := s.peek()
	if i := s.fenceIn(head); i >= 0 {
		return head[:i]
	}
	return head
}

func (s *source) fenceIn(text []byte) int {
	if s.fence == nil {
		return -1
	}
	return bytes.Index(text, s.fence)
}

// next returns the next line without its end. It is valid until the next call.
// When there is none, err says whether that is the end of the input.
func (s *source) next() (line []byte, ok bool) {
	s.long = s.long[:0]
	for s.err == nil && !s.closed {
		part, err := s.in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			s.err = s.memory.Check(2*float64(len(s.long)), "line %d", s.line+1)
			if len(s.long) >= maxLineBytes {
				s.err = errorAt(s.line+1, "the line is longer than the limit of %d MiB", maxLineBytes>>20)
			}
			s.long = append(s.long, part...)
			continue
		}
		if len(s.long) > 0 {
			s.long = append(s.long, part...)
			part = s.long
		}
		if err != nil && err != io.EOF {
			s.fail(err)
		}
		if s.err != nil || len(part) == 0 {
			break
		}
		s.line++
		if i := s.fenceIn(part); i >= 0 {
			s.closed = true
			part = bytes.Clone(part[:i])
			if rest := s.peek(); bytes.Contains(rest, s.fence) {
				between := bytes.Count(rest[:s.fenceIn(rest)], []byte{'\n'})
				s.err = errorAt(s.line+1+between, "a second fenced block follows; give one pattern at a time")
			}
		}
		return bytes.TrimSuffix(part, []byte{'\n'}), true
	}
	return nil, false
}

// fail records a failed read.
func (s *source) fail(err error) {
	s.err = err
	if s.gzipped {
		s.err = errorAt(s.line+1, "%w", err)
	}
}

// drain reads what is left of a gzip file, whose checksum stands at its end.
func (s *source) drain() {
	if s.gzipped && s.err == nil {
		if _, err := io.Copy(io.Discard, s.in); err != nil {
			s.fail(err)
		}
	}
}

// nextFilled is next, but passes over blank lines and trims the line.
func (s *source) nextFilled() (line []byte, ok bool) {
	for {
		line, ok = s.next()
		if !ok {
			return nil, false
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			return line, true
		}
	}
}
