package forward

import (
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// uncounted is the bytes of each copy of a pattern that are not counted against the limit.
// So a run that has filled a small limit can still give its cells back.
const uncounted = 2 << 20

func counted(bytes int64) int64 { return max(0, bytes-uncounted) }

// patternBytes returns the memory that a pattern's cells take.
func patternBytes(d pattern.Data) (total int64) {
	if d.Sparse != nil {
		total = d.Sparse.Alive.Bytes() + d.Sparse.Marked.Bytes()
	}
	return total + int64(d.Cells.Bytes()+d.Unmarked.Bytes())
}

// tileMemory returns how much the tiles may take. To move their cells back
// to the store takes half as much again as they do, and the store needs the rest.
func (p *plane) tileMemory() budget.Memory {
	free := budget.Memory(max(1, int64(p.memory)-p.held))
	return max(1, free/3, min(free/5*3, 2*uncounted))
}

// hold counts so many bytes outside the engines, in place of those counted so far.
func (p *plane) hold(bytes int64) {
	p.held = bytes
	p.limitStore()
}

// limitStore gives the store what the tiles and the copies of the pattern leave.
func (p *plane) limitStore() {
	left := int64(p.memory) - p.held
	if p.tiles != nil {
		left -= p.tiles.Bytes()
	}
	p.hash.Limit = max(1, left)
}

// makeWayForTree sees that there is memory to export a square, if need be at the cost of what HashLife has learned.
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
