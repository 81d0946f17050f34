package object_test

import (
	"archive/tar"
	"compress/gzip"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

func TestLifeWikisLoopsGunsAndPuffers(t *testing.T) {
	wanted := map[string]string{
		"p42glidershuttle.rle":   "oscillator 42 0 0 ",
		"p180plus360n.rle":       "oscillator 180 0 0 ",
		"sidecargun.rle":         "linear growth 60 0 0 ",
		"p144bigagun.rle":        "linear growth 144 0 0 ",
		"blinkerpuffer1.rle":     "linear growth 8 -4 0 3/8",
		"boatstretcher1.rle":     "linear growth 4 -1 -1 ",
		"frothingpufferrake.rle": "linear growth 270 0 -90 1/54",
	}
	file, err := os.Open(oracle.Data(t, "lifewiki.tar.gz")[0])
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for entries := tar.NewReader(unpacked); len(wanted) > 0; {
		header, err := entries.Next()
		if err != nil {
			t.Fatalf("%v are missing: %v", wanted, err)
		}
		name := path.Base(header.Name)
		want, ok := wanted[name]
		if !ok {
			continue
		}
		delete(wanted, name)
		p, err := life.Read(entries)
		if err != nil {
			t.Fatal(err)
		}
		for _, phase := range []int64{0, 181} {
			if got := growthOf(t, later(t, p, phase)); !strings.HasPrefix(got, want) {
				t.Errorf("%s, phase %d: got %s, want %s", name, phase, got, want)
			}
		}
	}
}
