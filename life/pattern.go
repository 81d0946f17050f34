package life

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Pattern is a frame of cells, with a position, a generation and a rule.
// One that is large and sparse, or that repeats itself, is held as a quadtree and never expanded.
// The zero Pattern has no cells and follows Conway's rule. A nil *Pattern counts as that.
type Pattern pattern.Opaque

func wrap(d pattern.Data) *Pattern { return (*Pattern)(pattern.Hide(d)) }

func wrapResult(d pattern.Data, err error) (*Pattern, error) {
	if err != nil {
		return nil, err
	}
	return wrap(d), nil
}

func (p *Pattern) data() pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }

// A Rect is a rectangle of cells whose top-left cell is (X, Y). A nil number stands for 0.
type Rect struct {
	X, Y, Width, Height *big.Int
}

// New returns a width x height pattern at the origin, under Conway's rule. It
// calls cell once for each cell, in reading order.
func New(width, height int, cell func(x, y int) State) (*Pattern, error) {
	if width < 0 || height < 0 {
		return nil, fmt.Errorf("a frame cannot be %d x %d", width, height)
	}
	bytes := 2 * grid.Bytes(width, height) // for the live cells and the unknown ones
	if err := budget.Memory(0).Check(bytes, "a frame of %d x %d cells", width, height); err != nil {
		return nil, err
	}
	var unknown *grid.Grid
	d := pattern.New(grid.FromFunc(width, height, func(x, y int) bool {
		state := cell(x, y)
		if state == Unknown {
			if unknown == nil {
				unknown = grid.New(width, height)
			}
			unknown.Set(x, y, true)
		}
		return state == Alive
	}))
	d.Unknown = unknown
	return wrap(d), nil
}

// Frame returns the pattern's rectangle, dead margins included: that which its file gave, if it was read from one.
func (p *Pattern) Frame() Rect { return rect(p.data().Frame()) }

// Bounds returns the least rectangle that holds the live cells. All of it is zero if there are none.
func (p *Pattern) Bounds() Rect { return rect(p.data().Live()) }

func rect(r quadtree.Rect) Rect {
	return Rect{new(big.Int).Set(r.X), new(big.Int).Set(r.Y), new(big.Int).Set(r.W), new(big.Int).Set(r.H)}
}

// Population returns the number of live cells.
func (p *Pattern) Population() *big.Int { return p.data().Population() }

// MemoryUse returns about how many bytes the pattern's cells take. It serves a program that keeps many patterns.
func (p *Pattern) MemoryUse() int64 { return p.data().Bytes() }

// Generation returns the pattern's generation: 0, unless its file or its history says otherwise.
func (p *Pattern) Generation() *big.Int { return new(big.Int).Set(p.data().Generation) }

// Rule returns the rule that the pattern follows.
func (p *Pattern) Rule() Rule { return newRule(p.data().Rule, p.data().Topology) }

// WithRule returns the same cells under another rule.
func (p *Pattern) WithRule(r Rule) *Pattern {
	d := p.data()
	d.Rule = r.table()
	d.Topology = r.topology
	if !d.Placed {
		d.X, d.Y = d.DefaultPlace()
	}
	return wrap(d)
}

// Format returns the format that the pattern, or the one it was made from, was read in: RLE if there was none.
func (p *Pattern) Format() Format {
	if name := p.data().Format; name != "" {
		return Format(name)
	}
	return RLE
}

// WithFormat returns the pattern as if it had been read in a format.
func (p *Pattern) WithFormat(f Format) *Pattern {
	d := p.data()
	d.Format = string(f)
	return wrap(d)
}

// String returns the pattern as RLE, or as a macrocell file if it is too large for that.
func (p *Pattern) String() string {
	var b strings.Builder
	if Write(&b, p, RLE) != nil { // a Builder cannot fail, and a refusal writes nothing
		if err := Write(&b, p, Macrocell); err != nil {
			return err.Error()
		}
	}
	return b.String()
}
