// Package stride steps a pattern on tiles, a stride of 48 generations at a time, and sets aside the ships that escape.
//
// Package classify and package soup each drive a Run, and decide when to take it apart.
package stride

import (
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/simd/step"
)

// tilesShare is what the memory limit is divided by, to give that of the tiles. The rest is for taking cells apart.
const tilesShare = 2

// Tiles is a tiles.Engine under a meter: where the engine would fail, the meter's call ends.
type Tiles struct {
	meter   *meter.Meter
	rule    rule.Rule
	threads int
	// engine is nil until the first Load. To make one takes longer than to identify a small object, which needs none.
	engine *tiles.Engine
	cells  []image.Point // scratch
}

// NewTiles returns tiles for a recogniser's rule, which use at most the given threads. Its meter will close them.
func NewTiles(rec *ash.Recogniser, threads int) *Tiles {
	return &Tiles{meter: rec.Meter, rule: rec.Rule, threads: threads}
}

// Load replaces the pattern.
func (t *Tiles) Load(cells []image.Point) { t.load(cells, false) }

// load is Load. If hold is set, every tile is kept until ships are shed, to show where live cells have been.
func (t *Tiles) load(cells []image.Point, hold bool) {
	if t.engine == nil {
		t.engine = tiles.New(tiles.Options{Stepper: step.NewStepper(t.rule, t.rule), Threads: t.threads})
		t.meter.Own(t.engine)
	}
	t.engine.SetLimit(t.meter.Share(tilesShare, t.engine.Bytes()))
	t.meter.Must(t.engine.Reset(t.meter.Context(), cells))
	t.engine.Hold = hold
}

// NewCounter returns a counter that runs the pattern on. It lasts until the next Load or Advance.
func (t *Tiles) NewCounter() *tiles.Counter { return tiles.NewCounter(t.engine) }

// Advance runs the pattern on.
func (t *Tiles) Advance(generations int) {
	_, err := t.engine.Advance(t.meter.Context(), int64(generations))
	t.meter.Must(err)
}

// Population returns the number of live cells.
func (t *Tiles) Population() int { return t.engine.Population() }

// HasAll reports whether some cells are all alive.
func (t *Tiles) HasAll(cells []image.Point) bool { return t.engine.HasAll(cells) }

// Work returns all the work that the tiles have done.
func (t *Tiles) Work() int64 {
	if t.engine == nil {
		return 0
	}
	return t.engine.Work
}

// Unordered returns the cells of the tiles and of some other bodies, in storage that the next call uses again.
func (t *Tiles) Unordered(others ...ash.Body) []image.Point {
	t.cells = t.cells[:0]
	for cursor, more := 0, true; more; {
		before := len(t.cells)
		if before > ash.CopiedAtOnce && cap(t.cells)-before < ash.CopiedAtOnce { // append would copy them all at once
			t.cells = ash.Append(t.meter, make(ash.Cells, 0, before+before/2+ash.CopiedAtOnce), t.cells)
		}
		t.cells, cursor, more = t.engine.AppendCells(t.cells, cursor)
		ash.NeedCells(t.meter, len(t.cells))
		t.meter.Spend(4 * (len(t.cells) - before))
	}
	for _, b := range others {
		t.cells = b.AppendAt(t.cells, 0)
	}
	return t.cells
}

// Cells is Unordered, but in reading order.
func (t *Tiles) Cells(others ...ash.Body) ash.Cells {
	return ash.Sorted(t.meter, t.Unordered(others...))
}

// After returns a later generation of some cells, in storage of its own.
func (t *Tiles) After(cells ash.Cells, generations int) ash.Cells {
	t.Load(cells)
	t.Advance(generations)
	return ash.Clone(t.meter, t.Cells())
}
