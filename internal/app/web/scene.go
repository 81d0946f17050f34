package web

import (
	"context"
	"crypto/rand"
	"math/big"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A scene is a pattern on the board, with all that undo brings back. It never changes: its methods return another.
type scene struct {
	moment
	// start is where the run began: the pattern as it was last opened or edited.
	start moment
	// world is that of the pattern's own frame, or else zero: the bounded grid that the rule names, or the plane.
	world life.World

	// drawing names the scenes that come from one opened pattern. The browser keeps a copy of each drawing.
	drawing string
	// edited says that the start exists nowhere else: it was drawn or found, and not just opened.
	edited bool

	// placedBy is the id of the job that has just put the scene on the board, if one has.
	placedBy string

	task      task
	selection *selection
	// target is set if the start is an ancestor that was found. It is the pattern that the search went back from.
	target *life.Pattern
	// orphan is set by the route that goes back within one request, and is to be lit up.
	orphan *life.Pattern
}

// A moment is a pattern, and a name that no other moment has.
type moment struct {
	pattern  *life.Pattern
	revision string
}

func newMoment(p *life.Pattern) moment { return moment{p, rand.Text()} }

// newDrawing returns a scene that owes nothing to an earlier one.
func newDrawing(p *life.Pattern, world life.World) scene {
	now := newMoment(p)
	return scene{moment: now, start: now, world: world, drawing: rand.Text()}
}

// redrawn returns the drawing with other cells, from which any run starts.
// In the middle of a run it is a new drawing, so that the browser still keeps the old start.
func (s scene) redrawn(p *life.Pattern) scene {
	next := newDrawing(p, s.world)
	next.edited = true
	next.task = s.task
	if s.moment == s.start {
		next.drawing = s.drawing
	}
	return next
}

// at returns the scene at another moment of its run.
func (s scene) at(m moment) scene {
	s.moment = m
	s.placedBy = ""
	s.selection = nil
	s.orphan = nil
	return s
}

// replacing returns a job's scene as it goes on the board. Its own drawing may have been edited since, and the
// browser's copy of that must stay.
func (s scene) replacing(now scene) scene {
	s.drawing = now.drawing
	if s.start != now.start {
		s.drawing = rand.Text()
	}
	return s
}

// memoryUse returns about how many bytes the scene's patterns take.
func (s scene) memoryUse() int64 {
	bytes := s.pattern.MemoryUse() + s.target.MemoryUse() + s.orphan.MemoryUse()
	if s.start != s.moment {
		bytes += s.start.pattern.MemoryUse()
	}
	if s.selection != nil {
		bytes += s.selection.piece.MemoryUse() + s.selection.under.MemoryUse()
	}
	return bytes
}

// painted returns the scene with some cells set. On a bounded grid, those outside it are left out.
// Unknown cells become dead, so that what is drawn can be run, but not in the free world, which is for going back.
func (s scene) painted(ctx context.Context, cells []life.Point, state life.State, memory int64) (scene, error) {
	p := s.pattern
	var err error
	if s.world != life.Free && hasUnknown(p) {
		p, err = p.Difference(ctx, p.Unknowns())
		if err != nil {
			return s, err
		}
	}
	p, err = p.WithCells(state, cells...)
	if err != nil {
		return s, err
	}
	return s.withCells(p, memory)
}

// withCells returns the drawing with the cells of an edit, which are cut to any bounded grid.
func (s scene) withCells(p *life.Pattern, memory int64) (_ scene, err error) {
	if s.isBounded() {
		p, err = p.Crop(s.pattern.Frame())
		if err != nil {
			return s, err
		}
	}
	if p.MemoryUse() > memory {
		return s, budget.Memory(memory).Exceeded("the pattern")
	}
	return s.redrawn(p), p.CheckGrid()
}

// cleared returns a new, empty drawing with the scene's rule, world and task.
func (s scene) cleared() (_ scene, err error) {
	p := new(life.Pattern).WithRule(s.pattern.Rule())
	if s.isBounded() {
		p, err = p.Crop(s.pattern.Frame())
	}
	next := newDrawing(p, s.world)
	next.task = s.task
	return next, err
}

func hasUnknown(p *life.Pattern) bool { return p.Unknowns().Population().Sign() > 0 }

// generationsBetween returns how much later one pattern is than another.
func generationsBetween(earlier, later *life.Pattern) *big.Int {
	return minus(later.Generation(), earlier.Generation())
}
