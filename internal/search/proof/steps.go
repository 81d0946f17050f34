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

// A stepReader reads the steps of a DRAT proof, in its text or its binary form.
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
	line    int
}

func newStepReader(r io.Reader) *stepReader {
	s := &stepReader{in: bufio.NewReaderSize(r, 64<<10), line: 1}
	head, _ := s.in.Peek(4 << 10) // a failed read fails again when it is reached
	if s.binary = len(head) > 0 && (head[0] == 'a' || head[0] == 'd') && bytes.IndexByte(head, 0) >= 0; s.binary {
		s.line = 0
	} else if bytes.HasPrefix(head, []byte("\uFEFF")) {
		_, _ = s.in.Discard(len("\uFEFF"))
	}
	return s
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
	n, digits, sign := int64(0), 0, int64(1)
	for {
		c, err := s.in.ReadByte()
		space := c == ' ' || c == '\n' || c == '\t' || c == '\r'
		switch {
		case digits > 0 && (space || errors.Is(err, io.EOF)):
			if c == '\n' {
				s.line++
			}
			return int32(sign * n), nil
		case err != nil:
			return 0, err
		case c >= '0' && c <= '9' && n*10+int64(c-'0') <= math.MaxInt32:
			n, digits = n*10+int64(c-'0'), digits+1
		case digits > 0 || sign < 0:
			return 0, s.reject(s.line, "a literal is malformed or too large")
		case c == '\n':
			s.line++
			continue
		case space:
			continue
		case c == 'c' && st.line == 0:
			for c != '\n' && err == nil {
				c, err = s.in.ReadByte()
			}
			if err != nil {
				return 0, err
			}
			s.line++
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

func (s *stepReader) binaryLiteral(st *step) (int32, error) {
	if st.line == 0 {
		kind, err := s.in.ReadByte()
		if err != nil {
			return 0, err
		}
		s.line++
		if st.line, st.deletes = s.line, kind == 'd'; kind != 'a' && kind != 'd' {
			return 0, s.reject(s.line, "a step starts with byte %d", kind)
		}
	}
	code, err := binary.ReadUvarint(s.in)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, io.EOF
	case err != nil:
		return 0, err
	case code == 1 || code>>1 > math.MaxInt32:
		return 0, s.reject(s.line, "a literal is malformed or too large")
	}
	return int32(code>>1) * (1 - 2*int32(code&1)), nil
}
