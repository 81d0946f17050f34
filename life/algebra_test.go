package life_test

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
)

func parse(t *testing.T, text string) *life.Pattern {
	p, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTransformsOfSmallAndSparsePatterns(t *testing.T) {
	for transform, want := range map[life.Transform]string{
		life.Identity: "o99999999b2o$o!", life.FlipX: "2o99999999bo$100000001bo!", life.FlipY: "o$o99999999b2o!",
		life.Rotate180:    "100000001bo$2o99999999bo!",
		life.FlipDiagonal: "2o100000000$o$o!", life.RotateRight: "2o100000000$bo$bo!",
		life.RotateLeft: "o$o100000000$2o!", life.FlipAntidiagonal: "bo$bo100000000$2o!",
	} {
		small := strings.NewReplacer("99999999", "2", "100000000", "3", "100000001", "4")
		for _, pair := range [][2]string{{"o99999999b2o$o!", want}, {"o2b2o$o!", small.Replace(want)}} {
			if got, err := parse(t, pair[0]).Transform(transform); err != nil || !got.Equal(parse(t, pair[1])) {
				t.Errorf("transform %d of %s gave %v%v", transform, pair[0], got, err)
			}
		}
	}
}

func TestUnionAndEquality(t *testing.T) {
	got, err := parse(t, "1?\n??").Union(parse(t, "11").Translate(big.NewInt(1), big.NewInt(0)))
	if err != nil || !got.Equal(parse(t, "111\n??0")) || got.Equal(parse(t, "111")) {
		t.Errorf("got %v%v", got, err)
	}
	far := new(big.Int).Lsh(big.NewInt(1), 100)
	pair, err := parse(t, "1").Union(parse(t, "1").Translate(far, far))
	if err != nil || pair.Population().Int64() != 2 || pair.Cell(0, 0) != life.Alive || pair.Cell(1, 1) != life.Dead {
		t.Errorf("got %v%v", pair, err)
	}
	if !pair.Equal(parse(t, pair.String())) {
		t.Errorf("%v is read back as another pattern", pair)
	}
}

func TestTranslateTakesNilForZero(t *testing.T) {
	if frame := parse(t, "1").Translate(nil, big.NewInt(4)).Frame(); frame.X.Sign() != 0 || frame.Y.Int64() != 4 {
		t.Errorf("it is at %v", frame)
	}
}

func TestEditMakesItsChangesInOrder(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(1), 80)
	changes := []life.Change{
		{Transform: life.RotateRight, DX: far},
		{Add: parse(t, "11")},
		{Remove: parse(t, "1")},
		{Transform: life.FlipX},
	}
	got, err := life.Edit(t.Context(), parse(t, "110\n100"), changes, nil)
	want, _ := parse(t, "11\n10").WithCells(life.Alive, life.Point{X: far})
	if err != nil || !got.Equal(want) {
		t.Errorf("got %v%v", got, err)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := life.Edit(ended, got, changes, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("with a context that has ended, it gives %v", err)
	}
	huge := []life.Change{{Crop: &life.Rect{Width: big.NewInt(1e5), Height: big.NewInt(1e5)}}}
	_, err = life.Edit(t.Context(), parse(t, "1?"), huge, &life.Options{MaxMemory: 1e6})
	if !errors.Is(err, life.ErrMemory) {
		t.Errorf("a huge frame with an unknown cell gives %v", err)
	}
}
