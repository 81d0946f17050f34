package cli

import (
	"bufio"
	"context"
	"io"
	"sync"
	"time"

	"github.com/vida-life/vida/internal/sys/budget"
)

// flushTime is the longest that a stream holds anything back. With less, a quick run would spend its time in writes.
// With more, a reader would notice the wait.
const flushTime = 100 * time.Millisecond

// A stream is standard output for many small results that are to be seen as they come.
type stream struct {
	mutex sync.Mutex
	out   *bufio.Writer
	timer *time.Timer // nil unless a flush is due
}

// openStream returns a stream, which must be flushed at the end. Once ctx has ended, it gives up on a reader that has
// stalled.
func (a *app) openStream(ctx context.Context) *stream {
	const bufferSize = 64 << 10 // bytes
	out := budget.AbandonableWriter(ctx, aboveMeter{a.meter, a.stdout}, grace)
	return &stream{out: bufio.NewWriterSize(out, bufferSize)}
}

func (s *stream) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.timer == nil {
		s.timer = time.AfterFunc(flushTime, func() { _ = s.Flush() }) // bufio keeps a failure for the next write
	}
	return s.out.Write(p)
}

// Flush writes what is held back.
func (s *stream) Flush() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	return s.out.Flush()
}

// aboveMeter clears the line of progress before each write that would land on it.
type aboveMeter struct {
	meter *meter
	out   io.Writer
}

func (w aboveMeter) Write(p []byte) (int, error) {
	w.meter.stopFor(w.out)
	return w.out.Write(p)
}
