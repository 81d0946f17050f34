package object

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/ash/soup"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
)

// startsHaul reports whether a text has a key such as @VERSION on its first line, or after one that is no JSON.
func startsHaul(text *bufio.Reader) bool {
	start, _ := text.Peek(1024) // a failure comes again when the text is read
	return regexp.MustCompile(`^\s*([^{\r\n]*[\r\n]\s*)?@[A-Z]`).Match(start)
}

// A haulReader reads a haul line by line.
type haulReader struct {
	*readTally
	// heading is that of the list that is being read, or empty in the header.
	heading string
	// seen has the keys of the header that have been read, of those that come once.
	seen   []string
	digest string
	// last is the last sample soup that has been read, with its object.
	last           Sighting
	soups, objects int64
}

func readHaul(ctx context.Context, text io.Reader, read *readTally) (*Tally, error) {
	h := &haulReader{readTally: read}
	in := &limitedText{in: format.LineFeeds(text)}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 2*maxEntry)
	number := 0
	for lines.Scan() && lines.Err() == nil {
		in.beginEntry()
		number++
		err := h.readLine(strings.TrimSpace(lines.Text()))
		if errors.Is(err, life.ErrMemory) {
			return nil, err
		} else if err != nil {
			return nil, advice.AtLine(number, "%w", err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if h.heading != samplesHeading {
		return nil, advice.AtLine(number, "this is not a whole haul: it ends before %s", samplesHeading)
	}
	t, err := h.finish()
	if err != nil {
		return nil, fmt.Errorf("the haul is damaged: %w", err)
	}
	if in.lines < number && h.last.Apgcode != "" {
		if err := h.checkLastSample(ctx, number); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// checkLastSample is for a haul whose last line has no end. An editor may have taken that, or the file may be cut short
// within a number. Only running the soup can tell.
func (h *haulReader) checkLastSample(ctx context.Context, line int) error {
	opts := &SoupOptions{Rule: h.tally.Rule, Symmetry: h.tally.Symmetry, MaxMemory: int64(h.memory)}
	t, err := Soups(ctx, h.tally.Seed, Range{h.last.Soup, h.last.Soup + 1}, opts)
	if err != nil || t.Samples[h.last.Apgcode] != nil {
		return err
	}
	const format = "the haul seems cut short: this line has no end, and soup %d has no %.40s"
	return advice.AtLine(line, format, h.last.Soup, h.last.Apgcode)
}

func (h *haulReader) readLine(line string) error {
	words := strings.Fields(line)
	joined := strings.Join(words[:min(len(words), 3)], " ")
	switch {
	case line == "":
		return nil
	case h.heading == "" && joined == censusHeading:
		h.heading = censusHeading
		return h.checkHeader()
	case h.heading == censusHeading && joined == samplesHeading:
		h.heading = samplesHeading
		return nil
	case h.heading == "" && len(h.seen) == 0 && line[0] != '@': // apgsearch starts with "testing", or an upload key
		return nil
	case h.heading == "":
		return h.readHeaderLine(words[0], strings.TrimSpace(line[len(words[0]):]))
	case line[0] == '@' || h.heading == samplesHeading && len(words) == 1:
		return fmt.Errorf("%.40q does not belong in %s; give each haul in a file of its own", line, h.heading)
	case h.heading == censusHeading:
		return h.readCount(words)
	}
	return h.readSamples(words)
}

// requiredKeys has those that a haul's header must have.
var requiredKeys = []string{"@ROOT", "@RULE", "@SYMMETRY", "@NUM_SOUPS", "@NUM_OBJECTS"}

func (h *haulReader) readHeaderLine(key, value string) (err error) {
	switch key {
	case "@RANGE":
		var r Range
		err = parseNumbers(key, value, &r.From, &r.To)
		h.tally.Ranges = append(h.tally.Ranges, r)
		return errors.Join(err, h.hold())
	case "@UNSETTLED", "@STALE":
		u := Unsettled{Stale: key == "@STALE"}
		if u.Stale {
			err = parseNumbers(key, value, &u.Soup, &u.Period)
		} else {
			err = parseNumbers(key, value, &u.Soup)
		}
		h.tally.Unsettled = append(h.tally.Unsettled, u)
		return errors.Join(err, h.hold())
	}

	if slices.Contains(h.seen, key) {
		return fmt.Errorf("the haul has %s twice", key)
	}
	h.seen = append(h.seen, key)
	switch key {
	case "@VERSION":
	case "@MD5":
		h.digest = value
	case "@ROOT":
		h.tally.Seed = value
	case "@RULE":
		h.tally.Rule, err = life.ParseRule(value)
	case "@SYMMETRY":
		h.tally.Symmetry = value
		_, err = soup.ParseSymmetry(value)
	case "@NUM_SOUPS":
		err = parseNumbers(key, value, &h.soups)
	case "@NUM_OBJECTS":
		err = parseNumbers(key, value, &h.objects)
	default:
		return fmt.Errorf("the haul has %.40q, which this Vida does not know", key)
	}
	if value == "" && key != "@ROOT" {
		return fmt.Errorf("%s has no value", key)
	}
	return err
}

// parseNumbers reads as many whole numbers as it is given, none below 0, from the text that follows a key.
func parseNumbers(key, text string, numbers ...*int64) error {
	words := strings.Fields(text)
	if len(words) != len(numbers) {
		return fmt.Errorf("%.40s is followed by %d words, in place of %d", key, len(words), len(numbers))
	}
	for i, word := range words {
		n, err := strconv.ParseUint(word, 10, 63)
		if err != nil {
			return fmt.Errorf("%.40s is followed by %.40q, in place of a whole number", key, word)
		}
		*numbers[i] = int64(n)
	}
	return nil
}

func (h *haulReader) checkHeader() error {
	for _, key := range requiredKeys {
		if !slices.Contains(h.seen, key) {
			return fmt.Errorf("the haul lacks %s before its census", key)
		}
	}
	if h.digest != "" && !strings.EqualFold(h.digest, seedDigest(h.tally.Seed)) {
		return fmt.Errorf("the haul's @MD5 is not that of its @ROOT, %.60q", h.tally.Seed)
	}
	return nil
}

func (h *haulReader) readCount(words []string) error {
	s := Sighting{Apgcode: words[0]}
	if _, twice := h.tally.Samples[s.Apgcode]; twice {
		return fmt.Errorf("the haul counts %.40q twice", s.Apgcode)
	}
	if !isCode(s.Apgcode) {
		return fmt.Errorf("%.40q is no apgcode", s.Apgcode)
	}
	err := parseNumbers(s.Apgcode, strings.Join(words[1:], " "), &s.Count)
	h.tally.Objects = append(h.tally.Objects, s)
	h.tally.Samples[s.Apgcode] = nil
	h.held += float64(len(s.Apgcode))
	return errors.Join(err, h.hold())
}

func (h *haulReader) readSamples(words []string) error {
	code := words[0]
	samples, counted := h.tally.Samples[code]
	if !counted {
		return fmt.Errorf("the haul has sample soups for %.40q, but no count", code)
	}
	for _, word := range words[1:] {
		var number int64
		if err := parseNumbers(code, word, &number); err != nil {
			return err
		}
		samples = addSamples(samples, number)
		h.last = Sighting{Apgcode: code, Soup: number}
	}
	h.tally.Samples[code] = samples
	return nil
}

// finish returns the tally of a haul that has been read.
func (h *haulReader) finish() (*Tally, error) {
	left := h.objects
	for i := range h.tally.Objects {
		s := &h.tally.Objects[i]
		samples := h.tally.Samples[s.Apgcode]
		if len(samples) == 0 {
			return nil, fmt.Errorf("it has no sample soup for %.40q; is it cut short?", s.Apgcode)
		}
		s.Soup = samples[0]
		left = max(left-s.Count, -1) // so that it cannot overflow
	}
	if left != 0 {
		return nil, errors.New("its counts do not add up to its @NUM_OBJECTS")
	}
	if len(h.tally.Ranges) == 0 && h.soups > 0 {
		h.tally.Ranges = []Range{{To: h.soups}}
	}
	return h.checked(h.soups)
}
