package object

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/sys/advice"
)

// A scanner walks the JSON of a census file key by key. Decoding into structs would let a repeated key replace the
// first, and could not say where an unknown one is.
type scanner struct {
	in   *limitedText
	json *json.Decoder
	// list is the key of the list that is being read, or empty, and entry counts its entries from 1.
	list  string
	entry int
	// badKey is the error for the first key that is unknown, repeated or missing. It does not stop the scan, since a
	// later key may show that this is no census file, or one of another version.
	badKey  error
	skipped json.RawMessage // scratch
}

var errWrongType = errors.New("a value has the wrong type")

func newScanner(text io.Reader) *scanner {
	in := &limitedText{in: text}
	return &scanner{in: in, json: json.NewDecoder(in)}
}

// readObject calls readValue with each key of an object, as it is written. Case does not tell two keys apart.
// The object must have the required keys.
func (s *scanner) readObject(required []string, readValue func(key string) error) error {
	token, err := s.json.Token()
	if err != nil {
		return err
	}
	if token != json.Delim('{') {
		return fmt.Errorf("%w%s: it must be an object", errWrongType, s.place())
	}
	seen := make([]string, 0, 8)
	isSeen := func(key string) bool {
		return slices.ContainsFunc(seen, func(earlier string) bool { return strings.EqualFold(earlier, key) })
	}
	for s.json.More() {
		token, err := s.json.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // the decoder allows nothing else here
		switch {
		case s.badKey != nil: // so seen holds no more than the known keys and one other
		case isSeen(key):
			s.badKey = s.errorf("the census file has the key %.40q twice%s", key, s.place())
		default:
			seen = append(seen, key)
		}
		if err := readValue(key); err != nil {
			return err
		}
	}
	for _, key := range required {
		if s.badKey == nil && !isSeen(key) {
			s.badKey = s.errorf("the census file lacks the key %q%s", key, s.place())
		}
	}
	_, err = s.json.Token() // the closing brace
	return err
}

// readList calls readEntry for each entry of a list. A null is an empty list.
func (s *scanner) readList(key string, readEntry func() error) error {
	token, err := s.json.Token()
	switch {
	case err != nil || token == nil:
		return err
	case token != json.Delim('['):
		return fmt.Errorf("%w: %q must be a list", errWrongType, key)
	}
	s.list = key
	for s.entry = 1; s.json.More(); s.entry++ {
		if err := readEntry(); err != nil {
			return err
		}
		s.in.beginEntry()
	}
	s.list = ""
	_, err = s.json.Token() // the closing bracket
	return err
}

// readNumber reads a value that is a whole number in a string. A null leaves n as it is.
func (s *scanner) readNumber(key string, n *int64) error {
	token, err := s.json.Token()
	if err != nil || token == nil {
		return err
	}
	digits, _ := token.(string)
	*n, err = strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return fmt.Errorf("%w%s: %q must be a whole number in quotes", errWrongType, s.place(), key)
	}
	return nil
}

// readNumbers reads a value that is a list of whole numbers in strings, no longer than most. A null is empty.
func (s *scanner) readNumbers(key string, numbers *[]int64, most int) error {
	if err := s.json.Decode(&s.skipped); err != nil {
		return err
	}
	var texts []string
	err := json.Unmarshal(s.skipped, &texts)
	*numbers = make([]int64, min(len(texts), most))
	for i := 0; i < len(*numbers) && err == nil; i++ {
		(*numbers)[i], err = strconv.ParseInt(texts[i], 10, 64)
	}
	if err != nil || len(texts) > most {
		const format = "%w%s: %q must be a list of up to %d whole numbers in quotes"
		return fmt.Errorf(format, errWrongType, s.place(), key, most)
	}
	return nil
}

// skipString passes over a value that is a string or null. Not to unquote it saves a tenth of the time for a file.
func (s *scanner) skipString(key string) error {
	if err := s.json.Decode(&s.skipped); err != nil {
		return err
	}
	if s.skipped[0] != '"' && string(s.skipped) != "null" {
		return fmt.Errorf("%w%s: %q must be a string", errWrongType, s.place(), key)
	}
	return nil
}

// unknownKey notes a key that the format does not have, and skips its value.
func (s *scanner) unknownKey(key string) error {
	if s.badKey == nil {
		s.badKey = s.errorf("the census file has the key %.40q%s, which this Vida does not know", key, s.place())
	}
	return s.json.Decode(&s.skipped)
}

// place says where in the file's structure the scanner is, as the tail of a clause. The file is often one line.
func (s *scanner) place() string {
	if s.list == "" {
		return " at its top level"
	}
	return fmt.Sprintf(" in entry %d of %q", s.entry, s.list)
}

// errorf returns an error at the line that the decoder has reached.
func (s *scanner) errorf(format string, args ...any) error {
	ahead, _ := io.ReadAll(s.json.Buffered()) // this is in memory
	line := 1 + s.in.lines - bytes.Count(bytes.TrimLeft(ahead, " \t\r\n"), []byte{'\n'})
	return advice.AtLine(line, format, args...)
}

const (
	// maxFile is the bytes of a census file. It is far above the census of 10^12 soups.
	maxFile = 256 << 20
	// maxEntry is the bytes of one entry or value. The longest apgcode takes a quarter of it.
	maxEntry = 4 << 20
)

// A limitedText counts the lines of a census file, and fails at its limits.
type limitedText struct {
	in    io.Reader
	lines int
	// bytes counts what has been read, and entryStart is its value when the present entry began.
	bytes, entryStart int
}

func (t *limitedText) beginEntry() { t.entryStart = t.bytes }

func (t *limitedText) Read(p []byte) (int, error) {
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
