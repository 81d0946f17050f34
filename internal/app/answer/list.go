package answer

import (
	"bytes"
	"encoding/json"
	"io"
)

// A List writes a shape whose first key is a list, an item at a time. So the list need not be held, and a reader gets
// each item as it comes. The whole is one line, as from Write.
type List[Item any] struct {
	w       io.Writer
	opening string
	isBegun bool
	item    bytes.Buffer
}

// NewSamples returns the list of a Samples.
func NewSamples(w io.Writer) *List[Pattern] { return &List[Pattern]{w: w, opening: `{"samples":[`} }

// Add writes the next item.
func (l *List[Item]) Add(item Item) error {
	l.item.Reset()
	if l.isBegun {
		l.item.WriteByte(',')
	} else {
		l.item.WriteString(l.opening)
	}
	l.isBegun = true
	if err := json.NewEncoder(&l.item).Encode(item); err != nil {
		return err
	}
	_, err := l.w.Write(bytes.TrimSuffix(l.item.Bytes(), []byte("\n")))
	return err
}

// End writes the other keys of the shape, whose own list must be empty and not nil.
func (l *List[Item]) End(s Shape) error {
	var whole bytes.Buffer
	if err := Write(&whole, s); err != nil {
		return err
	}
	if l.isBegun {
		whole.Next(len(l.opening))
	}
	_, err := whole.WriteTo(l.w)
	return err
}
