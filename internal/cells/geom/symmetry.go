package geom

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// A Symmetry is the group of transforms that leave a frame's cells as they are.
// It has bit t for each transform t but Identity.
type Symmetry uint8

// The ten symmetries that a square can have, by the names that Life gives them.
const (
	C1 Symmetry = 0
	C2 Symmetry = 1 << Rotate180
	C4 Symmetry = C2 | 1<<RotateRight | 1<<RotateLeft

	D2Horizontal   Symmetry = 1 << FlipY
	D2Vertical     Symmetry = 1 << FlipX
	D2Diagonal     Symmetry = 1 << FlipDiagonal
	D2Antidiagonal Symmetry = 1 << FlipAntidiagonal

	D4Plus  = C2 | D2Horizontal | D2Vertical
	D4Cross = C2 | D2Diagonal | D2Antidiagonal
	D8      = C4 | D4Plus | D4Cross
)

// symmetries has them all, and symmetryNames their names.
var (
	symmetries = [...]Symmetry{
		C1, C2, C4, D2Horizontal, D2Vertical, D2Diagonal, D2Antidiagonal, D4Plus, D4Cross, D8,
	}
	symmetryNames = [...]string{"C1", "C2", "C4", "D2-", "D2|", `D2\`, "D2/", "D4+", "D4x", "D8"}
)

// Symmetries returns the ten.
func Symmetries() []Symmetry { return slices.Clone(symmetries[:]) }

// ParseSymmetry reads the name of a symmetry, whose case and underscores do not count. No name is C1.
func ParseSymmetry(name string) (Symmetry, error) {
	if name == "" {
		return C1, nil
	}
	for i, known := range symmetryNames {
		if strings.EqualFold(known, strings.ReplaceAll(name, "_", "")) {
			return symmetries[i], nil
		}
	}
	return 0, fmt.Errorf(`symmetry %q is not known; use C1, C2, C4, D2-, D2|, D2\, D2/, D4+, D4x or D8`, name)
}

// String returns the name of one of the ten.
func (s Symmetry) String() string { return symmetryNames[slices.Index(symmetries[:], s)] }

// All reports whether something holds for each transform in the group.
func (s Symmetry) All(holds func(Transform) bool) bool {
	for t := range Transforms {
		if s.Has(t) && !holds(t) {
			return false
		}
	}
	return true
}

// MaxImages is the most places that Images appends.
const MaxImages = int(Transforms) - 1

// Has reports whether t is in the group.
func (s Symmetry) Has(t Transform) bool { return t == Identity || s>>t&1 != 0 }

// NeedsSquare reports whether some transform in the group swaps the axes.
func (s Symmetry) NeedsSquare() bool { return s&^D4Plus != 0 }

// Turned returns the symmetry that a pattern with s has after a transform.
func (s Symmetry) Turned(turn Transform) (turned Symmetry) {
	for t := Identity + 1; t < Transforms; t++ {
		if s.Has(t) {
			turned |= 1 << turn.Inverse().Then(t).Then(turn)
		}
	}
	return turned
}

// Images appends to list where each transform but Identity takes the cell p, in a frame of the given size.
// A place may come more than once, and may be p.
func (s Symmetry) Images(list []image.Point, p, size image.Point) []image.Point {
	for t := Identity + 1; s>>t != 0; t++ {
		if s.Has(t) {
			list = append(list, t.InFrame(p, size))
		}
	}
	return list
}
