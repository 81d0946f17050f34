package search

import (
	"bytes"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

func TestAProofVerifiesThoughTheSolversHadToForget(t *testing.T) {
	rows := strings.Fields(`0101110100 0010101001 1011100110 0101111101 1001001111
		1111001001 1011111010 0110011101 1001010100 0010111010`)
	st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: geom.Free}, Back: 1}
	st.Target.Alive = grid.FromFunc(10, 10, func(x, y int) bool { return rows[y][x] == '1' })
	none := budget.Memory(1).Room()
	var proofs []string
	for _, seats := range []seating{{1, budget.Room{}}, {1, none}, {2, budget.Memory(200_000).Room()}} {
		var text bytes.Buffer
		s, c := newSearcher(st, Options{Proof: proof.NewWriter(&text, st, func() {})}), new(circuit)
		sp, err := newSpace(t.Context(), st, border{}, s.room)
		if err != nil || sp.build(t.Context(), c, window{ahead: sp.area, alone: true}) != nil {
			t.Fatal(err)
		}
		answer, _, _ := s.race(t.Context(), sat.New(s.table, 0), sp, c, seats, sat.Forever)
		if err := s.Proof.Flush(); err != nil || answer != sat.Unsatisfiable {
			t.Fatalf("%+v: the answer is %v, or %v", seats, answer, err)
		}
		proofs = append(proofs, text.String())
		if err := proof.Check(t.Context(), st, &text, 0, func() {}); err != nil {
			t.Errorf("%+v: %v", seats, err)
		}
	}
	if proofs[0] == proofs[1] {
		t.Error("the lack of room made no difference")
	}
}

func TestAWindowTooLargeForItsWorkerTakesTheCommonRoom(t *testing.T) {
	st := &problem.Statement{Rule: rule.Life(), Topology: geom.Topology{Shape: geom.Box}, Back: 1}
	st.Target.Alive = oracle.Run(oracle.Soup(1, 60, 60, 40), st.Rule, false, 100)
	s := newSearcher(st, Options{Threads: 3})
	sp, err := newSpace(t.Context(), st, border{}, s.room)
	if err != nil {
		t.Fatal(err)
	}
	w := s.newSweep(sp)
	w.ownRoom, w.anneals = budget.Memory(1).Room(), false
	if err := w.firstPass(t.Context(), sat.Forever); err != nil || len(w.workers) != 3 || !st.Solves(sp.ancestor()) {
		t.Errorf("%d workers found no parent, or %v", len(w.workers), err)
	}
}
