package collide_test

import (
	"context"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

func fly(t rapid.TB, text string) (collide.Flight, error) {
	scene, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return collide.Arrowslit(context.Background(), scene)
}

func TestAuthorsCases(t *testing.T) {
	for passes, cases := range map[bool]int{true: 16, false: 26} {
		text, err := os.ReadFile(oracle.Data(t, fmt.Sprintf("arrowslits/arrowslits_%v.txt", passes))[0])
		if err != nil || len(strings.Fields(string(text))) != cases {
			t.Fatalf("want %d cases: %v", cases, err)
		}
		for i, matrix := range strings.Fields(string(text)) {
			if flight, err := fly(t, matrix); err != nil || flight.Passes != passes {
				t.Errorf("%v case %d: got %+v, %v", passes, i+1, flight, err)
			}
		}
	}
}

func TestNarrowestGaps(t *testing.T) {
	for _, glider := range []string{"3bo$bobo$2b2o", "3bo$4bo$2b3o"} {
		for gap, want := range map[int]bool{11: true, 10: false} {
			wall := fmt.Sprintf("2o%db2o", gap)
			if flight, err := fly(t, glider+"3$"+wall+"$"+wall+"!"); err != nil || flight.Passes != want {
				t.Errorf("%s, gap %d: got %+v, %v", glider, gap, flight, err)
			}
		}
	}
}

// The oracle runs the glider alone, and the whole scene, in a box that neither outgrows.
func TestContactMatchesTheDefinition(t *testing.T) {
	const w, h, top = 44, 30, 15
	rapid.Check(t, func(t *rapid.T) {
		shape := grid.FromFunc(7, 7, func(x, y int) bool {
			return x == 3 && y == 2 || x == 4 && y == 3 || y == 4 && x > 1 && x < 5
		})
		shape = oracle.Run(shape, rule.Life(), false, rapid.IntRange(0, 3).Draw(t, "phase"))
		shape = shape.Crop(shape.Bounds())
		west, north := rapid.Bool().Draw(t, "west"), rapid.IntRange(0, 4).Draw(t, "north") == 4
		corner := image.Pt(15+oracle.DrawSide(t, 8), top-2-oracle.DrawSide(t, 3))
		glider := grid.FromFunc(w, h, func(x, y int) bool {
			x, y = x-corner.X, y-corner.Y
			if west {
				x = 2 - x
			}
			if north {
				y = 2 - y
			}
			return shape.Get(x, y)
		})
		left, gap := 12+oracle.DrawSide(t, 8), oracle.DrawSide(t, 16)
		withWall := func(g *grid.Grid) *grid.Grid {
			return grid.FromFunc(w, h, func(x, y int) bool {
				block := x < left && x >= left-5 && x != left-3 || x == left+gap || x == left+gap+1
				return g.Get(x, y) || block && (y == top || y == top+1)
			})
		}
		scene := withWall(glider)
		flight, err := fly(t, scene.String())
		if err != nil || flight.Away != north || flight.Passes != (flight.Contact == nil) {
			t.Fatalf("%v\ngot %+v, %v", scene, flight, err)
		}

		want := "<nil>"
		for generation := 1; generation <= 38 && want == "<nil>"; generation++ {
			scene, glider = oracle.Step(scene, rule.Life(), false), oracle.Step(glider, rule.Life(), false)
			apart := withWall(glider)
			differs := grid.FromFunc(w, h, func(x, y int) bool { return scene.Get(x, y) != apart.Get(x, y) })
			for p := range differs.Live() {
				want = fmt.Sprintf("&{%d %d %d}", generation, p.X, p.Y)
				break
			}
		}
		if got := fmt.Sprint(flight.Contact); got != want {
			t.Fatalf("contact %s, want %s", got, want)
		}
	})
}

func TestMissingPartsAreNamed(t *testing.T) {
	const glider = "0100\n0010\n1110\n0000\n"
	for text, want := range map[string]string{
		"00\n00":                             "line 1: there is no glider and no wall",
		"\n00000\n11011\n11011":              "line 3: there is no glider above the wall",
		"0100\n0100\n1110\n0000\n1100\n1100": "line 1: there is no glider at the top",
		glider:                               "line 3: there is no wall below",
		glider + "1111\n1111":                "line 5: there is no wall, or not only a wall: cell (0,4)",
		glider + "1100\n1101":                "line 6: there is no wall, or not only a wall: cell (3,5)",
		glider + "1100\n110?":                "line 6: cell (3,5) is unknown",
		"x = 1, y = 1, rule = B36/S23\no!":   "B36/S23",
	} {
		if _, err := fly(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestALongWall(t *testing.T) {
	const blocks, gapAt = 100_000, 70_000
	for gap, want := range map[int]bool{11: true, 10: false} {
		wall := strings.Repeat("2ob", gapAt) + fmt.Sprintf("2o%db", gap) + strings.Repeat("2ob", blocks-gapAt)
		text := strings.ReplaceAll("X3bo$Xbobo$X2b2o3$", "X", fmt.Sprint(3*gapAt, "b")) + wall + "$" + wall + "!"
		if flight, err := fly(t, text); err != nil || flight.Passes != want {
			t.Errorf("gap %d: got %+v, %v", gap, flight, err)
		}
	}
}
