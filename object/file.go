package object

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"
)

// A census file is one JSON object. docs/objects.md defines it.

const (
	fileFormat  = "vida census"
	fileVersion = 1
)

// A fileHeader is the keys of a census file that come before its lists.
type fileHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Rule    string `json:"rule"`
	Seed    string `json:"seed"`
	Soups   int64  `json:"soups,string"`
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
	header, err := json.Marshal(fileHeader{fileFormat, fileVersion, t.Rule.String(), t.Seed, t.Soups()})
	if err != nil {
		return err
	}
	entry := func(soup, period int64) soupEntry {
		return soupEntry{soup, period, Soup(t.Seed, soup).WithRule(t.Rule).String()}
	}
	out := bufio.NewWriter(w)
	_, _ = out.Write(header[:len(header)-len("}")]) // bufio keeps the first failure
	err = cmp.Or(
		writeList(out, "ranges", t.Ranges, func(r Range) any { return rangeEntry(r) }),
		writeList(out, "objects", t.Objects, func(s Sighting) any {
			return sightingEntry{s.Apgcode, s.Name, s.Count, entry(s.Soup, 0)}
		}),
		writeList(out, "unsettled", t.Unsettled, func(u Unsettled) any { return entry(u.Soup, u.Period) }),
	)
	_, _ = out.WriteString("}\n")
	return cmp.Or(out.Flush(), err)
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
