package web

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/http"

	"github.com/vida-life/vida/life"
)

// A selection is a piece that floats above the other cells, so that it takes none of them along as it moves over them.
// The scene's pattern is the union of the two.
type selection struct {
	// piece has the selected rectangle as its frame.
	piece, under *life.Pattern
}

var errNoSelection = errors.New("nothing is selected; choose Select, and drag over some cells")

// transforms has the ways to turn a selection, by their names in a request.
var transforms = map[string]life.Transform{"turn": life.RotateRight, "flip-x": life.FlipX, "flip-y": life.FlipY}

// selectCells selects a rectangle, or without one nothing. That changes no cell, and so is no step of undo.
func (s *server) selectCells(w http.ResponseWriter, r *http.Request, u *session) error {
	query := r.URL.Query()
	return s.replace(w, u, true, func(now scene) (scene, string, error) {
		now.selection = nil
		if !query.Has("width") {
			return now, "", nil
		}
		n, err := numbers(query.Get("x"), query.Get("y"), query.Get("width"), query.Get("height"))
		if err != nil {
			return now, "", err
		}
		area := life.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}
		if now.isBounded() {
			area = overlap(area, now.pattern.Frame())
		}
		if !isEmpty(area) {
			now.selection, err = s.lift(r.Context(), now.pattern, area)
		}
		return now, "", err
	})
}

// lift parts the cells in an area from the others.
func (s *server) lift(ctx context.Context, p *life.Pattern, area life.Rect) (*selection, error) {
	piece, err := s.withChanges(ctx, p, life.Change{Crop: &area})
	if err != nil {
		return nil, err
	}
	// The others are the four strips around it. A difference would leave the unknown cells behind.
	frame := p.Frame()
	changes := []life.Change{{Crop: &life.Rect{}}}
	for _, strip := range []life.Rect{
		between(frame.X, frame.Y, right(frame), area.Y),
		between(frame.X, bottom(area), right(frame), bottom(frame)),
		between(frame.X, area.Y, area.X, bottom(area)),
		between(right(area), area.Y, right(frame), bottom(area)),
	} {
		cells, err := s.withChanges(ctx, p, life.Change{Crop: new(overlap(strip, frame))})
		if err != nil {
			return nil, err
		}
		changes = append(changes, life.Change{Add: cells})
	}
	under, err := s.withChanges(ctx, p, append(changes, life.Change{Crop: &frame})...)
	return &selection{piece: piece, under: under}, err
}

// withChanges is life.Edit within a universe's memory.
func (s *server) withChanges(ctx context.Context, p *life.Pattern, changes ...life.Change) (*life.Pattern, error) {
	return life.Edit(ctx, p, changes, &life.Options{MaxMemory: s.memory})
}

// editSelection moves, turns, flips or deletes what is selected.
func (s *server) editSelection(w http.ResponseWriter, r *http.Request, u *session) error {
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		if now.selection == nil {
			return now, "", errNoSelection
		}
		if r.PathValue("action") == "delete" {
			next, err := now.withCells(now.selection.under, s.memory)
			return next, "", err
		}
		change, err := changeOfSelection(r, now.selection.piece.Frame())
		if err != nil {
			return now, "", err
		}
		piece, err := s.withChanges(r.Context(), now.selection.piece, change)
		if err != nil {
			return now, "", err
		}
		next, err := s.float(r.Context(), now, selection{piece: piece, under: now.selection.under})
		return next, "", err
	})
}

// changeOfSelection returns the move or the turn that a request asks for. A turn is about the middle of the area.
func changeOfSelection(r *http.Request, area life.Rect) (life.Change, error) {
	action := r.PathValue("action")
	if action == "move" {
		by, err := numbers(r.URL.Query().Get("dx"), r.URL.Query().Get("dy"))
		if err != nil {
			return life.Change{}, err
		}
		return life.Change{DX: by[0], DY: by[1]}, nil
	}
	turn, ok := transforms[action]
	if !ok {
		return life.Change{}, fmt.Errorf("%.20q is not known; use move, turn, flip-x, flip-y or delete", action)
	}
	change := life.Change{Transform: turn}
	if turn == life.RotateRight {
		turned := life.Rect{X: area.X, Y: area.Y, Width: area.Height, Height: area.Width}
		change.DX, change.DY = toCentre(turned, area)
	}
	return change, nil
}

// paste adds the pattern in a request's body about the cell (x, y), and selects it.
func (s *server) paste(w http.ResponseWriter, r *http.Request, u *session) error {
	at, err := numbers(r.URL.Query().Get("x"), r.URL.Query().Get("y"))
	if err != nil {
		return err
	}
	read, err := s.readFile(r)
	if err != nil {
		return err
	}
	cells := used(read.pattern)
	if isEmpty(cells) {
		return errors.New("there is no live cell to paste")
	}
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		place := life.Rect{X: minus(at[0], half(cells.Width)), Y: minus(at[1], half(cells.Height))}
		if frame := now.pattern.Frame(); now.isBounded() {
			place.X = clamp(place.X, frame.X, minus(right(frame), cells.Width))
			place.Y = clamp(place.Y, frame.Y, minus(bottom(frame), cells.Height))
		}
		move := life.Change{DX: minus(place.X, cells.X), DY: minus(place.Y, cells.Y)}
		piece, err := s.withChanges(r.Context(), read.pattern, life.Change{Crop: &cells}, move)
		if err != nil {
			return now, "", err
		}
		next, err := s.float(r.Context(), now, selection{piece: piece, under: now.pattern})
		return next, read.warning, err
	})
}

func clamp(n, low, high *big.Int) *big.Int { return greatest(low, least(n, high)) }

// float returns the drawing with a selection's cells. It refuses to put any beyond the edge of a grid.
func (s *server) float(ctx context.Context, now scene, floating selection) (scene, error) {
	area := used(floating.piece) // the dead cells around it must not widen the frame
	if now.isBounded() && !holds(now.pattern.Frame(), area) {
		return now, errors.New("that would put cells outside the grid; make the grid larger under Run")
	}
	cells, err := s.withChanges(ctx, floating.piece, life.Change{Crop: &area})
	if err != nil {
		return now, err
	}
	p, err := s.withChanges(ctx, floating.under, life.Change{Add: cells})
	if err != nil {
		return now, err
	}
	next, err := now.withCells(p, s.memory)
	next.selection = &floating
	return next, err
}
