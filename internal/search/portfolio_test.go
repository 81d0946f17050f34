package search

import (
	"bytes"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/draft"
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
	ample := Seats{Solvers: 1}
	none := Seats{Solvers: 1, Room: budget.Memory(1).Room()}
	little := Seats{Solvers: 2, Room: budget.Memory(200_000).Room()}

	var proofs []string
	for _, seats := range []Seats{ample, none, little} {
		var text bytes.Buffer
		task := NewTask(st, Options{Proof: proof.NewWriter(&text, st, nil, func() {})})
		d, err := draft.New(t.Context(), st, draft.Border{}, task.Room)
		if err != nil {
			t.Fatal(err)
		}
		c, err := d.Entire(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		answer, _, _ := task.Solve(t.Context(), sat.New(task.Table, 0), d, c, seats, sat.Forever)
		if err := task.Proof.Flush(); err != nil || answer != sat.Unsatisfiable {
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
