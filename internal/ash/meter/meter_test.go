package meter

import (
	"context"
	"errors"
	"testing"

	"github.com/vida-life/vida/internal/sys/budget"
)

type storage struct {
	bytes  int64
	closed int
}

func (s *storage) Bytes() int64 { return s.bytes }

func (s *storage) Close() { s.closed++ }

func TestACancelledCallIsUnwoundAndClosesItsStorage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var s storage
	err := Run(ctx, 0, func(m *Meter) error {
		m.Own(&s)
		m.Spend(1)
		cancel()
		m.Spend(pollEvery)
		t.Error("the work went on")
		return nil
	})
	if !errors.Is(err, context.Canceled) || s.closed != 1 {
		t.Errorf("got %v, and the storage was closed %d times", err, s.closed)
	}
}

func TestAnotherPanicIsNotTakenForAnError(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "a bug" {
			t.Errorf("the panic is %v", cause)
		}
	}()
	t.Errorf("it returned %v", Run(t.Context(), 0, func(*Meter) error { panic("a bug") }))
}

func TestTheHeapAndTheStorageShareOneLimit(t *testing.T) {
	const limit = 1000
	for name, beyond := range map[string]func(*Meter){
		"Need": func(m *Meter) { m.Need(701, "a list") },
		"Keep": func(m *Meter) { m.Keep(limit/storeShare+1, "a store") },
		"Must": func(m *Meter) { m.Must(budget.ErrMemory) },
	} {
		within := false
		err := Run(t.Context(), limit, func(m *Meter) error {
			m.Own(&storage{bytes: 300})
			before := m.Share(2, 300)
			m.Need(600, "a list")
			m.Keep(limit/storeShare, "a store")
			within = before == 500 && m.Share(2, 300) == 400
			beyond(m)
			return nil
		})
		if !within || !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%s: got %v; what is within the limit passed: %v", name, err, within)
		}
	}
}
