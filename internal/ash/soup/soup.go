// Package soup finds the fate of Catagolue's soups, by the fixed means that version 1 of the census file stands for.
//
// A census file lists the soups that did not settle, so the limit at which a soup is given up is part of what the
// file means. It is defined here, as a cost on the reference mesh, whose layout and prices nothing else uses.
// docs/objects.md states it, and testdata/fates.tsv pins it. To change a number in this package, in package stride, in
// ash/resolve.go or in ash/separate.go is to make a new version of the census file.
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
	recogniser *ash.Recogniser
	tiles      *stride.Tiles
}

// NewRunner returns a runner for a recogniser's rule.
func NewRunner(rec *ash.Recogniser) *Runner {
	newMesh := func() stride.Mesh { return newReferenceMesh(rec.Rule) }
	return &Runner{recogniser: rec, tiles: stride.NewTiles(rec.Meter, newMesh)}
}

// Run returns the fate of a soup.
func (r *Runner) Run(cells ash.Cells) Fate { return r.finish(cells).fate }

// finish returns a run that has ended. If it must start again, with no ships set aside, its cost does too.
func (r *Runner) finish(cells ash.Cells) *run {
	s := &run{Run: stride.Run{Recogniser: r.recogniser, Tiles: r.tiles, SetsAside: true}}
	if err := s.settle(cells); errors.Is(err, stride.ErrOvertaken) {
		s = &run{Run: stride.Run{Recogniser: r.recogniser, Tiles: r.tiles}}
		_ = s.settle(cells) // no ship is set aside, so none is overtaken
	}
	return s
}
