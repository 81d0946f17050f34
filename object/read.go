package object

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

const (
	// maxCount is the most of one object in a file. It leaves room to add the counts of many files without overflow.
	maxCount = 1 << 56
	// bytesPerEntry is the memory of an entry besides its apgcode, with its samples and the copies that merging makes.
	bytesPerEntry = 800
)

var errNotCensus = errors.New("this is not a census file")

// ReadTally reads a census file of any version, or a haul. Either may be gzipped or in UTF-16.
//
// A key that the format does not have, or one that is given twice, is refused with a [life.ParseError].
// It could change what the counts mean, and the tally would lose it. A missing key is refused too.
func ReadTally(r io.Reader) (*Tally, error) { return ReadTallyWith(context.Background(), r, nil) }

// ReadTallyWith is ReadTally within a context and Options.MaxMemory. Opts may be nil.
func ReadTallyWith(ctx context.Context, r io.Reader, opts *Options) (*Tally, error) {
	text := bufio.NewReader(format.Decode(budget.Interruptible(ctx, r)))
	read := &readTally{tally: Tally{Samples: map[string][]int64{}}}
	if opts != nil {
		read.memory = budget.Memory(opts.MaxMemory)
	}
	if startsHaul(text) {
		return readHaul(ctx, text, read)
	}
	f := &tallyReader{scanner: newScanner(text), readTally: read}
	if err := f.readFile(); err != nil {
		return nil, f.explain(err)
	}
	if err := f.checkKind(true); err != nil {
		return nil, err
	}
	t, err := f.finish()
	if err != nil {
		return nil, fmt.Errorf("the census file is damaged: %w", err)
	}
	return t, nil
}

// A readTally is a tally as it stands in a file, while that is read.
type readTally struct {
	tally  Tally
	memory budget.Memory
	held   float64 // bytes
}

// hold counts one more entry against the limit on memory.
func (r *readTally) hold() error {
	r.held += bytesPerEntry
	if !r.memory.Fits(r.held) {
		return r.memory.Exceeded("the census")
	}
	return nil
}

// A tallyReader reads an entry at a time, so that its memory follows the tally, and a wrong file is refused early.
type tallyReader struct {
	fileHeader
	*scanner
	*readTally
	// newKey is the error, if the file turns out to be of version 1, for its first key that came with version 2.
	newKey error
	// noSymmetry is that for the lack of the key, if it turns out to be of version 2.
	noSymmetry error
}

func (f *tallyReader) readFile() error {
	required := []string{"rule", "seed", "soups", "ranges", "objects", "unsettled"}
	err := f.readObject(required, func(key string) error {
		f.in.beginEntry()
		if err := f.readTopValue(key); err != nil {
			return err
		}
		return f.checkKind(false)
	})
	if err != nil {
		return err
	}
	if f.Symmetry == "" {
		f.noSymmetry = f.errorf("the census file lacks the key %q%s", "symmetry", f.place())
	}
	_, err = f.json.Token()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		return f.errorf("more follows the census; give each in a file of its own")
	}
	return err
}

// readTopValue reads the value of one of the file's own keys.
func (f *tallyReader) readTopValue(key string) error {
	switch strings.ToLower(key) {
	case "format":
		return f.json.Decode(&f.Format)
	case "version":
		return f.json.Decode(&f.Version)
	case "rule":
		return f.json.Decode(&f.Rule)
	case "seed":
		return f.json.Decode(&f.Seed)
	case "symmetry":
		return f.sinceVersion2(key, func() error { return f.json.Decode(&f.Symmetry) })
	case "soups":
		var soups json.Number
		err := f.json.Decode(&soups)
		f.Soups, _ = soups.Int64() // a wrong number will disagree with the ranges
		return err
	case "ranges":
		return f.readEntries("ranges", f.readRange)
	case "objects":
		return f.readEntries("objects", f.readSighting)
	case "unsettled":
		return f.readEntries("unsettled", f.readUnsettled)
	}
	return f.unknownKey(key)
}

// sinceVersion2 reads the value of a key that version 1 does not have.
func (f *tallyReader) sinceVersion2(key string, readValue func() error) error {
	if f.newKey == nil {
		f.newKey = f.errorf("the census file has the key %.40q%s, which version 1 does not have", key, f.place())
	}
	if f.Version == 1 {
		return f.json.Decode(&f.skipped)
	}
	return readValue()
}

// readEntries is readList within the limit on memory.
func (f *tallyReader) readEntries(list string, readEntry func() error) error {
	return f.readList(list, func() error {
		if err := readEntry(); err != nil {
			return err
		}
		return cmp.Or(f.hold(), f.checkKind(false))
	})
}

func (f *tallyReader) readRange() error {
	var r Range
	err := f.readObject([]string{"from", "to"}, func(key string) error {
		switch strings.ToLower(key) {
		case "from":
			return f.readNumber(key, &r.From)
		case "to":
			return f.readNumber(key, &r.To)
		}
		return f.unknownKey(key)
	})
	f.tally.Ranges = append(f.tally.Ranges, r)
	return err
}

func (f *tallyReader) readSighting() error {
	var s Sighting
	var samples []int64
	err := f.readObject([]string{"apgcode", "count", "soup"}, func(key string) error {
		switch strings.ToLower(key) {
		case "apgcode":
			return f.json.Decode(&s.Apgcode)
		case "count":
			return f.readNumber(key, &s.Count)
		case "soup":
			return f.readNumber(key, &s.Soup)
		case "samples":
			return f.sinceVersion2(key, func() error { return f.readNumbers(key, &samples, maxSamples) })
		case "name", "rle": // they follow from the rest
			return f.skipString(key)
		}
		return f.unknownKey(key)
	})
	f.tally.Objects = append(f.tally.Objects, s)
	f.tally.Samples[s.Apgcode] = samples
	f.held += float64(len(s.Apgcode))
	return err
}

func (f *tallyReader) readUnsettled() error {
	var u Unsettled
	err := f.readObject([]string{"soup"}, func(key string) error {
		switch strings.ToLower(key) {
		case "soup":
			return f.readNumber(key, &u.Soup)
		case "period":
			return f.readNumber(key, &u.Period)
		case "stale":
			return f.sinceVersion2(key, func() error { return f.json.Decode(&u.Stale) })
		case "rle":
			return f.skipString(key)
		}
		return f.unknownKey(key)
	})
	f.tally.Unsettled = append(f.tally.Unsettled, u)
	return err
}

// checkKind refuses another format or version as soon as it is named, or at the end if it never is.
// Only a file that has neither fault is refused for a key.
func (f *tallyReader) checkKind(atEnd bool) error {
	switch {
	case f.Format != fileFormat && (f.Format != "" || atEnd):
		return errNotCensus
	case f.Format == "" || f.Version == 0 && !atEnd:
		return nil
	case f.Version == 1:
		return cmp.Or(f.newKey, f.badKey)
	case f.Version == fileVersion:
		return cmp.Or(f.badKey, f.noSymmetry)
	}
	return fmt.Errorf("the census file has version %d, and this Vida reads versions 1 to %d", f.Version, fileVersion)
}

// explain puts the JSON decoder's errors in a census file's terms.
func (f *tallyReader) explain(err error) error {
	_, isType := errors.AsType[*json.UnmarshalTypeError](err)
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return advice.AtLine(1+f.in.lines, "this is not a whole census file: it is cut short")
	case isSyntax:
		return f.errorf("this is not a whole census file: %w", err)
	case !isType && !errors.Is(err, errWrongType):
		return err
	case f.Format != fileFormat:
		return errNotCensus
	}
	return f.errorf("the census file is damaged: %w", err)
}

// finish returns the tally of a census file that has been read.
func (f *tallyReader) finish() (*Tally, error) {
	r, err := life.ParseRule(f.Rule)
	if err != nil {
		return nil, err
	}
	f.tally.Rule = r
	f.tally.Seed = f.Seed
	f.tally.Symmetry = f.Symmetry // version 1 has none
	return f.checked(f.Soups)
}

// isCode reports whether a text could be an apgcode, or one of Catagolue's other codes.
func isCode(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return text != "" && strings.Trim(text, "_0123456789"+letters) == ""
}

// checked returns the tally in order, if its entries agree with one another and with the number of soups.
func (r *readTally) checked(soups int64) (*Tally, error) {
	t, err := Merge(&r.tally)
	if err != nil {
		return nil, err
	}
	isForeign := func(soup int64) bool { return !t.hasRun(soup) }
	for _, s := range r.tally.Objects {
		samples := r.tally.Samples[s.Apgcode]
		badSoup := isForeign(s.Soup) || slices.ContainsFunc(samples, isForeign)
		if !isCode(s.Apgcode) || s.Count < 1 || s.Count > maxCount || badSoup {
			return nil, fmt.Errorf("the entry for %.40q has a wrong apgcode, count or soup", s.Apgcode)
		}
	}
	for i, u := range t.Unsettled {
		switch {
		case isForeign(u.Soup):
			return nil, fmt.Errorf("soup %d is unsettled, but is in none of the ranges", u.Soup)
		case i > 0 && u.Soup == t.Unsettled[i-1].Soup:
			return nil, fmt.Errorf("soup %d is listed twice as unsettled", u.Soup)
		}
	}
	if t.Soups() != soups || len(t.Objects) != len(r.tally.Objects) {
		return nil, errors.New("its ranges do not add up to its soups, or an object is listed twice")
	}
	return t, nil
}

// hasRun reports whether a soup is in one of the ranges.
func (t *Tally) hasRun(soup int64) bool {
	_, found := slices.BinarySearchFunc(t.Ranges, soup, func(r Range, soup int64) int {
		switch {
		case r.To <= soup:
			return -1
		case r.From > soup:
			return 1
		}
		return 0
	})
	return found
}
