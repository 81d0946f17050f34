package object

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/ash/soup"
)

// A census file is one JSON object. docs/soups.md defines it.

const (
	fileFormat  = "vida census"
	fileVersion = 2
)

// A fileHeader is the keys of a census file that come before its lists.
type fileHeader struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	Rule     string `json:"rule"`
	Seed     string `json:"seed"`
	Symmetry string `json:"symmetry"`
	Soups    int64  `json:"soups,string"`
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
	Samples []string `json:"samples"`
}

type soupEntry struct {
	Soup   int64  `json:"soup,string"`
	Period int64  `json:"period,string,omitempty"`
	Stale  bool   `json:"stale,omitempty"`
	RLE    string `json:"rle"`
}

// Write writes the tally as a census file.
func (t *Tally) Write(w io.Writer) error {
	if !utf8.ValidString(t.Seed) {
		return errors.New("a census file cannot hold a seed that is not UTF-8")
	}
	symmetry, err := soup.ParseSymmetry(t.Symmetry)
	if err != nil {
		return err
	}
	header, err := json.Marshal(fileHeader{fileFormat, fileVersion, t.Rule.String(), t.Seed, symmetry.Name, t.Soups()})
	if err != nil {
		return err
	}
	rle := func(number int64) string { return soupPattern(symmetry, t.Seed, number).WithRule(t.Rule).String() }
	out := bufio.NewWriter(w)
	_, _ = out.Write(header[:len(header)-len("}")]) // bufio keeps the first failure
	err = cmp.Or(
		writeList(out, "ranges", t.Ranges, func(r Range) any { return rangeEntry(r) }),
		writeList(out, "objects", t.Objects, func(s Sighting) any {
			first := soupEntry{Soup: s.Soup, RLE: rle(s.Soup)}
			return sightingEntry{s.Apgcode, s.Name, s.Count, first, decimals(t.samplesOf(s))}
		}),
		writeList(out, "unsettled", t.unsettled(), func(u Unsettled) any {
			return soupEntry{u.Soup, u.Period, u.Stale, rle(u.Soup)}
		}),
	)
	_, _ = out.WriteString("}\n")
	return cmp.Or(out.Flush(), err)
}

func decimals(numbers []int64) (texts []string) {
	for _, n := range numbers {
		texts = append(texts, strconv.FormatInt(n, 10))
	}
	return texts
}

// writeList writes a further key and its list an entry at a time, since the entries take more memory than the tally.
func writeList[T any](out *bufio.Writer, key string, list []T, entry func(T) any) error {
	_, _ = out.WriteString(`,"` + key + `":[`)
	for i, item := range list {
		if i > 0 {
			_ = out.WriteByte(',')
		}
		text, err := json.Marshal(entry(item))
		if err != nil {
			return err
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return out.WriteByte(']')
}
