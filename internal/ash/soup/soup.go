// Package soup makes Catagolue's soups, and finds what each adds to a census.
//
// A soup goes to package board first. If that gives up, the soup is run from the start on tiles, which is also how the
// tests check the board. The files are:
//
//	symmetry.go     the soups
//	run.go          the run on tiles, and its limits
//	steady.go       whether a soup grows steadily
//	engines.go      which of its cells are then engines, and which are ash
//	replicators.go  whether it has replicators
//	apart.go        cutting cells into parts that evolve apart, for those two
//	codes.go        Catagolue's codes for growth
//	records.go      its codes for long lives and large ash
//
// A census file stands for what this package finds, and docs/soups.md states that. The run on tiles decides nothing
// by work, by time or by the layout of the tiles: only by cells and generations. So tuning changes no census.
// To change its limits or inspections, or how ash/separate.go parts objects, is to make a new version of the file.
package soup

import (
	"errors"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/board"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A Result is what a soup adds to a census.
type Result struct {
	// Codes has the apgcode of each object and of each engine, and those of the soup's records.
	// It lasts until the next Run.
	Codes []string
	// AtLimit says that the soup passed a limit. It has no codes, unless it was growing then.
	AtLimit bool
}

// Unsettled reports whether the soup neither settled nor was seen to grow.
func (r Result) Unsettled() bool { return r.AtLimit && len(r.Codes) == 0 }

// A fate is what becomes of a soup, in the generation in which that is known.
type fate struct {
	generation int
	// bodies has its ash. Each may be several objects.
	bodies []ash.Body
	// engines has the code of each. With none, and within the limits, the soup has settled.
	engines []string
	atLimit bool
}

// A Runner runs soups of one symmetry under one rule, on one goroutine.
type Runner struct {
	recogniser *ash.Recogniser
	symmetry   *Symmetry
	board      *board.Board
	tiles      *stride.Tiles
	// These are scratch.
	segments []board.Segment
	objects  []ash.Body
	codes    []string
}

// The cells of the shapes that each of a runner's recognisers remembers, at some 60 bytes a cell. With fewer, rare
// objects would be stepped and parted again too often. With more, two threads would pass 100 MB.
const (
	cachedForBoard = 1 << 17
	cachedForTiles = 1 << 15
)

// NewRunner returns a runner for a rule that ash.CheckRule accepts.
func NewRunner(m *meter.Meter, r rule.Rule, s *Symmetry) *Runner {
	// The board has a recogniser of its own, which the active clusters of a long run do not fill.
	rec, ofBoard := ash.NewRecogniser(m, r), ash.NewRecogniser(m, r)
	rec.MaxCached, ofBoard.MaxCached = cachedForTiles, cachedForBoard
	mirror := board.Mirror{Transform: s.mirror, Shift: s.shiftOf(s.mirror)}
	return &Runner{recogniser: rec, symmetry: s, board: board.New(ofBoard, mirror), tiles: stride.NewTiles(rec, 1)}
}

// maxOnBoard is the generations after which a board gives up. It cannot find long periods or growth, so more would
// be wasted on those. With fewer, more methuselahs would be run twice.
const maxOnBoard = 16384

// Run returns what the soup of the given number adds to a census.
func (r *Runner) Run(seed string, number int64) Result {
	r.recogniser.NextGeneration()
	cells := func() ash.Cells {
		points, _ := r.symmetry.Soup(seed, number)
		return ash.Sorted(r.recogniser.Meter, points)
	}
	r.segments = r.symmetry.segments(r.segments[:0], seed, number)
	if bodies, generation, ok := r.board.Settle(r.segments, maxOnBoard); ok {
		return r.resultOf(fate{generation: generation, bodies: bodies}, cells)
	}
	return r.runOnTiles(cells())
}

// runOnTiles is Run for any cells, without the board.
func (r *Runner) runOnTiles(cells ash.Cells) Result {
	f, err := r.newRun(true).finish(cells)
	if errors.Is(err, stride.ErrOvertaken) {
		f, _ = r.newRun(false).finish(cells) // no ship is set aside, so none is overtaken
	}
	return r.resultOf(f, func() ash.Cells { return cells })
}

// resultOf returns what a fate adds to a census. It asks for the soup's cells only for a record.
func (r *Runner) resultOf(f fate, soup func() ash.Cells) Result {
	codes := append(r.codesOf(f.bodies), f.engines...)
	if len(f.engines) == 0 && !f.atLimit {
		codes = r.appendRecords(codes, f, soup)
	}
	return Result{Codes: codes, AtLimit: f.atLimit}
}

// codesOf returns the apgcode of each object of some bodies.
func (r *Runner) codesOf(bodies []ash.Body) []string {
	r.objects = r.recogniser.Objects(r.objects[:0], bodies)
	r.codes = r.codes[:0]
	for _, object := range r.objects {
		r.codes = append(r.codes, ash.Code(r.recogniser.Meter, object.Cycle))
	}
	return r.codes
}
