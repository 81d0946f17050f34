package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/vida-life/vida/life"
)

// This file has the routes that change a session's scene, but for the step backward.

// photoWidth is the cells across that an image is dithered to, if the page says that it is a photo.
const photoWidth = 256

// read returns the pattern in a request's body, and any warning. No body is an empty pattern.
func (s *server) read(r *http.Request) (_ scene, warning string, err error) {
	p := new(life.Pattern)
	if r.ContentLength != 0 {
		opts := &life.ReadOptions{Square: true, MaxMemory: s.memory}
		opts.OnWarning = func(w error) { warning = hints.Say(w) }
		if strings.HasPrefix(r.Header.Get("Content-Type"), "image/") && r.URL.Query().Has("photo") {
			opts.Width = photoWidth
			opts.Dither = true
		}
		p, err = life.ReadContext(r.Context(), r.Body, opts)
		if err != nil {
			return scene{}, "", err
		}
	}
	next, err := newScene(p, r.URL.Query().Get("world"), s.memory)
	return next, warning, err
}

func (s *server) create(w http.ResponseWriter, r *http.Request) error {
	first, warning, err := s.read(r)
	if err != nil {
		return err
	}
	return reply(w, s.sessions.add(first, s.memory).state(warning))
}

// An edit makes the next scene from the present one, and may have a note for the page's user.
type edit func(now scene) (next scene, note string, err error)

// change replaces the present scene with what an edit makes of it. If that fails, the scene stays.
func change(w http.ResponseWriter, r *http.Request, u *session, apply edit) error {
	u.changing.Lock()
	defer u.changing.Unlock()
	changed, note, err := apply(u.present())
	if err != nil {
		return err
	}
	u.stop()
	u.set(changed, continues(r))
	return reply(w, u.state(note))
}

// continues reports whether a request is part of the last change, such as a stroke or a run, and is undone with it.
func continues(r *http.Request) bool { return r.URL.Query().Has("continues") }

func (s *server) load(w http.ResponseWriter, r *http.Request, u *session) error {
	return change(w, r, u, func(scene) (scene, string, error) { return s.read(r) })
}

func (s *server) configure(w http.ResponseWriter, r *http.Request, u *session) error {
	rule, err := life.ParseRule(r.URL.Query().Get("rule"))
	if err != nil {
		return err
	}
	return change(w, r, u, func(now scene) (scene, string, error) {
		next, err := newScene(now.pattern.WithRule(rule), r.URL.Query().Get("world"), s.memory)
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
	x, errX := number(s.X)
	y, errY := number(s.Y)
	if err := cmp.Or(errX, errY); err != nil {
		return nil, err
	}
	points := make([]life.Point, len(s.Cells))
	for i, offset := range s.Cells {
		pt := life.Pt(int64(offset[0]), int64(offset[1]))
		points[i] = life.Point{X: pt.X.Add(pt.X, x), Y: pt.Y.Add(pt.Y, y)}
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
	return change(w, r, u, func(now scene) (scene, string, error) {
		next, err := now.painted(r.Context(), cells, state, s.memory)
		return next, "", err
	})
}

func (s *server) undo(w http.ResponseWriter, _ *http.Request, u *session) error {
	u.changing.Lock()
	defer u.changing.Unlock()
	u.stop()
	u.undo()
	return reply(w, u.state(""))
}

// advance runs the universe. If it is cut short, the scene is the last whole generation.
func (s *server) advance(w http.ResponseWriter, r *http.Request, u *session) error {
	generations, err := number(r.URL.Query().Get("generations"))
	if err != nil {
		return err
	}
	u.changing.Lock()
	defer u.changing.Unlock()
	now := u.present()
	if u.running == nil {
		opts := &life.Options{World: now.world, Threads: s.threads, MaxMemory: s.memory}
		u.running, err = life.NewUniverse(now.pattern, opts)
		if err != nil {
			return err
		}
	}
	stopped := u.running.Advance(r.Context(), generations)
	isCutShort := r.Context().Err() != nil || errors.Is(stopped, life.ErrMemory)
	p, err := u.running.Pattern()
	if err != nil || stopped != nil && !isCutShort {
		u.stop()
		return cmp.Or(err, stopped)
	}
	u.set(now.with(p), continues(r))
	note := ""
	if stopped != nil {
		note = "Stopped early: " + explain(stopped).message
	}
	return reply(w, u.state(note))
}
