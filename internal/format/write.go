package format

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

// ErrCannotHold is wrapped by the error for a pattern that a format has no way to write.
var ErrCannotHold = errors.New("cannot hold")

// Write writes d in the named format. If that cannot hold d, it writes nothing.
func Write(ctx context.Context, w io.Writer, d pattern.Data, name string, memory budget.Memory) (err error) {
	if err := CheckHolds(d, name); err != nil {
		return err
	}
	out := bufio.NewWriterSize(budget.InterruptibleWriter(ctx, w), bufferSize)
	switch name {
	case RLE:
		writeRLE(out, d)
	case Macrocell:
		err = writeMacrocell(out, d, memory)
	case Life105:
		writeLife105(out, d)
	case Life106:
		writeLife106(out, d)
	default:
		if d, err = densePattern(d, memory); err != nil {
			return err
		}
		if d.Cells.Rect().Empty() {
			d = d.Reframed(image.Rect(0, 0, 1, 1)) // rows cannot show an empty frame
		}
		writeGrid(out, d, name)
	}
	if err != nil {
		return err
	}
	return out.Flush() // bufio keeps the first error
}

// maxWidth returns the most cells of a row that can be read again in a format with rows.
func maxWidth(name string) int64 {
	switch name {
	case JSON:
		return maxSide // its lines are not held
	case Table, CSV:
		return maxLine/2 - 1
	}
	return maxLine - 2
}

// CheckHolds returns an error unless d can be written in the named format, as a file that can be read again.
func CheckHolds(d pattern.Data, name string) error {
	if err := Check(name); err != nil {
		return err
	}
	frame, cause := d.Frame(), ""
	size := fmt.Sprintf("%s x %s cells", pattern.Brief(frame.W), pattern.Brief(frame.H))
	beyond := func(limit int64, numbers ...*big.Int) bool {
		for _, n := range numbers {
			if n.CmpAbs(big.NewInt(limit)) > 0 {
				return true
			}
		}
		return false
	}
	switch rows, runs := HasRows(name), name == RLE; {
	case d.Unknown != nil && !rows && !runs:
		return fmt.Errorf(`format %s %w unknown cells ("?"); use rle, cells or bits`, name, ErrCannotHold)
	case name == Macrocell:
	case rows && (d.Sparse != nil && frame.Area() > maxDrawn || beyond(maxWidth(name), frame.W)):
		cause = "a frame of " + size
	case !rows && d.Sparse != nil && beyond(maxListed, d.Population()):
		cause = pattern.Brief(d.Population()) + " live cells"
	case runs && beyond(maxSide, frame.W, frame.H):
		cause = "a frame of " + size
	case !rows && !runs && beyond(maxCoordinate, d.Live().X, d.Live().Y, d.Live().EndX(), d.Live().EndY()):
		cause = "coordinates beyond 2^57"
	}
	if cause == "" {
		return nil
	}
	return advice.Errorf("format %s %w %s; %v", name, ErrCannotHold, cause, advice.WriteMacrocell)
}

// densePattern returns d with its live cells in a grid, if that fits beside its tree. LifeHistory's marks are dropped.
func densePattern(d pattern.Data, memory budget.Memory) (pattern.Data, error) {
	s := d.Sparse
	if s == nil {
		return d, nil
	}
	needed := patternBytes(d) + pattern.DenseBytes(d.Frame())
	if err := memory.Check(needed, "a frame of %s x %s cells", pattern.Brief(s.W), pattern.Brief(s.H)); err != nil {
		return d, err
	}
	return d.Successor().Dense(memory)
}
