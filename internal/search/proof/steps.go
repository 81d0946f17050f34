package proof

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/vida-life/vida/internal/sys/budget"
)

// A stepReader reads the steps of a DRAT proof, in its text or its binary form. It decodes nothing: text is ASCII.
type stepReader struct {
	in     *bufio.Reader
	binary bool
	line   int // for a binary proof, the number of the step
	lits   []int32
}

// A step adds a clause, or deletes one.
type step struct {
	deletes bool
	clause  []int32
	line    int // 0 until the step has begun
}

// headBytes is how far the reader looks for the end of a first binary step. Less would take a long one for text.
const headBytes = 4 << 10

func newStepReader(r io.Reader) *stepReader {
	in := bufio.NewReaderSize(r, bufferBytes)
	head, _ := in.Peek(headBytes) // a failed read fails again when it is reached
	if isBinary(head) {
		return &stepReader{in: in, binary: true}
	}
	return &stepReader{in: in, line: 1}
}

// isBinary reports whether a proof starts as a binary step does, and has the zero byte that ends one.
func isBinary(head []byte) bool {
	return bytes.IndexByte(head, 0) >= 0 && (head[0] == 'a' || head[0] == 'd')
}

func (s *stepReader) reject(line int, format string, args ...any) error {
	unit := "line"
	if s.binary {
		unit = "step"
	}
	return fmt.Errorf("%w: %s %d: %s", ErrRejected, unit, line, fmt.Sprintf(format, args...))
}

// next returns the next step, which is valid until the next call, or io.EOF. Most is the longest clause to take.
func (s *stepReader) next(most int, room budget.Room) (step, error) {
	const bytesPerLiteral = 24 // here and in the checker, while both grow
	s.lits = s.lits[:0]
	var st step
	for {
		lit, err := s.literal(&st)
		switch {
		case errors.Is(err, io.EOF) && st.line != 0:
			return st, s.reject(st.line, "the proof ends inside a clause")
		case err != nil:
			return st, err
		case lit == 0:
			st.clause = s.lits
			return st, nil
		case len(s.lits) == most:
			return st, s.reject(st.line, "the clause has more literals than there are")
		case len(s.lits) == cap(s.lits) && !room.Fits(float64(len(s.lits))*bytesPerLiteral):
			return st, room.Exceeded("a clause of the proof")
		}
		s.lits = append(s.lits, lit)
	}
}

// literal reads the next literal of a step. If it is the first, it fills in the step's line and kind.
func (s *stepReader) literal(st *step) (int32, error) {
	if s.binary {
		return s.binaryLiteral(st)
	}
	return s.textLiteral(st)
}

func (s *stepReader) textLiteral(st *step) (int32, error) {
	var variable int64
	hasDigit := false
	sign := int64(1)
	for {
		c, err := s.in.ReadByte()
		isSpace := c == ' ' || c == '\n' || c == '\t' || c == '\r'
		switch {
		// Within a literal.
		case hasDigit && (isSpace || errors.Is(err, io.EOF)):
			s.countLine(c)
			return int32(sign * variable), nil
		case err != nil:
			return 0, err
		case c >= '0' && c <= '9' && variable*10+int64(c-'0') <= math.MaxInt32:
			variable = variable*10 + int64(c-'0')
			hasDigit = true
		case hasDigit || sign < 0:
			return 0, s.reject(s.line, "a literal is malformed or too large")

		// Before one.
		case isSpace:
			s.countLine(c)
			continue
		case c == 'c' && st.line == 0:
			if err := s.skipLine(); err != nil {
				return 0, err
			}
			continue
		case c == 'd' && st.line == 0:
			st.deletes = true
		case c == '-':
			sign = -1
		default:
			return 0, s.reject(s.line, "%q is not part of a DRAT proof", c)
		}
		if st.line == 0 {
			st.line = s.line
		}
	}
}

// countLine counts a line if c ends one.
func (s *stepReader) countLine(c byte) {
	if c == '\n' {
		s.line++
	}
}

func (s *stepReader) skipLine() error {
	for {
		c, err := s.in.ReadByte()
		if err != nil {
			return err
		}
		if c == '\n' {
			s.line++
			return nil
		}
	}
}

// binaryLiteral reads a varint: twice the variable, plus one if it is negated. A step starts with a byte for its kind.
func (s *stepReader) binaryLiteral(st *step) (int32, error) {
	if st.line == 0 {
		kind, err := s.in.ReadByte()
		if err != nil {
			return 0, err
		}
		s.line++
		if kind != 'a' && kind != 'd' {
			return 0, s.reject(s.line, "a step starts with byte %d", kind)
		}
		st.line = s.line
		st.deletes = kind == 'd'
	}
	code, err := binary.ReadUvarint(s.in)
	variable := code >> 1
	isNegated := code&1 != 0
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, io.EOF
	case err != nil:
		return 0, err
	case variable == 0 && isNegated, variable > math.MaxInt32:
		return 0, s.reject(s.line, "a literal is malformed or too large")
	case isNegated:
		return -int32(variable), nil
	}
	return int32(variable), nil
}
