package parent_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// spreading is a rule in which a live cell makes all of its neighbours live, so a lone cell is an orphan.
const spreading = "B12345678/S012345678"

func TestAnOrphanMayNeedTheDeadCellsOfThePlane(t *testing.T) {
	target := read(t, "#CXRLE Pos=5,7\nx = 1, y = 1, rule = "+spreading+"\no!")
	for _, world := range []life.World{life.Free, life.Box, life.Torus} {
		if got, err := parent.Orphan(t.Context(), target, &parent.Options{World: world}); got != nil || err != nil {
			t.Errorf("%v: got %v, %v", world, got, err)
		}
	}
	for back := 1; back <= 2; back++ {
		got, err := parent.Orphan(t.Context(), target, &parent.Options{Back: back})
		if got == nil || err != nil {
			t.Fatalf("back %d: got %v, %v", back, got, err)
		}
		if frame := fmt.Sprint(got.Frame()); frame != "{1 3 9 9}" || got.Population().Int64() != 1 {
			t.Errorf("back %d: the orphan has the frame %s and %v live cells", back, frame, got.Population())
		}
		find(t, got, parent.Options{World: life.Free, Back: back}, parent.None)
	}
}

func TestAnOrphanWithinTheFrameIsTheSameInEveryWorld(t *testing.T) {
	target := read(t, "x = 4, y = 3, rule = "+spreading+"\n$bo!")
	want := find(t, target, parent.Options{World: life.Free, Core: true, Threads: 1}, parent.None).Core
	for _, world := range []life.World{life.Free, life.Plane, life.Box, life.Torus} {
		got, err := parent.Orphan(t.Context(), target, &parent.Options{World: world, Threads: 1})
		if err != nil || got.String() != want.String() {
			t.Errorf("%v: got %v, %v; want %v", world, got, err, want)
		}
	}
}

func TestAPatternWithAParentHoldsNoOrphan(t *testing.T) {
	for _, text := range []string{"010,001,111", "1?1", "x = 0, y = 0\n!", "x = 3, y = 3, rule = B03/S23\n!"} {
		target := read(t, text)
		find(t, target, parent.Options{}, parent.Found)
		if got, err := parent.Orphan(t.Context(), target, nil); got != nil || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestErrorsOfOrphan(t *testing.T) {
	cell := read(t, "1")
	for want, opts := range map[string]parent.Options{
		"does not go with":         {Core: true},
		"without known cells":      {Known: read(t, "?")},
		"a margin":                 {Margin: new(1)},
		"or a symmetry":            {Symmetry: parent.C2},
		"more than one generation": {World: life.Box, Back: 2},
	} {
		if _, err := parent.Orphan(t.Context(), cell, &opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := parent.Orphan(ctx, cell, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gave %v", err)
	}
}
