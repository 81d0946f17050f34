package object

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

const (
	// maxFile is the bytes of a census file. It is far above the census of 10^12 soups.
	maxFile = 256 << 20
	// maxEntry is the bytes of one entry or value. The longest apgcode takes a quarter of it.
	maxEntry = 4 << 20
	// bytesPerEntry is the memory of an entry besides its apgcode, with the copies that merging makes.
	bytesPerEntry = 400
)

var errNotCensus = errors.New("this is not a census file")

// ReadTally reads a census file, which may be gzipped or in UTF-16.
func ReadTally(r io.Reader) (*Tally, error) { return ReadTallyWith(context.Background(), r, nil) }

// ReadTallyWith is ReadTally within a context and Options.MaxMemory. Opts may be nil.
func ReadTallyWith(ctx context.Context, r io.Reader, opts *Options) (*Tally, error) {
	text := bufio.NewReader(format.Decode(budget.Interruptible(ctx, r)))
	const byteOrderMark = "\uFEFF"
	if head, _ := text.Peek(len(byteOrderMark)); string(head) == byteOrderMark { // a failed read fails again below
		_, _ = text.Discard(len(head))
	}
	f := &tallyReader{in: &censusText{in: text}}
	f.json = json.NewDecoder(f.in)
	if opts != nil {
		f.memory = budget.Memory(opts.MaxMemory)
	}
	if err := f.readObject(); err != nil {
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

// A censusText counts the lines of a census file, and fails at its limits.
type censusText struct {
	in    io.Reader
	lines int
	// bytes counts what has been read, and entryStart is its value when the present entry began.
	bytes, entryStart int
}

func (t *censusText) Read(p []byte) (int, error) {
	switch {
	case t.bytes > maxFile:
		return 0, fmt.Errorf("a census file may have at most %d MiB", maxFile>>20)
	case t.bytes-t.entryStart > maxEntry:
		return 0, fmt.Errorf("%w: it has an entry of over %d MiB", errNotCensus, maxEntry>>20)
	}
	n, err := t.in.Read(p[:min(len(p), 64<<10)])
	t.bytes += n
	t.lines += bytes.Count(p[:n], []byte{'\n'})
	return n, err
}

// A tallyReader reads an entry at a time, so that its memory follows the tally, and a wrong file is refused early.
type tallyReader struct {
	fileHeader
	in     *censusText
	json   *json.Decoder
	tally  Tally
	memory budget.Memory
	held   float64 // bytes
}

func (f *tallyReader) readObject() error {
	if err := f.expect('{'); err != nil {
		return err
	}
	for f.json.More() {
		key, err := f.json.Token()
		if err != nil {
			return err
		}
		if err := f.readValue(strings.ToLower(fmt.Sprint(key))); err != nil {
			return err
		}
		if err := f.checkKind(false); err != nil {
			return err
		}
	}
	if err := f.expect('}'); err != nil {
		return err
	}
	_, err := f.json.Token()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		return fmt.Errorf("line %d: more follows the census; give each in a file of its own", f.line())
	}
	return err
}

func (f *tallyReader) expect(delimiter json.Delim) error {
	token, err := f.json.Token()
	if err == nil && token != delimiter {
		return fmt.Errorf("line %d: %w", f.line(), errNotCensus)
	}
	return err
}

func (f *tallyReader) readValue(key string) error {
	f.in.entryStart = f.in.bytes
	t := &f.tally
	switch key {
	case "format":
		return f.json.Decode(&f.Format)
	case "version":
		return f.json.Decode(&f.Version)
	case "rule":
		return f.json.Decode(&f.Rule)
	case "seed":
		return f.json.Decode(&f.Seed)
	case "soups":
		var soups json.Number
		err := f.json.Decode(&soups)
		f.Soups, _ = soups.Int64() // a wrong number will disagree with the ranges
		return err
	case "ranges":
		return readList(f, func(r rangeEntry) { t.Ranges = append(t.Ranges, Range(r)) })
	case "objects":
		return readList(f, func(s sightingEntry) {
			t.Objects = append(t.Objects, Sighting{Apgcode: s.Apgcode, Count: s.Count, Soup: s.Soup})
			f.held += float64(len(s.Apgcode))
		})
	case "unsettled":
		return readList(f, func(u soupEntry) { t.Unsettled = append(t.Unsettled, Unsettled{u.Soup, u.Period}) })
	}
	return f.json.Decode(new(json.RawMessage))
}

// readList calls add with each entry of a list. A null is an empty list.
func readList[T any](f *tallyReader, add func(T)) error {
	token, err := f.json.Token()
	switch {
	case err != nil || token == nil:
		return err
	case token != json.Delim('['):
		return fmt.Errorf("line %d: the census file is damaged: a list is missing", f.line())
	}
	for f.json.More() {
		var entry T
		if err := f.json.Decode(&entry); err != nil {
			return err
		}
		add(entry)
		f.in.entryStart = f.in.bytes
		f.held += bytesPerEntry
		if !f.memory.Fits(f.held) {
			return f.memory.Exceeded("the census")
		}
	}
	return f.expect(']')
}

// checkKind refuses another format or version as soon as it is named, or at the end if it never is.
func (f *tallyReader) checkKind(atEnd bool) error {
	switch {
	case f.Format != fileFormat && (f.Format != "" || atEnd):
		return errNotCensus
	case f.Format == fileFormat && f.Version != fileVersion && (f.Version != 0 || atEnd):
		return fmt.Errorf("the census file has version %d, and this Vida reads version %d", f.Version, fileVersion)
	}
	return nil
}

// line returns the line that the decoder has reached.
func (f *tallyReader) line() int {
	ahead, _ := io.ReadAll(f.json.Buffered()) // this is in memory
	return 1 + f.in.lines - bytes.Count(bytes.TrimLeft(ahead, " \t\r\n"), []byte{'\n'})
}

// explain puts the JSON decoder's errors in a census file's terms.
func (f *tallyReader) explain(err error) error {
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("line %d: this is not a whole census file: it is cut short", 1+f.in.lines)
	case isSyntax:
		return fmt.Errorf("line %d: this is not a whole census file: %w", f.line(), err)
	case !strings.HasPrefix(err.Error(), "json: "):
		return err
	case f.Format != fileFormat:
		return errNotCensus
	}
	return fmt.Errorf("line %d: the census file is damaged: %w", f.line(), err)
}

// finish checks that the entries agree with one another, and puts them in order.
func (f *tallyReader) finish() (t *Tally, err error) {
	f.tally.Seed = f.Seed
	if f.tally.Rule, err = life.ParseRule(f.Rule); err != nil {
		return nil, err
	}
	if t, err = Merge(&f.tally); err != nil {
		return nil, err
	}
	for _, s := range f.tally.Objects {
		isCode := s.Apgcode != "" && strings.Trim(s.Apgcode, "_0123456789abcdefghijklmnopqrstuvwxyz") == ""
		if !isCode || s.Count < 1 || s.Count > 1<<56 || !t.hasRun(s.Soup) {
			return nil, fmt.Errorf("the entry for %.40q has a wrong apgcode, count or soup", s.Apgcode)
		}
	}
	for _, u := range t.Unsettled {
		if !t.hasRun(u.Soup) {
			return nil, fmt.Errorf("soup %d is unsettled, but is in none of the ranges", u.Soup)
		}
	}
	if t.Soups() != f.Soups || len(t.Objects) != len(f.tally.Objects) {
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
