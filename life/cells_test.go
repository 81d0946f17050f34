package life_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

// The package pattern tests each operation against a plain set of cells. This tests what life adds to that.

func TestListedCellsAreThoseOfTheNaiveStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side, generations = 40, 8
		soup := oracle.DrawSoup(t, side-2*generations, side-2*generations)
		start := soup.Crop(soup.Rect().Inset(-generations))
		far := new(big.Int).Lsh(big.NewInt(-3), rapid.UintRange(0, 130).Draw(t, "bits"))
		listed := func(g *grid.Grid) (cells []life.Point) {
			for p := range g.Live() {
				cells = append(cells, life.Point{X: pattern.Plus(far, p.X), Y: big.NewInt(int64(p.Y))})
			}
			return cells
		}
		p, err := life.FromCells(slices.Values(listed(start)))
		if err != nil {
			t.Fatal(err)
		}
		p, err = life.Advance(t.Context(), p, big.NewInt(generations), nil)
		if err != nil {
			t.Fatal(err)
		}
		want := listed(oracle.Run(start, rule.Life(), false, generations))
		if got := slices.Collect(p.LiveCells()); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestLidkasCellsAreListedLongAfterItHasSettled(t *testing.T) {
	lidka := parse(t, "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!")
	settled, err := life.Advance(t.Context(), lidka, new(big.Int).Lsh(big.NewInt(1), 100), nil)
	if err != nil {
		t.Fatal(err)
	}
	cells := slices.Collect(settled.LiveCells())
	if len(cells) < 1000 || int64(len(cells)) != settled.Population().Int64() {
		t.Fatalf("%d of %v cells are listed", len(cells), settled.Population())
	}
	for _, cell := range cells {
		if settled.At(cell) != life.Alive {
			t.Fatalf("%v is listed, but dead", cell)
		}
	}
	if again, err := life.FromCells(slices.Values(cells)); err != nil || !again.Equal(settled) {
		t.Errorf("its cells make another pattern, or %v", err)
	}
}

func TestAPatternSharesNothingWithItsCaller(t *testing.T) {
	for _, text := range []string{"2o$o!", "2o99999999$o!"} {
		cell, comments := life.Pt(1, 0), []string{"kept"}
		frame := parse(t, text).Frame()
		p, err := parse(t, text).WithComments(comments...).WithCells(life.Alive, cell)
		if err == nil {
			p, err = p.Crop(frame)
		}
		if err != nil {
			t.Fatal(err)
		}
		before := p.String()
		comments[0] = "changed"
		p.Comments()[0] = "changed"
		for _, n := range []*big.Int{cell.X, cell.Y, frame.X, frame.Y, frame.Width, frame.Height} {
			n.SetInt64(77)
		}
		for listed := range p.LiveCells() {
			if p.At(listed) != life.Alive {
				t.Errorf("changing a listed cell has changed the next, %v", listed)
			}
			listed.X.SetInt64(77)
			listed.Y.SetInt64(77)
		}
		if p.String() != before {
			t.Errorf("%s has become %s", before, p)
		}
	}
}

func TestZeroPointsAndRectangles(t *testing.T) {
	p, err := new(life.Pattern).WithCells(life.Alive, life.Point{})
	if err != nil || p.At(life.Point{}) != life.Alive || fmt.Sprint(slices.Collect(p.LiveCells())) != "[(0,0)]" {
		t.Fatalf("the zero point gave %v%v", p, err)
	}
	if empty, err := p.Crop(life.Rect{}); err != nil || !empty.Equal(new(life.Pattern)) {
		t.Errorf("the zero rectangle gave %v%v", empty, err)
	}
	empty, err := life.FromCells(new(life.Pattern).LiveCells())
	if err != nil || fmt.Sprint(empty.Frame()) != "{0 0 0 0}" {
		t.Errorf("no cells gave %v%v", empty, err)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	p := parse(t, "3o!")
	if _, err := p.Crop(life.Rect{Width: big.NewInt(-1)}); err == nil {
		t.Error("a frame may be -1 cells wide")
	}
	if _, err := p.WithCells(3, life.Pt(0, 0)); err == nil {
		t.Error("a cell may be in state 3")
	}
	if _, err := life.FromWords("ok\nж"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a letter that the font lacks gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Intersection(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("a context that has ended gave %v", err)
	}
}
