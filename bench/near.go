package main

import (
	"encoding/json"
	"go/build"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// near takes a dithered photograph back one generation. It is a dark one, which is the hard kind, and it comes with Go.
func (b *bench) near() error {
	photo := filepath.Join(build.Default.GOROOT, "src", "image", "testdata", "video-001.png")
	if _, err := os.Stat(photo); err != nil {
		row("the photograph", "skipped: %v", err)
		return nil
	}
	const width, height = 309, 212 // as many cells as 256 x 256
	r, err := run([]int{0}, b.vida, "parent", "--near", "--dither", "--width", strconv.Itoa(width), "--json", photo)
	if err != nil {
		return err
	}
	var answer struct {
		Distance float64 `json:"distance,string"`
	}
	if err := json.NewDecoder(strings.NewReader(r.output)).Decode(&answer); err != nil {
		return err
	}
	atMost("seconds", r.seconds, 30)
	atMost("% of cells wrong", 100*answer.Distance/(width*height), 2)
	return nil
}
