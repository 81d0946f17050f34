package budget

import (
	"context"
	"io"
	"time"
)

// Interruptible returns a reader that fails once ctx has ended.
func Interruptible(ctx context.Context, r io.Reader) io.Reader { return interruptible{ctx, r} }

type interruptible struct {
	ctx context.Context
	in  io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.in.Read(p)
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
