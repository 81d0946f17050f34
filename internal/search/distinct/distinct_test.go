package distinct

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// side is that of a square whose cells are the bits of a number.
const side = 3

func cellsOfBits(bits int) (cells liveCells) {
	for i := range side * side {
		if bits>>i&1 != 0 {
			cells = append(cells, image.Pt(i%side, i/side))
		}
	}
	return cells
}

// Far back, a candidate may have cells to spare. Of two that nest, only the first to be listed may be.
func TestAPoolOffersJustWhatNestsWithNothingListed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		p := newPool(budget.Memory(1 << 20).Room())
		var added, listed []int
		for range 30 {
			added = append(added, random.IntN(1<<(side*side)))
			if err := p.add(cellsOfBits(added[len(added)-1])); err != nil {
				t.Fatal(err)
			}
			if random.IntN(4) == 0 {
				listed = append(listed, added[random.IntN(len(added))])
				p.list(cellsOfBits(listed[len(listed)-1]))
			}
		}
		for _, bits := range added {
			nests := slices.ContainsFunc(listed, func(other int) bool {
				return bits&^other == 0 || other&^bits == 0
			})
			waits := slices.ContainsFunc(p.waiting, func(c *candidate) bool {
				return slices.Equal(c.cells, cellsOfBits(bits))
			})
			if nests == waits {
				t.Fatalf("%b waits: %v; these are listed: %b", bits, waits, listed)
			}
		}
	}
}

// This is all that is left of shrinking when the effort for sets of cells runs out.
func TestDroppingSinglesLeavesNoSpareCell(t *testing.T) {
	const cells = 6
	random := rand.New(rand.NewPCG(1, 2))
	table := sat.NewTable(rule.Life())
	for range 100 {
		s := shrinking{solver: sat.New(table, cells)}
		for v := 1; v <= cells; v++ {
			s.doubtful = append(s.doubtful, sat.Var(v))
		}
		// The set of all cells is an ancestor, and so is each other at random.
		var isAncestor [1 << cells]bool
		for bits := range isAncestor {
			isAncestor[bits] = bits == len(isAncestor)-1 || random.IntN(3) == 0
			if isAncestor[bits] {
				continue
			}
			var differs []sat.Lit
			for i, cell := range s.doubtful {
				differs = append(differs, cell.Is(bits>>i&1 == 0))
			}
			s.solver.AddClause(differs...)
		}

		s.dropSingles(t.Context())
		left := 0
		for _, cell := range s.doubtful {
			left |= 1 << (cell.Var() - 1)
		}
		if !isAncestor[left] {
			t.Fatalf("%b is no ancestor", left)
		}
		for i := range cells {
			if without := left &^ (1 << i); without != left && isAncestor[without] {
				t.Fatalf("%b can do without cell %d", left, i)
			}
		}
	}
}
