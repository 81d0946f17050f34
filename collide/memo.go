package collide

import (
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/object"
)

// Many collisions of three come to the same state by the time that the third is touched: several openings leave a
// block, say, and a glider can hit that in any generation. So what each such state leads to is remembered.

// A stage is a later generation of a scene, from which on it has not yet settled. The zero stage is none.
type stage struct {
	// cells are in no order, and may be moved, turned or mirrored.
	cells      []image.Point
	generation int
}

// A memo has what some stages lead to, by their shapes.
type memo struct {
	fates map[string]fate
	bytes int
}

// A fate is what a scene leaves, if the filter keeps it. Its lifespan counts from a stage.
type fate struct {
	isKept               bool
	objects              []object.Count
	lifespan, population int
}

// maxMemoBytes is the size at which a memo is emptied. With less, a later opening would seldom meet the stages of an
// earlier one. With more, each thread would hold more for few further hits.
const maxMemoBytes = 16 << 20

func (c *memo) put(m *meter.Meter, key string, f fate) {
	const bytesPerFate, bytesPerObject = 120, 40
	c.bytes += bytesPerFate + len(key) + bytesPerObject*len(f.objects)
	if c.fates == nil || c.bytes > maxMemoBytes || !m.CanKeep(c.bytes) {
		c.fates, c.bytes = map[string]fate{}, 0
	}
	c.fates[key] = f
}

// key returns the shape of a stage, in an orientation that is mostly the same for all of its copies.
// That is the one in which its cells lean most to the right, and then downward, from their mean.
func (s stage) key(m *meter.Meter) string {
	var sum, lean image.Point
	for _, p := range s.cells {
		sum = sum.Add(p)
	}
	for _, p := range s.cells {
		d := p.Mul(len(s.cells)).Sub(sum)
		lean = lean.Add(d.Mul(d.X*d.X + d.Y*d.Y))
	}
	best := geom.Identity
	for t := range geom.Transforms {
		if a, b := t.Apply(lean), best.Apply(lean); a.X > b.X || a.X == b.X && a.Y > b.Y {
			best = t
		}
	}
	return ash.Shape(m, ash.Transformed(m, s.cells, best))
}
