package cli

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// sheetOf draws a census as SVG. It returns the captions of each item, after "cells" if that has any, and the notes.
func sheetOf(t *testing.T, objects []object.Sighting) (items []string, notes string) {
	t.Helper()
	var stderr strings.Builder
	a := &app{stderr: &stderr, meter: new(meter), drafts: new(files.Drafts)}
	a.picture = filepath.Join(t.TempDir(), "census.svg")
	if err := a.drawTally(t.Context(), &object.Tally{Objects: objects}); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Items []struct {
			Title string    `xml:"title"`
			Cells *struct{} `xml:"g"`
		} `xml:"g>g"`
	}
	file, err := os.ReadFile(a.picture)
	if err := errors.Join(err, xml.Unmarshal(file, &svg)); err != nil {
		t.Fatal(err)
	}
	for _, item := range svg.Items {
		if item.Cells != nil {
			item.Title = "cells\n" + item.Title
		}
		items = append(items, strings.ReplaceAll(item.Title, "\n", " "))
	}
	return items, stderr.String()
}

func TestASheetHasEachObjectAndItsCount(t *testing.T) {
	got, notes := sheetOf(t, []object.Sighting{
		{Apgcode: "xs4_33", Name: "Block", Count: 1234567},
		{Apgcode: "xq4_153", Count: 2},
		{Apgcode: "zz_REPLICATOR", Count: 1},
	})
	want := []string{"cells 1,234,567 Block", "cells 2 xq4_153", "1 zz_REPLICATOR"}
	if !slices.Equal(got, want) || notes != "" {
		t.Errorf("got %q, and the notes %q", got, notes)
	}
	if got, _ := sheetOf(t, nil); !slices.Equal(got, []string{"no objects"}) {
		t.Errorf("an empty census gave %q", got)
	}
}

func TestASheetSaysWhatItLeavesOut(t *testing.T) {
	var objects []object.Sighting
	for i := range maxSheetObjects + 7 {
		objects = append(objects, object.Sighting{Apgcode: fmt.Sprint("ov_s", i), Count: 1})
	}
	if got, notes := sheetOf(t, objects[:maxSheetObjects]); len(got) != maxSheetObjects || notes != "" {
		t.Errorf("a full sheet has %d items, and the notes %q", len(got), notes)
	}
	got, notes := sheetOf(t, objects)
	ends := []string{got[0], got[999], got[1000], got[1001], got[len(got)-1]}
	want := []string{"1 ov_s0", "1 ov_s999", "7 more not drawn", "1 ov_s1007", "1 ov_s2006"}
	if !slices.Equal(ends, want) || !strings.Contains(notes, "of 2007 kinds of object, and leaves out 7") {
		t.Errorf("got %q, and the notes %q", ends, notes)
	}
}

func TestASheetCountsTheMemoryOfItsObjects(t *testing.T) {
	large := object.Sighting{Apgcode: "xs2_1" + strings.Repeat("z", 200) + strings.Repeat("yz", 25) + "1"}
	_, err := sheetItems(t.Context(), slices.Repeat([]object.Sighting{large}, 20), 1e6)
	if !errors.Is(err, life.ErrMemory) {
		t.Errorf("20 grids of a million cells in 1 MB: got %v", err)
	}
}
