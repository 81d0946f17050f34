package cli

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/object"
)

// encodeTally returns what writes a census in the format of --to.
func (a *app) encodeTally(tally *object.Tally) func(io.Writer) error {
	if a.to == toHaul {
		return tally.WriteHaul
	}
	return tally.Write
}

// isHaul tells a haul from a census file, which is JSON. The file must be one of the two.
func isHaul(file io.Reader) bool {
	const headBytes = 4096
	head, _ := io.ReadAll(io.LimitReader(file, headBytes)) // the whole has been read before
	if unpacked, err := gzip.NewReader(bytes.NewReader(head)); err == nil {
		head, _ = io.ReadAll(io.LimitReader(unpacked, headBytes)) // it may be cut short
	}
	first := bytes.IndexAny(head, "@{")
	return first >= 0 && head[first] == '@'
}

// writeTally saves a census to -o, if that is given, draws it, and prints it.
func (a *app) writeTally(ctx context.Context, tally *object.Tally) error {
	if a.file != "" {
		if err := a.write(ctx, a.encodeTally(tally)); err != nil {
			return err
		}
	}
	// A pipe that closes, as head's does, ends the program. So the picture comes first, but its failure costs no table.
	drawn := a.drawTally(ctx, tally)
	return cmp.Or(a.printTally(ctx, tally), drawn)
}

func (a *app) printTally(ctx context.Context, tally *object.Tally) error {
	a.meter.stop()
	out := budget.InterruptibleWriter(ctx, a.stdout)
	switch {
	case a.json:
		return tally.Write(out)
	case a.to != "" && a.file == "":
		return a.encodeTally(tally)(out)
	}
	return a.printText(describeTally(tally))
}

func describeTally(tally *object.Tally) string {
	var t table
	total := int64(0)
	for _, s := range tally.Objects {
		total += s.Count
	}
	search := fmt.Sprintf("%d soups of seed %q under %v", tally.Soups(), tally.Seed, tally.Rule)
	if tally.Symmetry != "C1" {
		search += " in " + tally.Symmetry
	}
	t.add(fmt.Sprintf("%s, with %d objects", search, total))
	t.add()
	t.add("count", "share", "first soup", "name", "apgcode")
	for _, s := range tally.Objects {
		share := fmt.Sprintf("%.3g%%", 100*float64(s.Count)/float64(total))
		t.add(s.Count, share, s.Soup, s.Name, s.Apgcode)
	}
	if lines := describeSamples(tally); len(lines) > 0 {
		t.add()
		t.add("sample soups of the rare objects that several have:")
		for _, line := range lines {
			t.add(line)
		}
	}
	for _, u := range tally.Unsettled {
		switch {
		case u.Period > 0:
			t.add(fmt.Sprintf("soup %d never settles: it grows steadily, with period %d", u.Soup, u.Period))
		case u.Stale:
			t.add(fmt.Sprintf("soup %d did not settle within the limits of version 1", u.Soup))
		default:
			t.add(fmt.Sprintf("soup %d did not settle, nor grow, within the limits", u.Soup))
		}
	}
	return t.String()
}

// describeSamples returns a line for each rare object that has more samples than its first soup.
func describeSamples(tally *object.Tally) (lines []string) {
	const rareOneIn = 100 // soups
	for _, s := range tally.Objects {
		if samples := tally.Samples[s.Apgcode]; len(samples) > 1 && s.Count <= tally.Soups()/rareOneIn {
			lines = append(lines, s.Apgcode+" "+strings.Trim(fmt.Sprint(samples), "[]"))
		}
	}
	return lines
}
