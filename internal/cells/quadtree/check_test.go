package quadtree

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/oracle"
)

// faultOf returns what the checks say of a store and one of its squares, or "".
func faultOf(s *Store, sq Square) (fault string) {
	defer func() {
		if r := recover(); r != nil {
			fault = fmt.Sprint(r)
		}
	}()
	s.check()
	s.checkSquare(sq)
	s.nodeTable.check(s.Nodes, hashNodes)
	s.leafTable.check(s.leaves, hashLeaves)
	return ""
}

func TestEachBrokenInvariantIsNamed(t *testing.T) {
	for want, damage := range map[string]func(s *Store, sq *Square){
		"":                      func(*Store, *Square) {},
		"square 0 is not empty": func(s *Store, _ *Square) { s.leaves[0][3] = 1 },
		"a leaf other than 0":   func(s *Store, _ *Square) { s.leaves[1] = Leaf{} },
		"a node other than 0":   func(s *Store, _ *Square) { s.Nodes[1].Kids = Kids{} },
		"below itself":          func(s *Store, sq *Square) { s.Nodes[sq.Root].Kids[0] = sq.Root },
		"not stored":            func(s *Store, _ *Square) { s.Nodes[1].Kids[0] = leafBit | ID(len(s.leaves)) },
		"both leaves and nodes": func(s *Store, sq *Square) { s.Nodes[sq.Root].Kids[0] = leafBit | 1 },
		"different levels":      func(s *Store, sq *Square) { s.Nodes[sq.Root].Kids[0] = 1 },
		"a result":              func(s *Store, sq *Square) { s.Nodes[sq.Root].Result = 1 },
		"of another level":      func(_ *Store, sq *Square) { sq.Level++ },
		"would not find":        func(s *Store, _ *Square) { s.leaves[1][0]++ },
		"slots in use": func(s *Store, _ *Square) {
			slots := s.nodeTable.slots.Items
			slots[slices.Index(slots, 0)] = 1
		},
	} {
		s := NewStore(0)
		sq := s.FromGrid(oracle.Soup(1, 128, 128, 50))
		damage(s, &sq)
		if got := faultOf(s, sq); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("the fault is %q, and should say %q", got, want)
		}
		s.Close()
	}
}
