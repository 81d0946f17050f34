// Package action finds the part of a pattern that is worth a picture: all but the ships that have escaped.
//
// A glider gains a cell every four generations, so a view that held every one would soon show the rest as a smudge.
// This is a guess from one generation, and no proof: it serves only to choose a view.
package action

import (
	"context"
	"errors"
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Bounds returns the least rectangle that holds the cells of a pattern on the plane, but for the ships that have
// escaped. It is empty if there is nothing else.
//
// No ship is left out if the pattern has over maxCells, if the memory has no room to take it apart, or if its rule
// has no objects.
func Bounds(ctx context.Context, d pattern.Data, maxCells int64, memory budget.Memory) (quadtree.Rect, error) {
	population := d.Population()
	isTooLarge := !population.IsInt64() || population.Int64() > maxCells
	if isTooLarge || d.Unknown != nil || ash.CheckRule(d.Rule, d.Topology) != nil {
		return d.Used(), nil
	}
	bounds := quadtree.RectOf(image.Rectangle{})
	err := meter.Run(ctx, memory, func(m *meter.Meter) error {
		cells, onPlane := cellsOf(m, d)
		if r := withoutEscaped(ash.NewRecogniser(m, d.Rule), cells); !r.Empty() {
			bounds = onPlane(r)
		}
		return nil
	})
	if errors.Is(err, budget.ErrMemory) {
		return d.Used(), nil
	}
	return bounds, err
}

// maxShipCells is the largest cluster that is tried as a ship. Larger ships do not come about by chance, and each try
// steps the cluster for ash.ShortPeriod generations.
const maxShipCells = 100

// withoutEscaped returns the bounds of all cells but those of ships that head for nothing.
func withoutEscaped(rec *ash.Recogniser, cells ash.Cells) image.Rectangle {
	var rest image.Rectangle
	var ships []ash.Body
	for _, cluster := range ash.Clusters(rec.Meter, cells) {
		rec.Meter.Spend(len(cluster))
		bounds := cluster.Bounds()
		if bounds.In(rest) {
			continue
		}
		if len(cluster) <= maxShipCells {
			if body, ok := rec.Body(cluster, ash.ShortPeriod); ok && body.Moves() {
				ships = append(ships, body)
				continue
			}
		}
		rest = rest.Union(bounds)
	}

	all := rest
	keep := func(ship ash.Body) { all = all.Union(ship.Phases[0].Bounds().Add(ship.At)) }
	for _, ship := range ships {
		if !rest.Empty() && !ship.Leaves(rest) {
			keep(ship)
		}
	}
	tracks := ash.TracksOf(rec.Meter, ships, ash.Always())
	ash.Meetings(rec.Meter, tracks, func(int) int { return ash.Forever }, func(i, _ int, _ ash.Span) { keep(ships[i]) })
	return all
}
