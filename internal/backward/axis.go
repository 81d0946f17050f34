package backward

import (
	"image"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/pattern"
)

const (
	// mostSideBits is the most bits in the side of a frame whose coordinates are taken as they are.
	// Package ash works in float64, which needs some to spare. No box or torus is larger.
	mostSideBits = 40
	// widestGap is the width, in cells, that wider gaps shrink to in a larger frame. It must be over twice as much as
	// any island can reach, in the most generations that package parent allows.
	widestGap = 1 << 21
)

// An axis maps the columns, or the rows, of the plane to ints. It is made of stretches, which keep their lengths.
// Stretch i starts at real[i] on the plane, and at scene[i] in the scene. It reaches half a gap before that.
type axis struct {
	real  []*big.Int
	scene []int
}

// newAxis returns the axis that shrinks the gaps between some places, of which the least becomes 0.
func newAxis(places []*big.Int) axis {
	slices.SortFunc(places, (*big.Int).Cmp)
	a := axis{real: []*big.Int{places[0]}, scene: []int{0}}
	at := 0
	gap := new(big.Int)
	for i, place := range places[1:] {
		gap.Sub(place, places[i])
		if gap.IsInt64() && gap.Int64() <= widestGap {
			at += int(gap.Int64())
			continue
		}
		at += widestGap
		a.real = append(a.real, place)
		a.scene = append(a.scene, at)
	}
	return a
}

func (a axis) toReal(at int) *big.Int {
	i, _ := slices.BinarySearch(a.scene, at+widestGap/2)
	i = max(0, i-1)
	return pattern.Plus(a.real[i], at-a.scene[i])
}

// toScene is the inverse of toReal. The place must not lie deep in a gap that has shrunk.
func (a axis) toScene(place *big.Int) int {
	i, _ := slices.BinarySearchFunc(a.real, pattern.Plus(place, widestGap/2), (*big.Int).Cmp)
	i = max(0, i-1)
	return a.scene[i] + int(new(big.Int).Sub(place, a.real[i]).Int64())
}

// liveCells lays out the scene's axes and frame, and returns the target's cells in it.
func (s *scene) liveCells() ash.Cells {
	frame := s.target.Frame()
	if max(frame.W.BitLen(), frame.H.BitLen()) <= mostSideBits {
		s.keepCoordinates()
		return slices.Collect(ash.Live(s.m, s.target))
	}
	lastX, lastY := pattern.Plus(frame.EndX(), -1), pattern.Plus(frame.EndY(), -1)
	columns, rows := []*big.Int{frame.X, lastX}, []*big.Int{frame.Y, lastY}
	numberBytes := (lastX.BitLen() + lastY.BitLen() + frame.X.BitLen() + frame.Y.BitLen()) / 8
	s.m.Need((bytesPerCell+numberBytes)*int(s.target.Population().Int64()), "taking the target apart")
	for x, y := range s.target.Points() {
		s.m.Spend(200 + numberBytes)
		columns, rows = append(columns, x), append(rows, y)
	}
	s.x, s.y = newAxis(columns), newAxis(rows)
	s.frame = image.Rect(0, 0, s.x.toScene(lastX)+1, s.y.toScene(lastY)+1)
	return s.appendCells(nil, s.target)
}

// keepCoordinates lays out a scene in which no gap shrinks.
func (s *scene) keepCoordinates() {
	frame := s.target.Frame()
	s.x = axis{real: []*big.Int{frame.X}, scene: []int{0}}
	s.y = axis{real: []*big.Int{frame.Y}, scene: []int{0}}
	s.frame = image.Rect(0, 0, int(frame.W.Int64()), int(frame.H.Int64()))
}

// appendCells appends the live cells of a pattern, as they lie in the scene.
func (s *scene) appendCells(list []image.Point, d pattern.Data) []image.Point {
	for x, y := range d.Points() {
		s.m.Spend(400)
		list = append(list, image.Pt(s.x.toScene(x), s.y.toScene(y)))
	}
	return list
}
