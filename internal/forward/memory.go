package forward

import (
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// uncountedBytes of each copy of a pattern are not counted against the limit. With less, a run that has filled
// a small limit could not give its cells back. With more, a small limit would be passed by a large share.
const uncountedBytes = 2 << 20

// counted returns how much of a copy's memory counts against the limit.
func counted(bytes int64) int64 { return max(0, bytes-uncountedBytes) }

// patternBytes returns the memory that a pattern's cells take.
func patternBytes(d pattern.Data) (total int64) {
	if d.Sparse != nil {
		total = d.Sparse.Alive.Bytes() + d.Sparse.Marked.Bytes()
	}
	return total + int64(d.Cells.Bytes()+d.Unmarked.Bytes())
}

// saveBytesPerByte is the memory that moving cells from tiles to the store takes, for each byte of the tiles.
const saveBytesPerByte = 1.5

// tileMemory returns how much the tiles may take: a third, which leaves room to move their cells back to the store.
// Under a limit of a few megabytes they get three fifths, since much of a small copy is not counted.
func (p *plane) tileMemory() budget.Memory {
	free := budget.Memory(max(1, int64(p.memory)-p.heldBytes))
	return max(1, free/3, min(free/5*3, 2*uncountedBytes))
}

// hold sets the memory that is counted for copies of the pattern, outside the engines.
func (p *plane) hold(bytes int64) {
	p.heldBytes = bytes
	p.limitStore()
}

// limitStore gives the store what the tiles and the copies of the pattern leave.
func (p *plane) limitStore() {
	left := int64(p.memory) - p.heldBytes
	if p.tiles != nil {
		left -= p.tiles.Bytes()
	}
	p.hash.Limit = max(1, left)
}

// makeWayForTree sees that there is memory to export a square, if need be by dropping HashLife's results.
// That renumbers the squares, so it returns the square again.
func (p *plane) makeWayForTree(sq quadtree.Square) (quadtree.Square, error) {
	fits := func(bytes int64) bool { return counted(bytes) == 0 || p.hash.Bytes()+counted(bytes) <= p.hash.Limit }
	if fits(p.hash.Bytes()) { // no tree is larger than the store
		budget.MakeWay(0)
		return sq, nil
	}
	bytes := p.hash.ExportBytes(sq)
	if !fits(bytes) {
		sq.Root = p.hash.Shrink(sq.Root)
		if p.tiles == nil {
			p.sq = sq
		}
	}
	if !fits(bytes) {
		return sq, p.hash.Exceeded()
	}
	budget.MakeWay(float64(bytes))
	return sq, nil
}
