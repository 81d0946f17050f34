package collide_test

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func named(name string) *life.Pattern {
	d, ok := format.Named(name)
	if !ok {
		var err error
		d, err = format.Read(strings.NewReader(name), format.Options{})
		if err != nil {
			panic(err)
		}
	}
	return (*life.Pattern)(pattern.Hide(d))
}

// stepInBox is the oracle's step of Life in a box. To save time, the oracle gets only the part where a cell can live.
func stepInBox(g *grid.Grid) *grid.Grid {
	near := g.Bounds().Inset(-1).Intersect(g.Rect())
	return oracle.Step(g.Crop(near), rule.Life(), false).Crop(g.Rect().Sub(near.Min))
}

func TestFirstContactMatchesTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side, generations = 90, 50
		var apart [2]*grid.Grid
		var boxes [2]image.Rectangle
		targets := []string{"glider", "block", "blinker", "pentadecathlon", "r-pentomino", "eater", "3o$bo!"}
		for i, names := range [2][]string{{"glider", "lwss"}, targets} {
			d := pattern.Open((*pattern.Opaque)(named(rapid.SampledFrom(names).Draw(t, "object"))))
			g := d.Cells.Turned(geom.Transform(oracle.DrawSide(t, 8) - 1))
			at := image.Pt(32+oracle.DrawSide(t, 16), 32+oracle.DrawSide(t, 16))
			apart[i] = g.Crop(image.Rect(0, 0, side, side).Sub(at))
			boxes[i] = apart[i].Bounds()
		}
		if boxes[0].Inset(-2).Overlaps(boxes[1]) {
			t.Skip("they start too near")
		}
		join := func() *grid.Grid {
			return grid.FromFunc(side, side, func(x, y int) bool { return apart[0].Get(x, y) || apart[1].Get(x, y) })
		}
		scene, want := join(), "none so far"
		got, err := collide.FirstContact(t.Context(), (*life.Pattern)(pattern.Hide(pattern.New(scene))), nil)
		for n := 1; n <= generations && want == "none so far"; n++ {
			apart[0] = stepInBox(apart[0])
			apart[1] = stepInBox(apart[1])
			scene = stepInBox(scene)
			both := join()
			differs := grid.FromFunc(side, side, func(x, y int) bool { return both.Get(x, y) != scene.Get(x, y) })
			for p := range differs.Live() {
				want = fmt.Sprintf("&{%d %d %d}", n, p.X, p.Y)
				break
			}
		}
		late := got == nil || got.Generation.Int64() > generations
		if err != nil || fmt.Sprint(got) != want && (!late || want != "none so far") {
			t.Fatalf("got %v, %v; want %s", got, err, want)
		}
	})
}

func TestContactNearAndFar(t *testing.T) {
	far := func(dx int64) *life.Pattern {
		scene, _ := named("glider").Union(named("block").Translate(big.NewInt(1e12+dx), big.NewInt(1e12)))
		return scene
	}
	for want, scene := range map[string]*life.Pattern{
		"&{3999999999": far(0), "<nil>": far(50), "&{1 1 3}": named("3bo$bobo$2b2o2$2o$2o!"),
	} {
		got, err := collide.FirstContact(t.Context(), scene, nil)
		if err != nil || !strings.HasPrefix(fmt.Sprint(got), want) {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
}

func TestTwoGliders(t *testing.T) {
	var progress [2]int
	note := func(found, followed int) { progress = [2]int{found, followed} }
	survey, err := collide.SweepWithProgress(t.Context(), named("glider"), named("glider"), nil, note)
	if err != nil || progress != [2]int{71, 71} {
		t.Fatalf("the last progress was %v, and the error %v", progress, err)
	}
	var populations []int
	for _, c := range survey.Collisions {
		contact, errContact := collide.FirstContact(t.Context(), c.Scene, nil)
		left, errLeft := object.Census(t.Context(), c.Scene, nil)
		later, errLater := life.Advance(t.Context(), c.Scene, big.NewInt(700), nil)
		err := errors.Join(errContact, errLeft, errLater)
		if err != nil || fmt.Sprint(*contact, left) != fmt.Sprint(c.Contact, *c.Ash) {
			t.Fatalf("%v does not reproduce its collision", c.Scene)
		}
		populations = append(populations, int(later.Population().Int64()))
	}
	slices.Sort(populations)
	if len(populations) != 71 || populations[27] != 0 || populations[28] == 0 {
		t.Fatalf("the collisions leave %v", populations)
	}
	text, err := os.ReadFile(oracle.Data(t, "facts/two_glider_collisions.tsv")[0])
	var want []int
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		n, _ := strconv.Atoi(strings.Split(line, "\t")[3])
		want = append(want, n)
	}
	slices.Sort(want)
	if err != nil || !slices.Equal(populations, want) {
		t.Errorf("the collisions leave %v; want %v", populations, want)
	}
}

func TestSweepOfAWall(t *testing.T) {
	// A gap of 11 is the narrowest that a glider passes.
	for gap, want := range map[int]int{10: 0, 11: 4, 13: 12} {
		wall := named(fmt.Sprintf("2o%db2o$2o%db2o!", gap, gap))
		survey, err := collide.Sweep(t.Context(), named("glider"), wall, nil)
		if err != nil || len(survey.Passes) != want {
			t.Errorf("a gap of %d lets %v through, %v", gap, survey.Passes, err)
		}
	}
	survey, err := collide.Sweep(t.Context(), named("glider"), named("block"), nil)
	if err != nil || len(survey.Collisions) != 6 {
		t.Errorf("a glider hits a block in %d ways, %v", len(survey.Collisions), err)
	}
	for want, pair := range map[string][2]string{
		"ship is not":   {"block", "block"},
		"target is not": {"glider", "r-pentomino"},
	} {
		_, err := collide.Sweep(t.Context(), named(pair[0]), named(pair[1]), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
