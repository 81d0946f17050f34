package web

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/vida-life/vida/life"
)

// This file has the way in which a session's scene changes, and the small routes that change it.

// An edit makes the next scene from the present one, and may have a note for the page's user.
type edit func(now scene) (next scene, note string, err error)

// change replaces the present scene with what an edit makes of it. If that fails, the scene stays.
func (s *server) change(w http.ResponseWriter, r *http.Request, u *session, apply edit) error {
	return s.replace(w, u, continues(r), apply)
}

// continues reports whether a request is part of the last change, such as a run, and is undone with it.
func continues(r *http.Request) bool { return r.URL.Query().Has("continues") }

// replace is change, for a route that knows whether it continues the last one.
func (s *server) replace(w http.ResponseWriter, u *session, continues bool, apply edit) error {
	u.changing.Lock()
	defer u.changing.Unlock()
	next, note, err := apply(u.present())
	if err != nil {
		return err
	}
	u.dropUniverse()
	u.set(next, continues)
	return s.changed(w, u, note)
}

// changed asks the task anew if it must, and sends the state.
func (s *server) changed(w http.ResponseWriter, u *session, note string) error {
	if asked := s.askTask(u); asked != nil {
		asked.waitBriefly()
	}
	return reply(w, u.state(note))
}

// configure sets the rule and the world. Without a size, the world is the pattern's own frame.
func (s *server) configure(w http.ResponseWriter, r *http.Request, u *session) error {
	query := r.URL.Query()
	rule, err := life.ParseRule(query.Get("rule"))
	if err != nil {
		return err
	}
	world, err := parseWorld(query.Get("world"))
	if err != nil {
		return err
	}
	return s.change(w, r, u, func(now scene) (_ scene, _ string, err error) {
		var grid size
		if world != 0 && query.Has("size") {
			grid, err = now.parseSize(query.Get("size"), world)
			if err != nil {
				return now, "", err
			}
		}
		next, err := now.inWorld(r.Context(), rule, world, grid, s.memory)
		return next, "", err
	})
}

// A stroke makes cells alive or dead. They count from (X, Y).
type stroke struct {
	X     string     `json:"x"`
	Y     string     `json:"y"`
	Cells [][2]int32 `json:"cells"`
	Alive bool       `json:"alive"`
}

func (s stroke) points() ([]life.Point, error) {
	origin, err := numbers(s.X, s.Y)
	if err != nil {
		return nil, err
	}
	points := make([]life.Point, len(s.Cells))
	for i, offset := range s.Cells {
		pt := life.Pt(int64(offset[0]), int64(offset[1]))
		points[i] = life.Point{X: plus(pt.X, origin[0]), Y: plus(pt.Y, origin[1])}
	}
	return points, nil
}

func (s *server) paint(w http.ResponseWriter, r *http.Request, u *session) error {
	var drawn stroke
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxStrokeBytes)).Decode(&drawn); err != nil {
		return err
	}
	cells, err := drawn.points()
	if err != nil {
		return err
	}
	state := life.Dead
	if drawn.Alive {
		state = life.Alive
	}
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		seen := r.URL.Query()
		if seen.Has("placed_by") && now.placedBy != "" && now.placedBy != seen.Get("placed_by") {
			return now, "", errors.New("an answer came to the board as you drew, so that stroke was left out")
		}
		next, err := now.painted(r.Context(), cells, state, s.memory)
		note := ""
		if now.world != life.Free && hasUnknown(now.pattern) {
			note = "the unknown cells are now dead; they stay only in the world where anything may lie outside"
		}
		return next, note, err
	})
}

func (s *server) clear(w http.ResponseWriter, r *http.Request, u *session) error {
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		next, err := now.cleared()
		return next, "", err
	})
}

// rewind goes back to the start of the run.
func (s *server) rewind(w http.ResponseWriter, r *http.Request, u *session) error {
	return s.change(w, r, u, func(now scene) (scene, string, error) { return now.at(now.start), "", nil })
}

func (s *server) undo(w http.ResponseWriter, _ *http.Request, u *session) error {
	return s.travel(w, u, &u.past, &u.future)
}

func (s *server) redo(w http.ResponseWriter, _ *http.Request, u *session) error {
	return s.travel(w, u, &u.future, &u.past)
}

// travel takes the scene from one of a session's two histories, and leaves the present one in the other.
func (s *server) travel(w http.ResponseWriter, u *session, from, to *history) error {
	u.changing.Lock()
	defer u.changing.Unlock()
	u.dropUniverse()
	u.exchange(from, to)
	return s.changed(w, u, "")
}
