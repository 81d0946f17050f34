package main

import (
	"fmt"
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
)

// counts times the empty square of side 10, whose count is published, and the widest free target that is promised.
func (b *bench) counts() error {
	wide, err := b.save("wide.rle", toPattern(b.evolved(0, 64, 50, 5).Crop(image.Rect(0, 0, 64, 8))))
	if err != nil {
		return err
	}
	for _, c := range []struct {
		label, want string
		side        int
		flags       []string
	}{
		{"the empty 10 x 10, margin 0 (OEIS A134963)", "4400789480783375", 10, []string{"--margin", "0"}},
		{"the empty 6 x 6 torus", "", 6, []string{"--world", "torus"}},
		{"64 x 8 of a soup, in the free world", "", 0, []string{"--world", "free"}},
	} {
		path := wide
		if c.side > 0 {
			if path, err = b.save("empty.rle", toPattern(grid.New(c.side, c.side))); err != nil {
				return err
			}
		}
		r, megabytes, err := peak([]int{0}, append([]string{b.vida, "parent", "--count", path}, c.flags...)...)
		if err != nil {
			return err
		}
		if c.want != "" && r.output != c.want {
			return fmt.Errorf("%s: counted %s, and should be %s", c.label, r.output, c.want)
		}
		row(c.label, "%.2f s, %.0f MB, %d digits", r.seconds, megabytes, len(r.output))
	}
	return nil
}
