package proof

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/budget"
)

// An endless proof is made of pieces, which it numbers from 0.
type endless struct {
	piece  func(n int) string
	pieces int
	rest   string
}

func (e *endless) Read(p []byte) (int, error) {
	if e.rest == "" {
		e.rest = e.piece(e.pieces)
		e.pieces++
	}
	n := copy(p, e.rest)
	e.rest = e.rest[n:]
	return n, nil
}

func TestAnEndlessProofObeysItsContext(t *testing.T) {
	for name, pieces := range map[string][2]string{
		"comment": {"c", " and on"}, "spaces": {"1", "   "}, "zeros": {"0", "000"}, "deletions": {"", "d 1 2 0\n"},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		proof := &endless{piece: func(n int) string {
			if n == 10_000 {
				cancel()
			}
			return pieces[min(n, 1)]
		}}
		err := Check(ctx, statement(geom.Free, "1"), budget.Interruptible(ctx, proof), 1<<20, func() {})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
	}
}

func TestAGrowingProofObeysTheMemoryLimit(t *testing.T) {
	st := statement(geom.Free, "1")
	st.Target.Alive = grid.New(2000, 2000)
	for name, piece := range map[string]func(int) string{
		"new variables":         func(n int) string { return fmt.Sprintln(10_000_000+2*n, 10_000_000+2*n+1, 0) },
		"deletions of the rule": func(n int) string { return fmt.Sprintln("d", n+1, n+2, 0) },
		"one long clause":       func(int) string { return "1 2 3 " },
	} {
		if err := Check(t.Context(), st, &endless{piece: piece}, 2<<20, func() {}); !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWhatAProofDeletesTakesNoMemory(t *testing.T) {
	st, proof := stored(t)
	lines := strings.SplitAfter(proof, "\n")
	var churn strings.Builder
	for n := range 60_000 {
		fmt.Fprintf(&churn, "-100 100 101 102 103 104 105 106 0\nd 1 %d 0\n", 200+n)
		churn.WriteString("d 106 105 104 103 102 101 100 -100 0\n")
	}
	whole := io.MultiReader(
		strings.NewReader(strings.Join(lines[:len(lines)/2], "")), strings.NewReader(churn.String()),
		strings.NewReader(strings.Join(lines[len(lines)/2:], "")))
	if err := Check(t.Context(), st, whole, 1<<20, func() {}); err != nil {
		t.Error(err)
	}
}

func TestALargeTargetTakesOnlyWhatItsProofReaches(t *testing.T) {
	st := statement(geom.Free, "1")
	st.Target.Alive = grid.New(2000, 2000)
	err := Check(t.Context(), st, strings.NewReader("1 0\n"), 2<<20, func() {})
	if !errors.Is(err, ErrRejected) {
		t.Errorf("got %v", err)
	}
}
