package main

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
)

// orphan is the 10 x 10 Garden of Eden of Hartman, Heule, Kwekkeboom and Noels.
const orphan = "0101110100 0010101001 1011100110 0101111101 1001001111 " +
	"1111001001 1011111010 0110011101 1001010100 0010111010"

func (b *bench) evolved(stream, side, percent, generations int) *grid.Grid {
	return onTorus(b.soup(stream, side, side, percent), generations)
}

func onTorus(g *grid.Grid, generations int) *grid.Grid {
	return dense.Step(g, generations, rule.Life().Plain(), geom.Topology{Shape: geom.Torus})
}

// hide puts the orphan into a grid.
func hide(g *grid.Grid, corner image.Point) *grid.Grid {
	for y, line := range strings.Fields(orphan) {
		for x := range line {
			g.Set(corner.X+x, corner.Y+y, line[x] == '1')
		}
	}
	return g
}

// timeEden returns the median seconds and the peak MB of some runs of vida eden.
func (b *bench) timeEden(g *grid.Grid, want string, runs int) (seconds, megabytes float64, err error) {
	path, err := b.save("target.rle", toPattern(g))
	if err != nil {
		return 0, 0, err
	}
	var times []float64
	for range runs {
		r, mb, err := peak([]int{0}, b.vida, "eden", path)
		if err != nil || r.output != want {
			return 0, 0, errors.Join(err, fmt.Errorf("the verdict is %q, and should be %s", r.output, want))
		}
		times, megabytes = append(times, r.seconds), max(megabytes, mb)
	}
	return median(times), megabytes, nil
}

func (b *bench) scale() error {
	seconds := map[int]float64{}
	var megabytes float64
	for _, side := range []int{256, 512, 1024} {
		var err error
		if seconds[side], megabytes, err = b.timeEden(b.evolved(side, side, 50, 30), "Evolved", 3); err != nil {
			return err
		}
		row(fmt.Sprintf("%d x %d, 30 generations old", side, side), "%.2f s", seconds[side])
	}
	atMost("1024 x 1024, times 512 x 512", seconds[1024]/seconds[512], 5)
	atMost("peak MB at 1024 x 1024", megabytes, 200)

	for _, corner := range []image.Point{{0, 0}, {123, 97}, {246, 246}} {
		hidden, _, err := b.timeEden(hide(b.evolved(256, 256, 50, 30), corner), "Created", 3)
		if err != nil {
			return err
		}
		row(fmt.Sprintf("256 x 256 with an orphan at %v", corner), "%.2f s", hidden)
	}

	hardest, _, err := b.timeEden(b.evolved(128, 128, 37, 1), "Evolved", 1)
	row("128 x 128, 37% alive, 1 generation old", "%.2f s", hardest)
	return err
}
