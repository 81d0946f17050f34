package budget

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"time"
)

// Interruptible returns a reader that fails once ctx has ended, even in a read that is blocked.
// Such a read of r is left to end by itself, and what it gets is dropped.
func Interruptible(ctx context.Context, r io.Reader) io.Reader {
	if ctx.Done() == nil {
		return r
	}
	if already, ok := r.(*interruptibleReader); ok && already.ctx.Done() == ctx.Done() {
		return r
	}
	return &interruptibleReader{ctx: ctx, in: r, mayBlock: mayBlock(r)}
}

// mayBlock is false for the usual readers that never wait. They are spared a goroutine and a copy in each read.
func mayBlock(r io.Reader) bool {
	switch r := r.(type) {
	case *bytes.Reader, *bytes.Buffer, *strings.Reader:
		return false
	case *os.File:
		info, err := r.Stat()
		return err != nil || !info.Mode().IsRegular()
	}
	return true
}

// maxRelayed is the most bytes that one goroutine reads. Fewer mean more goroutines, and more mean a larger buffer.
const maxRelayed = 64 << 10

type interruptibleReader struct {
	ctx      context.Context
	in       io.Reader
	mayBlock bool
	buffer   []byte // a read that is left behind must not write to the caller's
}

func (r *interruptibleReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if !r.mayBlock {
		return r.in.Read(p)
	}
	size := min(len(p), maxRelayed)
	if len(r.buffer) < size {
		r.buffer = make([]byte, size)
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.in.Read(r.buffer[:size])
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, r.buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

// InterruptibleWriter returns a writer that fails once ctx has ended.
func InterruptibleWriter(ctx context.Context, w io.Writer) io.Writer {
	return interruptibleWriter{ctx, w}
}

type interruptibleWriter struct {
	ctx context.Context
	out io.Writer
}

func (i interruptibleWriter) Write(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.out.Write(p)
}

// AbandonableWriter returns a writer that goes on working after ctx has ended, but then gives up on a write that is
// stalled for longer than grace. It is of no use after that. Each write costs a goroutine.
func AbandonableWriter(ctx context.Context, w io.Writer, grace time.Duration) io.Writer {
	return abandonableWriter{ctx, w, grace}
}

type abandonableWriter struct {
	ctx   context.Context
	out   io.Writer
	grace time.Duration
}

func (a abandonableWriter) Write(p []byte) (int, error) {
	done := make(chan error, 1)
	go func() {
		_, err := a.out.Write(p)
		done <- err
	}()
	select {
	case err := <-done:
		return len(p), err
	case <-a.ctx.Done():
	}
	select {
	case err := <-done:
		return len(p), err
	case <-time.After(a.grace):
		return 0, a.ctx.Err()
	}
}
