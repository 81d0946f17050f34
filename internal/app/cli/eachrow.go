package cli

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A row is a board of the table, with its answer.
type row struct {
	source     *life.Case
	number     int // in the table, from 1 up
	remoteCase remoteCase
	target     packed // empty in a bad row

	start    packed // empty if there is no answer
	distance int    // the cells in which the outcome of start differs from the target

	isDone  bool   // this run has no more to do on it
	hasLine bool   // it belongs in the file of -o: it is done, or an earlier run left it blank
	json    string // what this run's search printed, until its turn comes
}

// resultOf returns what the search of an earlier run found for a row.
func (t *tableRun) resultOf(r *row) parent.Result {
	result := parent.Result{Verdict: parent.Found, Parent: r.start.unpack(t.side)}
	if t.problem.Near {
		result.Distance = big.NewInt(int64(r.distance))
	}
	if t.problem.Minimal { // the file does not say what was proved
		result.LowerBound = new(big.Int)
		result.Optimal = r.start.population() == 0
	}
	return result
}

// A packed is a square board at a bit a cell, in reading order. A pattern takes several times the memory.
type packed string

// pack returns the cells of a pattern, and "" if that is nil or no square of this side.
func pack(p *life.Pattern, side int) packed {
	if p == nil || sideOf(p) != side {
		return ""
	}
	cells := make([]byte, (side*side+7)/8)
	for y := range side {
		for x := range side {
			if p.Cell(x, y) == life.Alive {
				i := y*side + x
				cells[i/8] |= 1 << (i % 8)
			}
		}
	}
	return packed(cells)
}

// sideOf returns the side of a pattern's frame, and 0 if that is no square.
func sideOf(p *life.Pattern) int {
	frame := p.Frame()
	if frame.Width.Cmp(frame.Height) != 0 {
		return 0
	}
	return int(frame.Width.Int64())
}

// unpack is the inverse of pack.
func (p packed) unpack(side int) *life.Pattern {
	if p == "" {
		return nil
	}
	pattern, _ := life.New(side, side, func(x, y int) life.State { // one of this size has been held before
		i := y*side + x
		if p[i/8]>>(i%8)&1 == 1 {
			return life.Alive
		}
		return life.Dead
	})
	return pattern
}

func (p packed) population() (cells int) {
	for i := range len(p) {
		cells += bits.OnesCount8(p[i])
	}
	return cells
}

// distance counts the cells in which two boards of one size differ.
func (p packed) distance(other packed) (cells int) {
	for i := range len(p) {
		cells += bits.OnesCount8(p[i] ^ other[i])
	}
	return cells
}

// judge runs a start forward, and reports whether it answers a row. With --near any board does in a way, so it must be
// no worse than the empty one, and not be exact in the other of box and torus.
func (t *tableRun) judge(ctx context.Context, r *row, start packed) (distance int, fits bool) {
	distance, ok := t.runForward(ctx, r, start, t.problem.World)
	switch {
	case !ok || !t.obeysFlags(ctx, start):
		return 0, false
	case distance == 0 || !t.problem.Near:
		return distance, distance == 0
	}
	empty := cmp.Or(pack(t.problem.Known, t.side), packed(make([]byte, len(start)))) // but for the cells of --known
	if worst, _ := t.runForward(ctx, r, empty, t.problem.World); distance > worst {
		return distance, false
	}
	otherWorld := life.Box
	if t.problem.World == life.Box {
		otherWorld = life.Torus
	}
	elsewhere, ok := t.runForward(ctx, r, start, otherWorld)
	return distance, !ok || elsewhere > 0
}

// runForward returns the distance from a row's target to the outcome of a start, and false if that cannot be run.
func (t *tableRun) runForward(ctx context.Context, r *row, start packed, world life.World) (distance int, ok bool) {
	if r.target == "" || len(start) != len(r.target) {
		return 0, false
	}
	delta := big.NewInt(int64(r.source.Board().Delta()))
	opts := &life.Options{World: world, Threads: 1, MaxMemory: int64(t.share)}
	p, err := life.Advance(ctx, start.unpack(t.side).WithRule(t.parsedRule), delta, opts)
	outcome := pack(p, t.side)
	if err != nil || outcome == "" {
		return 0, false
	}
	return outcome.distance(r.target), true
}

// obeysFlags reports whether a start has the cells of --known, and the symmetry of --symmetry.
func (t *tableRun) obeysFlags(ctx context.Context, start packed) bool {
	flags := t.problem
	if flags.Known == nil && flags.Symmetry == "" {
		return true
	}
	// Under a rule that changes nothing, a board is its own only parent. So only those flags can stand in the way.
	unchanging := start.unpack(t.side).WithRule(life.MustParseRule("B/S012345678"))
	result, err := parent.Find(ctx, unchanging, &parent.Options{
		World: life.Box, Known: flags.Known, Unmarked: flags.Unmarked, Symmetry: flags.Symmetry, Any: true, Threads: 1,
	})
	return err == nil && result.Verdict == parent.Found
}
