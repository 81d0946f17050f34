package life_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

// The R-pentomino, every 500 generations.
func ExampleUniverse_Population() {
	p, err := life.Read(strings.NewReader("b2o$2o$bo!"))
	if err != nil {
		log.Fatal(err)
	}
	u, err := life.NewUniverse(p, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	for range 3 {
		if err := u.Advance(context.Background(), big.NewInt(500)); err != nil {
			fmt.Println(err)
			return
		}
		population, err := u.Population()
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(u.Generation(), population)
	}
	// Output:
	// 500 174
	// 1000 156
	// 1500 116
}

func ExampleUniverse_Bounds() {
	glider, err := life.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	u, err := life.NewUniverse(glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	if err := u.Advance(context.Background(), big.NewInt(4e12)); err != nil {
		fmt.Println(err)
		return
	}
	bounds, err := u.Bounds()
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(bounds.X, bounds.Y, bounds.Width, bounds.Height)
	// Output: 1000000000000 1000000000000 3 3
}

func TestAUniverseMeasuresWhatTheOracleHas(t *testing.T) {
	const margin = 50 // more than the generations, so the oracle's box acts as the plane
	soup := oracle.Soup(1, 70, 40, 35)
	p, err := life.New(soup.W, soup.H, func(x, y int) life.State {
		if soup.Get(x, y) {
			return life.Alive
		}
		return life.Dead
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, world := range []life.World{life.Plane, life.Box, life.Torus} {
		for _, engine := range []life.Engine{life.Auto, life.Dense, life.Tiles, life.Hash} {
			u, err := life.NewUniverse(p, &life.Options{World: world, Engine: engine})
			if err != nil {
				t.Fatal(err)
			}
			room := soup.Rect()
			if world == life.Plane {
				room = room.Inset(-margin)
			}
			cells := soup.Crop(room)
			for _, n := range []int{0, 1, 2, 7, 32} {
				if err := u.Advance(t.Context(), big.NewInt(int64(n))); err != nil {
					t.Fatal(err)
				}
				cells = oracle.Run(cells, rule.Life(), world == life.Torus, n)
				want := describeMeasures(cells.Population(), cells.Bounds().Add(room.Min))
				if got := measureUniverse(t, u); got != want {
					t.Errorf("%s in %v, generation %v: got %s, want %s", engine, world, u.Generation(), got, want)
				}
			}
			u.Close()
		}
	}
}

func describeMeasures(population int, r image.Rectangle) string {
	return fmt.Sprintf("%d {%d %d %d %d}", population, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

func measureUniverse(t *testing.T, u *life.Universe) string {
	t.Helper()
	population, err := u.Population()
	if err != nil {
		t.Fatal(err)
	}
	bounds, err := u.Bounds()
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(population, bounds)
}

func TestAClosedUniverseHasNoMeasures(t *testing.T) {
	closed, err := life.NewUniverse(&life.Pattern{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	closed.Close()
	for _, u := range []*life.Universe{closed, {}} {
		if n, err := u.Population(); err == nil {
			t.Errorf("the population is %v", n)
		}
		if r, err := u.Bounds(); err == nil {
			t.Errorf("the bounds are %v", r)
		}
	}
}
