// Package forward runs a pattern forward in any world. It chooses among the dense engine, tiles and HashLife,
// and moves the cells from one to another.
//
// There are two choices. choose_dense.go decides between the dense engine and the plane, which is a pattern held by
// tiles or HashLife. choose_plane.go decides between those two while they run. edges.go runs a bounded grid on them.
// sample.go takes the figures of a run as it goes.
package forward

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The engines. The empty name stands for Auto.
const (
	Auto  = "auto"
	Dense = "dense"
	Tiles = "tiles"
	Hash  = "hash"
)

// Options says how to run a pattern.
type Options struct {
	World   pattern.World
	Engine  string
	Threads int
	Memory  budget.Memory
	// Progress, if set, is told often how many generations the present call has left. It must not keep the number.
	Progress func(left *big.Int)

	// startsOnTiles says that Auto tries HashLife only once tiles have been measured, however regular the pattern is.
	startsOnTiles bool
}

// A Universe is a pattern under way. It must be closed.
//
// Between calls, its cells are in exactly one place: in the plane if onPlane is set, behind fetch if that is set,
// and else in d.
type Universe struct {
	Options
	// d always has the present generation's number, and the frame if that is fixed.
	d        pattern.Data
	shape    geom.Shape
	topology geom.Topology

	plane   *plane // nil until it is needed
	onPlane bool
	// fetch gets the cells from a dense run that was interrupted. That takes time, and they may never be wanted.
	fetch      func() *grid.Grid
	lastEngine string

	// inputBytes is the memory of the pattern that the universe began with, which its caller may still hold.
	inputBytes int64
	inputCells *grid.Grid // nil unless that pattern is dense
}

// New returns a universe that holds d.
func New(d pattern.Data, opts Options) (*Universe, error) {
	u := &Universe{Options: opts, lastEngine: Dense, inputBytes: counted(patternBytes(d)), inputCells: d.Cells}
	switch opts.Engine {
	case "", Auto:
		u.Engine = Auto
	case Dense, Tiles, Hash:
		u.lastEngine = opts.Engine
	default:
		return nil, fmt.Errorf("engine %q is not known; use auto, dense, tiles or hash", opts.Engine)
	}
	d, shape, err := d.In(opts.World, opts.Memory)
	if err != nil {
		return nil, err
	}
	if shape == geom.Free {
		return nil, errors.New("the free world has no future, since nothing is known outside the frame; " +
			"use the plane, a box or a torus")
	}
	if err := d.CheckKnown(); err != nil {
		return nil, err
	}
	u.d = d.Successor()
	u.shape = shape
	u.topology, err = d.Surface(shape)
	return u, err
}

// Close gives the universe's memory back.
func (u *Universe) Close() {
	u.fetch = nil
	if u.plane != nil {
		u.plane.close()
	}
}

// Generation returns the present generation, which the caller must not change.
func (u *Universe) Generation() *big.Int { return u.d.Generation }

// LastEngine names the engine that ran last.
func (u *Universe) LastEngine() string { return u.lastEngine }

// Pattern returns the present generation. Along a side that has no end, its frame is that of the live cells.
func (u *Universe) Pattern() (pattern.Data, error) {
	u.fetchCells()
	if !u.onPlane {
		d, err := u.d.InFrame(u.frameOf(u.d.Live()), u.Memory)
		d.Placed = d.Placed || !u.hasFixedFrame()
		return d, err
	}
	t, err := u.plane.export(context.Background())
	if err != nil {
		return pattern.Data{}, err
	}
	return u.d.WithTree(t, u.frameOf(t.Bounds())), nil
}

// fetchCells brings the cells of the last dense run into d, if they are not there yet.
func (u *Universe) fetchCells() {
	if u.fetch != nil {
		u.d.Cells = u.fetch()
		u.fetch = nil
	}
}

// hasFixedFrame reports whether the frame stays as it is. An empty frame is a box or a torus too.
func (u *Universe) hasFixedFrame() bool {
	frameIsTheWorld := u.shape != geom.Plane && u.d.Topology.Shape == geom.Plane
	return frameIsTheWorld || u.topology.Finite()
}

// frameOf returns the frame of a generation whose live cells have the given bounds.
func (u *Universe) frameOf(live quadtree.Rect) quadtree.Rect {
	if u.hasFixedFrame() {
		return u.d.Frame()
	}
	return u.d.OnGrid(live)
}
