package format

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math/big"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/budget"
)

// ErrCannotHold is wrapped by the error for a pattern that a format has no way to write.
var ErrCannotHold = errors.New("cannot hold")

// spareWriters keeps buffers between calls. Making one takes longer than writing a small pattern.
var spareWriters = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, bufferSize) }}

// Write writes d in the named format. If that cannot hold d, it writes nothing.
func Write(ctx context.Context, w io.Writer, d pattern.Data, name string, memory budget.Memory) (err error) {
	if err := checkHolds(d, name); err != nil {
		return err
	}
	f := lookUp(name)
	if f.hasRows {
		d, err = densePattern(d, memory)
		if err != nil {
			return err
		}
		if d.Cells.Rect().Empty() {
			d = d.Reframed(image.Rect(0, 0, 1, 1)) // rows cannot show an empty frame
		}
	}
	out := spareWriters.Get().(*bufio.Writer)
	out.Reset(budget.InterruptibleWriter(ctx, w))
	defer func() {
		out.Reset(nil) // a spare writer must not keep w alive
		spareWriters.Put(out)
	}()
	if err := f.write(out, d, memory); err != nil {
		return err
	}
	return out.Flush() // bufio keeps the first error
}

// checkHolds returns an error unless d can be written in the named format, as a file that can be read again.
func checkHolds(d pattern.Data, name string) error {
	if !CanWrite(name) {
		return unknownFormat(name, Names())
	}
	f := lookUp(name)
	if d.Unknown != nil && !f.holdsUnknown {
		return fmt.Errorf(`format %s %w unknown cells ("?"); use rle, cells or bits`, name, ErrCannotHold)
	}
	if f.excess == nil {
		return nil
	}
	if excess := f.excess(d); excess != "" {
		return advice.Errorf("format %s %w %s; %v", name, ErrCannotHold, excess, advice.WriteMacrocell)
	}
	return nil
}

// excessOfRows returns the limits of a format whose rows can be read again if they have up to maxWidth cells.
func excessOfRows(maxWidth int64) func(pattern.Data) string {
	return func(d pattern.Data) string {
		frame := d.Frame()
		if d.Sparse != nil && frame.Area() > maxDrawnCells || anyBeyond(maxWidth, frame.W) {
			return describeFrame(frame)
		}
		return ""
	}
}

func excessOfRuns(d pattern.Data) string {
	excess := excessOfCells(d)
	if frame := d.Frame(); excess == "" && anyBeyond(maxSide, frame.W, frame.H) {
		return describeFrame(frame)
	}
	return excess
}

func excessOfCoordinates(d pattern.Data) string {
	excess := excessOfCells(d)
	if live := d.Live(); excess == "" && anyBeyond(maxCoordinate, live.X, live.Y, live.EndX(), live.EndY()) {
		return "coordinates beyond 2^57"
	}
	return excess
}

// excessOfCells is the limit of any format that expands a quadtree into its runs or its cells.
func excessOfCells(d pattern.Data) string {
	if d.Sparse != nil && anyBeyond(maxListedCells, d.Population()) {
		return brief.Number(d.Population()) + " live cells"
	}
	return ""
}

func anyBeyond(limit int64, numbers ...*big.Int) bool {
	return slices.ContainsFunc(numbers, func(n *big.Int) bool { return n.CmpAbs(big.NewInt(limit)) > 0 })
}

func describeFrame(frame quadtree.Rect) string {
	return fmt.Sprintf("a frame of %s x %s cells", brief.Number(frame.W), brief.Number(frame.H))
}

// densePattern returns d with its live cells in a grid, if that fits beside its tree. LifeHistory's marks are dropped.
func densePattern(d pattern.Data, memory budget.Memory) (pattern.Data, error) {
	s := d.Sparse
	if s == nil {
		return d, nil
	}
	needed := patternBytes(d) + pattern.DenseBytes(d.Frame())
	if err := memory.Check(needed, "%s", describeFrame(d.Frame())); err != nil {
		return d, err
	}
	return d.Successor().Dense(memory)
}
