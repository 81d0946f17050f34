// Package soup finds the fate of Catagolue's soups, by the fixed means that version 1 of the census file stands for.
//
// A census file lists the soups that did not settle, so the limit at which a soup is given up is part of what the
// file means. It is defined here, as a cost on the reference mesh, whose layout and prices nothing else uses.
// docs/objects.md states it, and testdata/fates.tsv pins it. To change a number in this package, in package stride or
// in ash/resolve.go is to make a new version of the census file.
//
// Nearly all soups settle long before they could reach the limit. Those run on the forward mesh, which is free to be
// tuned. A soup that lasts is run again from its start on the reference mesh, which alone can give it up.
package soup

import (
	"crypto/sha256"
	"errors"
	"image"
	"slices"
	"strconv"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/stride"
)

// Side is that of a soup, in cells.
const Side = 16

// Cells returns the soup of the given number, in the storage of cells: the SHA-256 of the seed and the number.
func Cells(cells ash.Cells, seed string, number int64) ash.Cells {
	hash := sha256.Sum256(strconv.AppendInt(append(make([]byte, 0, 64), seed...), number, 10))
	cells = slices.Grow(cells[:0], Side*Side)[:Side*Side]
	n := 0
	for i := range Side * Side {
		// A branch on a random bit would be mispredicted, so each cell is written, and a dead one is written over.
		cells[n] = image.Pt(i%Side, i/Side)
		n += int(hash[i/8] >> (7 - i%8) & 1)
	}
	return cells[:n]
}

// A Fate is what becomes of a soup.
type Fate struct {
	// Settled says that it has become the bodies, of which no two ever meet. Each may be several objects.
	Settled bool
	Bodies  []ash.Body
	// GrowthPeriod is that of the engine of a soup that grows steadily. Otherwise it is 0.
	GrowthPeriod int
}

// A Runner runs soups under one rule, on one goroutine.
type Runner struct {
	recogniser         *ash.Recogniser
	forward, reference *stride.Tiles
	// maxCellStrides is the limit of a run on the forward mesh, on the sum of the populations after each stride.
	maxCellStrides int
}

// NewRunner returns a runner for a recogniser's rule.
func NewRunner(rec *ash.Recogniser) *Runner {
	// The forward mesh may take a soup only while that is far within the limit. A live cell keeps well under one tile
	// awake: even a lone glider has five cells to about three. So at two tiles a cell, the limit is not yet near.
	// A larger figure would have more soups run twice, and a smaller one might settle a soup that is over the limit.
	const tilesPerCell = 2
	const stepsPerStride = stride.Length / generationsPerStep
	return &Runner{
		recogniser:     rec,
		forward:        stride.NewTiles(rec.Meter, func() stride.Mesh { return stride.NewForwardMesh(rec.Rule, 1) }),
		reference:      stride.NewTiles(rec.Meter, func() stride.Mesh { return newReferenceMesh(rec.Rule) }),
		maxCellStrides: int(maxCost / (tilesPerCell * stepsPerStride * tileStepCost(rec.Rule))),
	}
}

// Run returns the fate of a soup.
func (r *Runner) Run(cells ash.Cells) Fate {
	if fate := r.onForwardMesh(cells).fate; fate.Settled {
		return fate
	}
	return r.onReferenceMesh(cells).fate
}

func (r *Runner) onForwardMesh(cells ash.Cells) *run {
	return r.finish(cells, r.forward, func(s *run) bool {
		return s.cellStrides > r.maxCellStrides || s.Age() >= firstDeepInspection
	})
}

func (r *Runner) onReferenceMesh(cells ash.Cells) *run {
	return r.finish(cells, r.reference, func(s *run) bool { return s.cost() > maxCost })
}

// finish returns a run that has ended. If it must start again, with no ships set aside, its cost does too.
func (r *Runner) finish(cells ash.Cells, tiles *stride.Tiles, overLimit func(*run) bool) *run {
	s := &run{Run: stride.Run{Recogniser: r.recogniser, Tiles: tiles, SetsAside: true}}
	if err := s.settle(cells, overLimit); errors.Is(err, stride.ErrOvertaken) {
		s = &run{Run: stride.Run{Recogniser: r.recogniser, Tiles: tiles}}
		_ = s.settle(cells, overLimit) // no ship is set aside, so none is overtaken
	}
	return s
}
