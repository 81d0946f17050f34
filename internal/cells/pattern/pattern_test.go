package pattern_test

import (
	"cmp"
	"image"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// A model is a pattern as a plain set of the cells that are not dead. Its places count from origin.
type model struct {
	origin *big.Int // both x and y
	frame  image.Rectangle
	cells  map[image.Point]pattern.State
}

func drawOrigin(t *rapid.T) *big.Int {
	factor := big.NewInt(rapid.Int64Range(-2, 2).Draw(t, "origin"))
	return factor.Lsh(factor, rapid.SampledFrom([]uint{0, 56, 63, 200}).Draw(t, "origin's bits"))
}

func drawPoint(t *rapid.T, reach int) image.Point {
	return image.Pt(oracle.DrawSide(t, 2*reach)-reach, oracle.DrawSide(t, 2*reach)-reach)
}

func drawRect(t *rapid.T, reach, side int) image.Rectangle {
	corner := drawPoint(t, reach)
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(oracle.DrawSide(t, side), oracle.DrawSide(t, side)))}
}

// draw returns a soup as a grid, as a grid with unknown cells, or as a quadtree.
func draw(t *rapid.T, origin *big.Int) (pattern.Data, model) {
	m := model{origin: origin, frame: drawRect(t, 25, 70), cells: map[image.Point]pattern.State{}}
	d := pattern.New(oracle.DrawSoup(t, m.frame.Dx(), m.frame.Dy()))
	d.X, d.Y = m.place(m.frame.Min)
	for p := range d.Cells.Live() {
		m.cells[p.Add(m.frame.Min)] = pattern.Alive
	}
	switch rapid.SampledFrom([]string{"grid", "unknown", "tree"}).Draw(t, "kind") {
	case "unknown":
		unknown := oracle.DrawSoup(t, m.frame.Dx(), m.frame.Dy())
		unknown.Remove(d.Cells)
		for p := range unknown.Live() {
			m.cells[p.Add(m.frame.Min)] = pattern.Unknown
			d.Unknown = unknown
		}
	case "tree":
		d = asTree(t, d)
	}
	return d, m
}

// asTree returns a dense pattern as a sparse one, however small it is.
func asTree(t rapid.TB, d pattern.Data) pattern.Data {
	tree, err := pattern.New(d.Cells).Tree(0)
	if err != nil {
		t.Fatal(err)
	}
	d.Sparse = &pattern.Sparse{W: d.Frame().W, H: d.Frame().H, Alive: tree}
	d.Cells = nil
	return d
}

func (m model) place(p image.Point) (x, y *big.Int) {
	return pattern.Plus(m.origin, p.X), pattern.Plus(m.origin, p.Y)
}

func (m model) rect(r image.Rectangle) quadtree.Rect {
	return quadtree.RectOf(r).Moved(m.origin, m.origin)
}

func (m model) points(list []image.Point) pattern.Points {
	return func(yield func(x, y *big.Int) bool) {
		for _, p := range list {
			if !yield(m.place(p)) {
				return
			}
		}
	}
}

// list returns the cells in a state, in reading order.
func (m model) list(state pattern.State) (list []image.Point) {
	for p, s := range m.cells {
		if s == state {
			list = append(list, p)
		}
	}
	slices.SortFunc(list, func(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	return list
}

func (m model) listed(d pattern.Data) (list []image.Point) {
	for x, y := range d.Points() {
		list = append(list, image.Pt(int(x.Sub(x, m.origin).Int64()), int(y.Sub(y, m.origin).Int64())))
	}
	return list
}

func boundsOf(list []image.Point) (bounds image.Rectangle) {
	for _, p := range list {
		bounds = bounds.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
	}
	return bounds
}

// check fails unless every way to look at d agrees with the model.
func (m model) check(t *rapid.T, d pattern.Data, err error) {
	if err != nil {
		t.Fatal(err)
	}
	alive, unknown := m.list(pattern.Alive), m.list(pattern.Unknown)
	if got := m.listed(d); !slices.Equal(got, alive) {
		t.Fatalf("the live cells are\n%v, and not\n%v", got, alive)
	}
	if got := m.listed(d.Unknowns()); !slices.Equal(got, unknown) || (d.Unknown == nil) != (unknown == nil) {
		t.Fatalf("the unknown cells are\n%v, and not\n%v", got, unknown)
	}
	if !d.Frame().Equal(m.rect(m.frame)) {
		t.Fatalf("the frame is %v, and not %v", d.Frame(), m.rect(m.frame))
	}
	if d.Population().Int64() != int64(len(alive)) || alive != nil && !d.Live().Equal(m.rect(boundsOf(alive))) {
		t.Fatalf("there are said to be %v cells in %v", d.Population(), d.Live())
	}
	probes := slices.Concat(alive[:min(9, len(alive))], unknown[:min(9, len(unknown))])
	for range 9 {
		probes = append(probes, drawPoint(t, 100))
	}
	for _, p := range probes {
		inFrame := p.Sub(m.frame.Min)
		if d.At(m.place(p)) != m.cells[p] || d.Cell(inFrame.X, inFrame.Y) != m.cells[p] {
			t.Fatalf("cell %v is not in state %d", p, m.cells[p])
		}
	}
}

// combined applies a Boolean function cell by cell. A result is unknown if the choices for unknown cells disagree.
func (m model) combined(o model, f func(a, b bool) bool) model {
	choices := [...][]bool{pattern.Dead: {false}, pattern.Alive: {true}, pattern.Unknown: {false, true}}
	places := maps.Clone(m.cells)
	maps.Copy(places, o.cells)
	cells := map[image.Point]pattern.State{}
	for p := range places {
		results := map[bool]bool{}
		for _, a := range choices[m.cells[p]] {
			for _, b := range choices[o.cells[p]] {
				results[f(a, b)] = true
			}
		}
		switch {
		case len(results) == 2:
			cells[p] = pattern.Unknown
		case results[true]:
			cells[p] = pattern.Alive
		}
	}
	m.cells = cells
	return m
}

func TestSetOperations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		origin := drawOrigin(t)
		a, aModel := draw(t, origin)
		b, bModel := draw(t, origin)

		got, err := a.Intersection(t.Context(), b, 0)
		aModel.combined(bModel, func(a, b bool) bool { return a && b }).check(t, got, err)
		got, err = a.Difference(t.Context(), b, 0)
		aModel.combined(bModel, func(a, b bool) bool { return a && !b }).check(t, got, err)
		got, err = a.Union(t.Context(), b, 0)
		union := aModel.combined(bModel, func(a, b bool) bool { return a || b })
		union.frame = aModel.frame.Union(bModel.frame)
		union.check(t, got, err)

		if got.SameCells(a) != maps.Equal(union.cells, aModel.cells) || a.SameCells(got) != got.SameCells(a) {
			t.Fatal("SameCells is wrong about a pattern and its union")
		}
		aModel.check(t, a, nil) // no operation may have changed it
	})
}

func TestCropping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, m := draw(t, drawOrigin(t))
		m.frame = drawRect(t, 60, 120)
		if d.Unknown == nil && rapid.Bool().Draw(t, "is too large for a grid") {
			m.frame.Max = m.frame.Max.Add(image.Pt(1<<40, 0))
		}
		maps.DeleteFunc(m.cells, func(p image.Point, _ pattern.State) bool { return !p.In(m.frame) })
		got, err := d.Cropped(m.rect(m.frame), 0)
		m.check(t, got, err)
	})
}

func TestAnotherFrameKeepsTheCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, m := draw(t, drawOrigin(t))
		m.frame = boundsOf(slices.Collect(maps.Keys(m.cells))).Union(drawRect(t, 2000, 9))
		got, err := d.InFrame(m.rect(m.frame), 0)
		m.check(t, got, err)
		if !got.SameCells(d) {
			t.Fatal("the frame counts in SameCells")
		}
		got, err = got.Dense(0)
		m.check(t, got, err)
	})
}

func TestTurning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, m := draw(t, drawOrigin(t))
		turn := geom.Transform(rapid.IntRange(0, 7).Draw(t, "transform"))
		corner, size := m.frame.Min, m.frame.Size()
		want := model{origin: m.origin, cells: map[image.Point]pattern.State{}}
		want.frame = image.Rectangle{Min: corner, Max: corner.Add(turn.Size(size))}
		for p, state := range m.cells {
			want.cells[turn.InFrame(p.Sub(corner), size).Add(corner)] = state
		}
		got, err := d.Turned(turn, 0)
		want.check(t, got, err)
	})
}

func TestPainting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, before := draw(t, drawOrigin(t))
		m := model{origin: before.origin, frame: before.frame, cells: maps.Clone(before.cells)}
		state := pattern.State(rapid.IntRange(0, 2).Draw(t, "state"))
		reach := rapid.SampledFrom([]int{3, 40}).Draw(t, "reach")
		middle := m.frame.Min.Add(m.frame.Size().Div(2))
		var stroke []image.Point
		for range rapid.IntRange(0, 20).Draw(t, "cells") {
			stroke = append(stroke, middle.Add(drawPoint(t, reach)))
		}
		for _, p := range stroke {
			m.cells[p] = state
		}
		if state != pattern.Dead {
			m.frame = m.frame.Union(boundsOf(stroke))
		}
		got, err := d.Painted(m.points(stroke), state, 0)
		m.check(t, got, err)
		before.check(t, d, nil)
	})
}

func TestCellsInAnyOrderAndAnyDistanceApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := model{origin: drawOrigin(t), cells: map[image.Point]pattern.State{}}
		var list []image.Point
		for range rapid.IntRange(1, 5).Draw(t, "clumps") {
			corner := drawPoint(t, 3).Mul(1 << rapid.SampledFrom([]int{3, 20, 55, 59}).Draw(t, "bits"))
			for range rapid.IntRange(1, 20).Draw(t, "cells") {
				list = append(list, corner.Add(drawPoint(t, 20)))
			}
		}
		for _, p := range list {
			m.cells[p] = pattern.Alive
		}
		m.frame = boundsOf(list)
		got, err := pattern.FromPoints(m.points(rapid.Permutation(list).Draw(t, "order")), 0)
		m.check(t, got, err)
	})
}

func TestMarksAreTheSameInAGridAndInATree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := pattern.New(oracle.DrawGrid(t, 70, 40)).Moved(5, -9)
		marks := pattern.New(oracle.DrawSoup(t, plain.Cells.W, plain.Cells.H)).Moved(5, -9)
		marks.Cells.Remove(plain.Cells)
		if _, ok := plain.Marks(); ok {
			t.Fatal("a plain pattern has marks")
		}
		want := grid.FromFunc(plain.Cells.W, plain.Cells.H, func(x, y int) bool {
			return !plain.Cells.Get(x, y) && !marks.Cells.Get(x, y)
		})
		for _, d := range []pattern.Data{plain, asTree(t, plain)} {
			d, err := d.WithMarks(marks, 0)
			if got, ok := d.Marks(); err != nil || !ok || !got.SameCells(marks) {
				t.Fatalf("the marks have changed, or %v", err)
			}
			if _, ok := d.Successor().Marks(); ok {
				t.Fatal("a successor has marks")
			}
			d, err = d.Turned(geom.RotateLeft, 0)
			dense, errDense := d.Dense(0)
			if err := cmp.Or(err, errDense); err != nil || !dense.Unmarked.Equal(want.Turned(geom.RotateLeft)) {
				t.Fatalf("the wrong cells are unmarked, or %v", err)
			}
		}
	})
}

func TestABoundedGridBecomesTheFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, m := draw(t, new(big.Int))
		d.Topology = oracle.DrawTopology(t, 250, 250)
		got, shape, err := d.In(pattern.Plane, 0)
		m.check(t, got, err)
		if shape != geom.Plane || got.Topology != (geom.Topology{}) {
			t.Fatalf("the plane has the shape %c and the grid %v", shape, got.Topology)
		}

		w, h := d.Topology.Width, d.Topology.Height
		m.frame = image.Rect(0, 0, w, h).Sub(image.Pt(w/2, h/2))
		got, shape, err = d.In(pattern.Default, 0)
		if !boundsOf(slices.Collect(maps.Keys(m.cells))).In(m.frame) {
			if err == nil || !strings.Contains(err.Error(), "outside the bounded grid") {
				t.Fatalf("a cell outside the grid gave %v", err)
			}
			return
		}
		m.check(t, got, err)
		if shape != d.Topology.Shape {
			t.Fatalf("the shape is %c on the grid %v", shape, d.Topology)
		}
	})
}
