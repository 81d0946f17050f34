package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math/big"
	"net/http"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// inWorld returns a pattern as a scene in the named world. A bounded grid that its rule names comes first.
func (s *server) inWorld(p *life.Pattern, name string) (scene, error) {
	world, ok := map[string]life.World{"": 0, "plane": 0, "box": life.Box, "torus": life.Torus}[name]
	if !ok {
		return scene{}, fmt.Errorf("world %.20q is not known; use plane, box or torus", name)
	}
	d, memory := contents(p), budget.Memory(s.memory)
	if d.Topology.Shape != geom.Plane {
		world = 0
	}
	d, _, err := d.In(pattern.World(world), memory)
	if err == nil && world != 0 && d.Frame().Empty() {
		d, err = d.InFrame(quadtree.RectOf(image.Rect(0, 0, 48, 32)), memory)
	}
	return scene{Pattern: wrap(d), world: world}, err
}

// read returns the pattern in a request's body, and any warning. No body is an empty pattern.
func (s *server) read(r *http.Request) (_ scene, warning string, err error) {
	p := new(life.Pattern)
	if r.ContentLength != 0 {
		opts := &life.ReadOptions{Square: true, MaxMemory: s.memory}
		opts.OnWarning = func(w error) { warning = hints.Say(w) }
		if strings.HasPrefix(r.Header.Get("Content-Type"), "image/") && r.URL.Query().Has("photo") {
			opts.Width = 256
			opts.Dither = true
		}
		p, err = life.ReadContext(r.Context(), r.Body, opts)
		if err != nil {
			return scene{}, "", err
		}
	}
	next, err := s.inWorld(p, r.URL.Query().Get("world"))
	return next, warning, err
}

func (s *server) create(w http.ResponseWriter, r *http.Request) error {
	first, warning, err := s.read(r)
	if err != nil {
		return err
	}
	return reply(w, s.sessions.add(first).state(warning))
}

func (s *server) show(w http.ResponseWriter, _ *http.Request, u *session) error {
	return reply(w, u.state(""))
}

// change replaces the present scene with what a function makes of it. If that fails, the scene stays.
func (s *server) change(w http.ResponseWriter, r *http.Request, u *session, next func(scene) (scene, string, error)) error {
	u.changing.Lock()
	defer u.changing.Unlock()
	changed, note, err := next(u.present())
	if err != nil {
		return err
	}
	u.stop()
	u.set(changed, r.URL.Query().Has("continues"), s.memory)
	return reply(w, u.state(note))
}

func (s *server) load(w http.ResponseWriter, r *http.Request, u *session) error {
	return s.change(w, r, u, func(scene) (scene, string, error) { return s.read(r) })
}

func (s *server) configure(w http.ResponseWriter, r *http.Request, u *session) error {
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		rule, err := life.ParseRule(r.URL.Query().Get("rule"))
		if err == nil {
			now, err = s.inWorld(now.WithRule(rule), r.URL.Query().Get("world"))
		}
		return now, "", err
	})
}

// number reads a whole number of a size that is quick to work with.
func number(text string) (*big.Int, error) {
	if n, ok := new(big.Int).SetString(text[:min(len(text), 1000)], 10); ok && len(text) <= 1000 {
		return n, nil
	}
	return nil, fmt.Errorf("%.20q is not a whole number of up to 1000 digits", text)
}

// A stroke makes cells alive or dead. They count from (X, Y).
type stroke struct {
	X     string     `json:"x"`
	Y     string     `json:"y"`
	Cells [][2]int32 `json:"cells"`
	Alive bool       `json:"alive"`
}

func (s *server) edit(w http.ResponseWriter, r *http.Request, u *session) error {
	var drawn stroke
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&drawn); err != nil {
		return err
	}
	x, errX := number(drawn.X)
	y, errY := number(drawn.Y)
	if err := cmp.Or(errX, errY); err != nil {
		return err
	}
	cells := make([]life.Point, len(drawn.Cells))
	for i, offset := range drawn.Cells {
		cells[i] = life.Pt(int64(offset[0]), int64(offset[1]))
		cells[i].X.Add(cells[i].X, x)
		cells[i].Y.Add(cells[i].Y, y)
	}
	state := life.Dead
	if drawn.Alive {
		state = life.Alive
	}
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		p, err := s.paint(r.Context(), now, cells, state)
		return scene{Pattern: p, world: now.world}, "", err
	})
}

// paint sets some cells of a scene. On a bounded grid, those outside it are left out.
// Unknown cells become dead, so that what is drawn can be run.
func (s *server) paint(ctx context.Context, now scene, cells []life.Point, state life.State) (*life.Pattern, error) {
	p := now.Pattern
	var err error
	if unknown := p.Unknowns(); unknown.Population().Sign() > 0 {
		p, err = p.Difference(ctx, unknown)
	}
	if err == nil {
		p, err = p.WithCells(state, cells...)
	}
	if err == nil && now.bounded() {
		p, err = p.Crop(now.Frame())
	}
	if err != nil {
		return nil, err
	}
	if p.MemoryUse() > s.memory {
		return nil, budget.Memory(s.memory).Exceeded("the pattern")
	}
	return p, p.CheckGrid()
}

func (s *server) undo(w http.ResponseWriter, _ *http.Request, u *session) error {
	u.changing.Lock()
	defer u.changing.Unlock()
	u.stop()
	u.mutex.Lock()
	if last := len(u.history) - 1; last >= 0 {
		u.now, u.history[last] = u.history[last], scene{}
		u.history = u.history[:last]
	}
	u.mutex.Unlock()
	return reply(w, u.state(""))
}

// advance runs the universe. If it is cut short, the scene is the last whole generation.
func (s *server) advance(w http.ResponseWriter, r *http.Request, u *session) error {
	n, err := number(r.URL.Query().Get("generations"))
	if err != nil {
		return err
	}
	u.changing.Lock()
	defer u.changing.Unlock()
	now := u.present()
	if u.running == nil {
		if u.running, err = life.NewUniverse(now.Pattern, &life.Options{World: now.world, Threads: s.threads, MaxMemory: s.memory}); err != nil {
			return err
		}
	}
	stopped, note := u.running.Advance(r.Context(), n), ""
	p, err := u.running.Pattern()
	if err != nil || stopped != nil && r.Context().Err() == nil && !errors.Is(stopped, life.ErrMemory) {
		u.stop()
		return cmp.Or(err, stopped)
	}
	if u.set(scene{Pattern: p, world: now.world}, r.URL.Query().Has("continues"), s.memory); stopped != nil {
		_, why := explain(stopped)
		note = "Stopped early: " + why.Error
	}
	return reply(w, u.state(note))
}
