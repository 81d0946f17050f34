package object

import (
	"bufio"
	"cmp"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/ash/soup"
)

// A haul is apgsearch's log of a search. docs/soups.md describes it.

// The headings of a haul's two lists.
const (
	censusHeading  = "@CENSUS TABLE"
	samplesHeading = "@SAMPLE_SOUPIDS"
)

func seedDigest(seed string) string { return fmt.Sprintf("%x", md5.Sum([]byte(seed))) }

// WriteHaul writes the tally in the format of apgsearch's logs, which [ReadTally] reads too.
//
// That format has no place for soups that are unsettled, nor for ranges other than one from 0.
// If the tally has those, the haul gets lines of Vida's own.
func (t *Tally) WriteHaul(w io.Writer) error {
	isOneLine := utf8.ValidString(t.Seed) && !strings.ContainsFunc(t.Seed, unicode.IsControl)
	if !isOneLine || strings.TrimSpace(t.Seed) != t.Seed {
		return errors.New("a haul needs a seed that is one line of UTF-8 text, with no space at either end")
	}
	symmetry, err := soup.ParseSymmetry(t.Symmetry)
	if err != nil {
		return err
	}
	objects := slices.Clone(t.Objects)
	slices.SortFunc(objects, func(a, b Sighting) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(b.Apgcode, a.Apgcode))
	})
	total := int64(0)
	for _, s := range objects {
		total += s.Count
	}

	out := bufio.NewWriter(w)
	line := func(words ...any) { _, _ = fmt.Fprintln(out, words...) } // bufio keeps the first failure
	line("testing")                                                   // as in a log that was not uploaded
	line("@VERSION vida")
	line("@MD5", seedDigest(t.Seed))
	line("@ROOT", t.Seed)
	line("@RULE", strings.ToLower(strings.Replace(t.Rule.String(), "/", "", 1)))
	line("@SYMMETRY", symmetry.Name)
	line("@NUM_SOUPS", t.Soups())
	line("@NUM_OBJECTS", total)
	if len(t.Ranges) > 1 || len(t.Ranges) == 1 && t.Ranges[0].From > 0 {
		for _, r := range t.Ranges {
			line("@RANGE", r.From, r.To)
		}
	}
	for _, u := range t.unsettled() {
		if u.Stale {
			line("@STALE", u.Soup, u.Period)
		} else {
			line("@UNSETTLED", u.Soup)
		}
	}
	line("\n" + censusHeading)
	for _, s := range objects {
		line(s.Apgcode, s.Count)
	}
	line("\n" + samplesHeading)
	for _, s := range objects {
		line(s.Apgcode, strings.Join(decimals(t.samplesOf(s)), " "))
	}
	return out.Flush()
}
