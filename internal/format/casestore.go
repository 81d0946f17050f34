package format

import (
	"encoding/json"
	"errors"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A storedCase is a case as JSON. Programs store it, so a key and its meaning are kept for good.
// Whatever comes from the input is bytes, since it need not be UTF-8.
type storedCase struct {
	Line   int          `json:"line"`
	Text   []byte       `json:"text,omitempty"`
	IsFlat bool         `json:"flat,omitempty"`
	Doubt  doubt        `json:"doubt,omitzero"`
	Fault  *storedFault `json:"fault,omitempty"`
	Board  *storedBoard `json:"board,omitempty"`
}

// A storedFault is why a case is bad. It stands for that error once the case is read back.
type storedFault struct {
	Line     int    `json:"line,omitempty"`
	Message  []byte `json:"message"`
	IsMemory bool   `json:"memory,omitempty"`
}

func (f *storedFault) Error() string        { return string(f.Message) }
func (f *storedFault) Is(target error) bool { return f.IsMemory && target == budget.ErrMemory }

type storedBoard struct {
	ID    []byte `json:"id"`
	Delta int    `json:"delta"`
	Side  int    `json:"side"`
	// Joint and First say how the columns are named.
	Joint string `json:"joint"`
	First int    `json:"first"`
	// Cells has a bit for each, in reading order from the lowest.
	Cells []byte `json:"cells,omitempty"`
}

// mostStoredSide is more than the side of any board whose header is a line that can be read.
const mostStoredSide = 1 << 15

// MarshalJSON returns all that Read depends on.
func (c *Case) MarshalJSON() ([]byte, error) {
	s := storedCase{Line: c.Line, Text: c.text, IsFlat: c.isFlat, Doubt: c.doubt}
	if c.err != nil {
		s.Fault = &storedFault{Message: []byte(c.err.Error()), IsMemory: errors.Is(c.err, budget.ErrMemory)}
	}
	if placed, ok := errors.AsType[*advice.ParseError](c.err); ok {
		s.Fault.Line, s.Fault.Message = placed.Line, []byte(placed.Err.Error())
	}
	if b := c.Board; b != nil {
		s.Board = &storedBoard{[]byte(b.ID), b.Delta, b.Side, b.names.joint, b.names.first, packCells(b.cells)}
	}
	return json.Marshal(s)
}

func packCells(cells *grid.Grid) []byte {
	if cells == nil {
		return nil
	}
	packed := make([]byte, (cells.W*cells.H+7)/8)
	for p := range cells.Live() {
		i := p.Y*cells.W + p.X
		packed[i/8] |= 1 << (i % 8)
	}
	return packed
}

// UnmarshalJSON is the inverse of MarshalJSON.
func (c *Case) UnmarshalJSON(data []byte) error {
	var s storedCase
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	*c = Case{Line: s.Line, text: s.Text, isFlat: s.IsFlat, doubt: s.Doubt}
	switch {
	case s.Fault == nil:
	case s.Fault.Line > 0:
		c.err = errorAt(s.Fault.Line, "%w", s.Fault)
	default:
		c.err = s.Fault
	}
	b := s.Board
	if b == nil {
		return nil
	}
	hasCells := len(b.Cells) == (b.Side*b.Side+7)/8
	if b.Side < 1 || b.Side > mostStoredSide || c.err == nil && !hasCells {
		return errors.New("the stored case has a board that does not fit its side")
	}
	c.Board = &Board{ID: string(b.ID), Delta: b.Delta, Side: b.Side, names: cellNames{b.Joint, b.First}}
	if hasCells {
		c.Board.cells = grid.FromFunc(b.Side, b.Side, func(x, y int) bool {
			i := y*b.Side + x
			return b.Cells[i/8]>>(i%8)&1 == 1
		})
	}
	return nil
}
