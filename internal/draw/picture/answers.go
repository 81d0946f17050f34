package picture

import (
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/forward"
	"github.com/vida-life/vida/internal/sys/brief"
)

// This file draws the answers of the packages parent and collide.

// Lineage shows a parent beside its child.
func Lineage(parent, child pattern.Data) *Picture {
	v := Fit(parent.Frame(), FilmSide)
	panels := []Panel{{"parent", Sample(parent, v)}, {"child", Sample(child, v)}}
	return &Picture{View: v, Title: "A parent and its child", Panels: panels}
}

// Orphan shows a Garden of Eden, with the cells of its orphan marked. That is dense.
func Orphan(target, orphan pattern.Data) *Picture {
	v := Fit(target.Frame().Grown(1), StillSide)
	shades := Sample(target, v)
	MarkOrphan(shades, orphan, v)
	return &Picture{View: v, Title: "A Garden of Eden", Panels: []Panel{{"no parent: the orphan is marked", shades}}}
}

// MarkOrphan marks the cells of a dense pattern that are not unknown.
func MarkOrphan(shades []Shade, orphan pattern.Data, v View) {
	known := grid.New(orphan.Cells.W, orphan.Cells.H)
	if orphan.Unknown != nil {
		known = orphan.Unknown.Clone()
	}
	known.Invert()
	for i, shade := range Sample(pattern.New(known).PlacedAt(orphan.X, orphan.Y), v) {
		switch {
		case shade == Dead:
		case shades[i] >= Faintest:
			shades[i] = MarkedAlive
		default:
			shades[i] = MarkedDead
		}
	}
}

// trailSteps is the most generations of a flight that leave a trail. With fewer, that of a long flight would be
// dotted. With more, it would take longer to draw, and look the same.
const trailSteps = 400

// Flight shows a scene with the trail of what moves, and beside it the scene n generations on.
// The cell (x, y) is marked, unless x is nil.
func Flight(ctx context.Context, scene pattern.Data, n, x, y *big.Int, opts forward.Options) (*Picture, error) {
	// It runs twice: to find the view, and to draw.
	step := LeastStep(n, trailSteps)
	room := scene.Live()
	widen := func(d pattern.Data) error {
		room = room.Union(d.Live())
		return nil
	}
	if err := Film(ctx, scene, n, step, opts, widen); err != nil {
		return nil, err
	}
	v := Fit(room.Grown(2), FilmSide)
	start := Sample(scene, v)
	var end []Shade
	err := Film(ctx, scene, n, step, opts, func(d pattern.Data) error {
		end = Sample(d, v)
		for i, shade := range end {
			if shade != Dead && start[i] == Dead {
				start[i] = Trail
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	outcome := "no contact"
	if x != nil {
		outcome = "first contact"
		if i, ok := v.pixel(x, y); ok {
			start[i], end[i] = Contact, Contact
		}
	}
	caption := "generation " + brief.Number(n) + ": " + outcome
	return &Picture{View: v, Title: "A flight", Panels: []Panel{{"the flight", start}, {caption, end}}}, nil
}
