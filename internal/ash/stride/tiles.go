// Package stride steps a pattern on tiles, a stride of 48 generations at a time, and sets aside the ships that escape.
//
// Package classify and package soup each drive a Run, and decide when to take it apart. A soup's cost depends on
// what a Run does, and census files record which soups cost too much. So its numbers are fixed; see package soup.
package stride

import (
	"context"
	"image"
	"iter"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Mesh holds a pattern as tiles, of which only those that change are stepped.
// Package classify has one, and package soup another. tiles.Engine describes the methods that they share.
type Mesh interface {
	meter.Storage
	SetLimit(budget.Memory)
	// Load replaces the pattern. If hold is set, every tile is kept until Shed, to show where live cells have been.
	Load(ctx context.Context, cells []image.Point, hold bool) error
	Advance(ctx context.Context, generations int64) (done int64, err error)
	// Sampler returns a function that runs two generations and returns the population. It lasts until the next Load.
	Sampler() func(context.Context) (int, error)
	Population() int
	AppendCells(cells []image.Point, cursor int) (_ []image.Point, next int, more bool)
	Asleep() bool
	Touches(image.Rectangle) bool
	Shed(ctx context.Context, take func(cells []image.Point, others iter.Seq[image.Rectangle]) bool) error
	// Spent returns all the work that the mesh has done.
	Spent() int64
}

// meshShare is what the memory limit is divided by, to give that of a mesh. The rest is for taking its cells apart.
const meshShare = 2

// Tiles is a mesh under a meter: where the mesh would fail, the meter's call ends.
type Tiles struct {
	meter *meter.Meter
	// mesh is nil until the first Load. To make one takes longer than to identify a small object, which needs none.
	mesh    Mesh
	newMesh func() Mesh
	cells   []image.Point // scratch
}

// NewTiles returns tiles that call newMesh at their first Load. The meter will close the mesh.
func NewTiles(m *meter.Meter, newMesh func() Mesh) *Tiles { return &Tiles{meter: m, newMesh: newMesh} }

// Load replaces the pattern.
func (t *Tiles) Load(cells ash.Cells) { t.load(cells, false) }

func (t *Tiles) load(cells ash.Cells, hold bool) {
	if t.mesh == nil {
		t.mesh = t.newMesh()
		t.meter.Own(t.mesh)
	}
	t.mesh.SetLimit(t.meter.Share(meshShare, t.mesh.Bytes()))
	t.meter.Must(t.mesh.Load(t.meter.Context(), cells, hold))
}

// Advance runs the pattern on.
func (t *Tiles) Advance(generations int) {
	_, err := t.mesh.Advance(t.meter.Context(), int64(generations))
	t.meter.Must(err)
}

// Population returns the number of live cells.
func (t *Tiles) Population() int { return t.mesh.Population() }

// Work returns all the work that the mesh has done.
func (t *Tiles) Work() int64 {
	if t.mesh == nil {
		return 0
	}
	return t.mesh.Spent()
}

// Unordered returns the cells of the tiles and of some other bodies, in storage that the next call uses again.
func (t *Tiles) Unordered(others ...ash.Body) []image.Point {
	t.cells = t.cells[:0]
	for cursor, more := 0, true; more; {
		before := len(t.cells)
		if before > ash.CopiedAtOnce && cap(t.cells)-before < ash.CopiedAtOnce { // append would copy them all at once
			t.cells = ash.Append(t.meter, make(ash.Cells, 0, before+before/2+ash.CopiedAtOnce), t.cells)
		}
		t.cells, cursor, more = t.mesh.AppendCells(t.cells, cursor)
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
