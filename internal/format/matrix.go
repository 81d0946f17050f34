package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/vida-life/vida/internal/pattern"
)

// looksLikeMatrix reports whether the text opens a JSON array of arrays, rather than a grid drawn in brackets.
func looksLikeMatrix(head []byte) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(head), []byte{'['})
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte{'['}) && countSymbols(head) > 2
}

// A matrixReader reads a JSON matrix of 0 and 1, or of false and true.
type matrixReader struct {
	json      *json.Decoder
	text      []byte
	firstLine int
	cells     canvas
	unknown   canvas
}

func readMatrix(s *source) (pattern.Data, error) {
	m := matrixReader{firstLine: s.line + 1, cells: canvas{memory: s.memory}}
	for line, ok := s.next(); ok; line, ok = s.next() {
		m.text = append(append(m.text, bytes.Map(plainJSON, line)...), '\n')
		if err := s.memory.Check(2*float64(len(m.text)), "the matrix"); err != nil {
			return pattern.Data{}, errorAt(s.line, "%w", err)
		}
	}
	m.text = bytes.TrimRight(m.text, " \t\n")
	m.json = json.NewDecoder(bytes.NewReader(m.text))
	if _, err := m.token(); err != nil {
		return pattern.Data{}, err
	}
	w, h := 0, 0
	for ; m.json.More(); h++ {
		width, err := m.row(h)
		if err != nil {
			return pattern.Data{}, err
		}
		if h > 0 && width != w {
			return pattern.Data{}, m.fail("row %d has %s, but the rows before it have %d", h+1, plural(width, "cell"), w)
		}
		w = width
	}
	if _, err := m.token(); err != nil {
		return pattern.Data{}, err
	}
	if m.json.More() || m.json.InputOffset() < int64(len(m.text)) {
		return pattern.Data{}, m.fail("more text follows the matrix; give one matrix at a time")
	}
	if w == 0 {
		return pattern.Data{}, m.fail("there are no cells")
	}
	d := pattern.New(nil)
	d.FirstLine = m.firstLine
	err := frame(&d, w, h, &m.cells, &m.unknown, nil)
	return d, err
}

// plainJSON lets Python's True and False through, and any kind of space.
func plainJSON(r rune) rune {
	if unicode.IsSpace(r) || isInvisible(r) {
		return ' '
	}
	return unicode.ToLower(r)
}

func (m *matrixReader) row(y int) (width int, err error) {
	for x := -1; ; x++ {
		token, err := m.token()
		switch {
		case err != nil:
			return 0, err
		case x < 0 && token != json.Delim('['):
			return 0, m.fail("row %d is not a list", y+1)
		case x < 0:
		case token == "?":
			m.unknown.or(x, y, 1)
		case token == false, token == 0.0, token == "0", token == "false":
			m.cells.or(x, y, 0)
		case token == json.Delim(']'):
			return x, nil
		case token == true, token == 1.0, token == "1", token == "true":
			m.cells.or(x, y, 1)
		default:
			return 0, m.fail("cell %d of row %d is not 0, 1, false or true", x+1, y+1)
		}
	}
}

func (m *matrixReader) token() (json.Token, error) {
	token, err := m.json.Token()
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, m.fail("the matrix is cut short")
	case err != nil:
		return nil, m.fail("the matrix is not JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return token, nil
}

func (m *matrixReader) fail(format string, args ...any) error {
	return errorAt(m.firstLine+bytes.Count(m.text[:m.json.InputOffset()], []byte{'\n'}), format, args...)
}
