package ash

import (
	"testing"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A census file depends on where the search of every partition ends.
func TestEveryPartitionIsTriedUpToTwelveGroups(t *testing.T) {
	// Island 0 needs 1 or 2. With 2 it needs no more, but with 1 it needs 2 as well. The other islands stand alone.
	crowded := []crowdedCell{
		{{island: 0, neighbours: 0b111}, {island: 1, neighbours: 1 << 6}, {island: 2, neighbours: 1 << 8}},
		{{island: 0, neighbours: 1 << 6}, {island: 1, neighbours: 0b11}, {island: 2, neighbours: 1 << 8}},
	}
	for islands, want := range map[int]int{12: 11, 13: 11} {
		r := NewRecogniser(meter.New(t.Context(), 0), rule.Life())
		if _, got := r.groupIslands(islands, crowded).labels(); got != want {
			t.Errorf("%d islands make %d groups, want %d", islands, got, want)
		}
	}
}
