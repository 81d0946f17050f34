package budget

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAnInterruptibleReaderPassesAllOn(t *testing.T) {
	want := strings.Repeat("0123456789", maxRelayed/4)
	got, err := io.ReadAll(Interruptible(t.Context(), iotest.DataErrReader(strings.NewReader(want))))
	if err != nil || string(got) != want {
		t.Errorf("got %d of %d bytes, and %v", len(got), len(want), err)
	}
}

func TestABlockedReadEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, w := io.Pipe()
	defer func() { _ = w.Close() }() // it never fails
	go func() {
		_, _ = w.Write([]byte("a"))
		cancel()
	}()
	if _, err := io.ReadAll(Interruptible(ctx, r)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
