package object

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vida-life/vida/life"
)

// A census file is one JSON object. docs/objects.md defines it.

const (
	fileFormat  = "vida census"
	fileVersion = 1
	// maxFile is far above the census of 10^12 soups.
	maxFile = 256 << 20
)

type tallyFile struct {
	Format    string          `json:"format"`
	Version   int             `json:"version"`
	Rule      string          `json:"rule"`
	Seed      string          `json:"seed"`
	Soups     int64           `json:"soups,string"`
	Ranges    []rangeEntry    `json:"ranges"`
	Objects   []sightingEntry `json:"objects"`
	Unsettled []soupEntry     `json:"unsettled"`
}

type rangeEntry struct {
	From int64 `json:"from,string"`
	To   int64 `json:"to,string"`
}

type sightingEntry struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name"`
	Count   int64  `json:"count,string"`
	soupEntry
}

type soupEntry struct {
	Soup   int64  `json:"soup,string"`
	Period int64  `json:"period,string,omitempty"`
	RLE    string `json:"rle"`
}

// Write writes the tally as a census file.
func (t *Tally) Write(w io.Writer) error {
	if !utf8.ValidString(t.Seed) {
		return errors.New("a census file cannot hold a seed that is not UTF-8")
	}
	f := tallyFile{
		Format: fileFormat, Version: fileVersion, Rule: t.Rule.String(), Seed: t.Seed, Soups: t.Soups(),
		Ranges: []rangeEntry{}, Objects: []sightingEntry{}, Unsettled: []soupEntry{},
	}
	entry := func(soup, period int64) soupEntry {
		return soupEntry{soup, period, Soup(t.Seed, soup).WithRule(t.Rule).String()}
	}
	for _, r := range t.Ranges {
		f.Ranges = append(f.Ranges, rangeEntry(r))
	}
	for _, s := range t.Objects {
		f.Objects = append(f.Objects, sightingEntry{s.Apgcode, s.Name, s.Count, entry(s.Soup, 0)})
	}
	for _, u := range t.Unsettled {
		f.Unsettled = append(f.Unsettled, entry(u.Soup, u.Period))
	}
	return json.NewEncoder(w).Encode(f)
}

// ReadTally reads a census file.
func ReadTally(r io.Reader) (*Tally, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxFile+1))
	if err != nil {
		return nil, err
	}
	var f tallyFile
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &f)
	switch syntax, _ := errors.AsType[*json.SyntaxError](err); {
	case len(text) > maxFile:
		return nil, fmt.Errorf("a census file may have at most %d MiB", maxFile>>20)
	case syntax != nil:
		line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte{'\n'})
		return nil, fmt.Errorf("line %d: this is not a whole census file: %w", line, err)
	case f.Format != fileFormat:
		return nil, errors.New("this is not a census file")
	case f.Version != fileVersion:
		return nil, fmt.Errorf("the census file has version %d, and this Vida reads version %d", f.Version, fileVersion)
	case err != nil:
		return nil, fmt.Errorf("the census file is damaged: %w", err)
	}
	t, err := f.tally()
	if err != nil {
		return nil, fmt.Errorf("the census file is damaged: %w", err)
	}
	return t, nil
}

func (f *tallyFile) tally() (t *Tally, err error) {
	t = &Tally{Seed: f.Seed}
	if t.Rule, err = life.ParseRule(f.Rule); err != nil {
		return nil, err
	}
	for _, r := range f.Ranges {
		t.Ranges = append(t.Ranges, Range(r))
	}
	run := func(soup int64) bool {
		return slices.ContainsFunc(t.Ranges, func(r Range) bool { return r.From <= soup && soup < r.To })
	}
	for _, s := range f.Objects {
		if s.Count < 1 || s.Count > 1<<56 || !run(s.Soup) || s.Apgcode == "" || strings.Trim(s.Apgcode, "_0123456789abcdefghijklmnopqrstuvwxyz") != "" {
			return nil, fmt.Errorf("the entry for %.40q has a wrong apgcode, count or soup", s.Apgcode)
		}
		t.Objects = append(t.Objects, Sighting{Apgcode: s.Apgcode, Count: s.Count, Soup: s.Soup})
	}
	for _, u := range f.Unsettled {
		if !run(u.Soup) {
			return nil, fmt.Errorf("soup %d is unsettled, but is in none of the ranges", u.Soup)
		}
		t.Unsettled = append(t.Unsettled, Unsettled{u.Soup, u.Period})
	}
	if t, err = Merge(t); err == nil && (t.Soups() != f.Soups || len(t.Objects) != len(f.Objects)) {
		err = errors.New("its ranges do not add up to its soups, or an object is listed twice")
	}
	return t, err
}
