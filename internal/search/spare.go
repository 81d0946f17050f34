package search

import (
	"sync"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
)

// A spare is the storage of a small search that is over, for the next one to use. To allocate it
// takes longer than to solve a 5 x 5 target. It carries nothing else over, so no result depends on it.
type spare struct {
	solver  *sat.Solver
	circuit circuit
}

// lifeSpares holds spares whose solvers have the table of Conway's rule.
var lifeSpares sync.Pool

// A spare is kept if it has had at most spareCells and spareConflicts, which is about a megabyte.
const spareCells, spareConflicts = 1000, headStart

func (s *searcher) takeSpare() *spare {
	if s.Rule == rule.Life() {
		if kept, ok := lifeSpares.Get().(*spare); ok {
			return kept
		}
	}
	return &spare{solver: sat.New(s.table, 0)}
}

// keepSpare takes the storage of a search that has ended.
func (s *searcher) keepSpare(used *spare) {
	if s.Rule == rule.Life() && cap(used.circuit.cells) <= spareCells && used.solver.Conflicts < spareConflicts {
		used.solver.Reset(0) // that lets go of the proof
		lifeSpares.Put(used)
	}
}
