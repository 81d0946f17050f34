package main

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"strconv"
)

// near takes targets back that have no ancestor, on one thread.
func (b *bench) near() error {
	const side, grids = 64, 4
	wrong, seconds := 0.0, 0.0
	for stream := range grids {
		path, err := b.save("crowded.rle", toPattern(b.soup(stream, side, side, 70)))
		if err != nil {
			return err
		}
		f, err := b.parent(path, 1, 1, "--near")
		if err != nil {
			return err
		}
		wrong += f.Distance
		seconds += f.seconds
	}
	atMost(fmt.Sprintf("64 x 64, 70%% alive, %.0f s each: %% wrong", seconds/grids), 100*wrong/(grids*side*side), 2)
	return b.photograph()
}

// photograph takes a dithered photograph back. It is a dark one, which is the hard kind, and it comes with Go.
func (b *bench) photograph() error {
	photo := filepath.Join(build.Default.GOROOT, "src", "image", "testdata", "video-001.png")
	if _, err := os.Stat(photo); err != nil {
		row("the photograph", "skipped: %v", err)
		return nil
	}
	for _, c := range []struct {
		width, back int
		timeout     string
		goal        float64 // in % of cells, or 0
	}{
		{100, 1, "0.1s", 0}, {100, 1, "", 2}, {256, 1, "", 2},
		{100, 3, "0.1s", 0}, {100, 3, "1s", 0}, {100, 3, "", 7}, {256, 3, "", 0},
	} {
		path := b.path("photo.rle")
		width := strconv.Itoa(c.width)
		_, err := run([]int{0}, b.vida, "run", "-n", "0", "--dither", "--width", width, photo, "-o", path)
		if err != nil {
			return err
		}
		target, err := load(path)
		if err != nil {
			return err
		}
		flags := []string{"--near"}
		if c.timeout != "" {
			flags = append(flags, "--timeout", c.timeout)
		}
		f, err := b.parent(path, 1, c.back, flags...)
		if err != nil {
			return err
		}
		cells := toGrid(target)
		percent := 100 * f.Distance / float64(cells.W*cells.H)
		label := fmt.Sprintf("a photograph %d wide, %d back, %.1f s: %% wrong", c.width, c.back, f.seconds)
		if c.goal > 0 {
			atMost(label, percent, c.goal)
		} else {
			row(label, "%.2f", percent)
		}
	}
	return nil
}
