package ancestor

import (
	"sync"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/sat"
)

// A spare is the storage of a small search that is over, for the next one to use. To allocate it takes longer than to
// solve a 5 x 5 target. It carries nothing else over, so no result depends on it.
type spare struct {
	solver  *sat.Solver
	circuit draft.Circuit
}

// lifeSpares holds spares whose solvers have the table of Conway's rule.
var lifeSpares sync.Pool

// A spare is kept only within these limits, which make about a megabyte.
// A larger one would hold memory that no call has counted, to save a small part of its search's time.
const (
	spareConstraints = 1000
	spareConflicts   = search.HeadStart
)

func (f *finder) takeSpare() *spare {
	if f.Problem.Rule == rule.Life() {
		if kept, ok := lifeSpares.Get().(*spare); ok {
			return kept
		}
	}
	return &spare{solver: sat.New(f.Table, 0)}
}

// keepSpare takes the storage of a search that has ended.
func (f *finder) keepSpare(used *spare) {
	isSmall := cap(used.circuit.Constraints) <= spareConstraints && used.solver.Conflicts < spareConflicts
	if f.Problem.Rule == rule.Life() && isSmall {
		used.solver.Reset(0) // that lets go of the proof
		lifeSpares.Put(used)
	}
}
