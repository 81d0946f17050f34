package sat

import (
	"context"
	"runtime"
	"testing"

	"github.com/vida-life/vida/internal/sys/budget"
)

func TestBytesIsWhatTheHeapHolds(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	s := gridFormula(1, 40, 50, true).portfolio(1).Solvers[0]
	s.Solve(t.Context(), 1)
	if most := float64(len(s.vars) * BytesPerVar); s.Bytes() > most {
		t.Errorf("a new solver takes %v bytes, and %v are allowed for", s.Bytes(), most)
	}
	s.Solve(t.Context(), 4000)
	if ratio := s.Bytes() / (heap() - before); ratio < 0.9 || ratio > 1.1 {
		t.Errorf("the solver counts %.2f times what it holds", ratio)
	}
	runtime.KeepAlive(s)
}

func TestASmallRoomMakesAPortfolioForgetAndNotErr(t *testing.T) {
	const room = 450_000
	for _, solvers := range []int{1, 2} {
		f := gridFormula(1, 20, 65, false)
		roomy, tight := f.portfolio(solvers), f.portfolio(solvers)
		for _, s := range tight.Solvers {
			s.Room = budget.Memory(room).Room()
		}
		roomy.Solve(t.Context(), 6000)
		if got := roomy.Solvers[0].Bytes(); got <= room {
			t.Fatalf("with no limit the solver takes only %v bytes", got)
		}
		for range 12 {
			answer, _ := tight.Solve(t.Context(), 500)
			if got := tight.Solvers[0].Bytes(); answer == Satisfiable || got > 1.2*room {
				t.Fatalf("%d solvers: the answer is %v, in %v bytes", solvers, answer, got)
			}
		}
	}
	f := gridFormula(2, 22, 45, true)
	s := f.portfolio(1).Solvers[0]
	s.Room = budget.Memory(1).Room()
	if answer := s.Solve(t.Context(), Forever); answer != Satisfiable || !f.holds(s.Value, nil) {
		t.Errorf("with no room at all the answer is %v, or the solution is wrong", answer)
	}
}

func TestASolverThatIsStoppedInItsSetUpGoesOn(t *testing.T) {
	f := gridFormula(3, 80, 5, true)
	s := f.portfolio(1).Solvers[0]
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if answer := s.Solve(ctx, Forever); answer != Undecided || s.indexed {
		t.Fatalf("a cancelled search gave %v", answer)
	}
	if answer := s.Solve(t.Context(), Forever); answer != Satisfiable || !f.holds(s.Value, nil) {
		t.Errorf("the answer is %v, or the solution is wrong", answer)
	}
}
