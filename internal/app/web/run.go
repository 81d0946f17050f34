package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"net/url"

	"github.com/vida-life/vida/life"
)

// This file runs a scene forward: a step at a time for playing, and as a job for going to a generation.
//
// In the free world, a cell at the edge of the frame depends on cells that are not known. So the frame runs as a box,
// and loses a ring of cells in each generation.

var errNothingKnown = errors.New(
	"no cell of the next generation is known, since anything may lie outside the grid; choose another world under Run")

// runWorld returns the world in which the scene's cells are run.
func (s scene) runWorld() life.World {
	if s.world == life.Free {
		return life.Box
	}
	return s.world
}

// canRun returns the generations that the scene can be run for, of those that are asked.
func (s scene) canRun(generations *big.Int) (*big.Int, error) {
	if s.world != life.Free || generations.Sign() <= 0 {
		return generations, nil
	}
	frame := s.pattern.Frame()
	left := half(minus(least(frame.Width, frame.Height), big.NewInt(1)))
	if left.Sign() <= 0 {
		return nil, errNothingKnown
	}
	return least(generations, left), nil
}

// following returns the scene at the generation that its universe has reached.
func (s scene) following(u *life.Universe) (scene, error) {
	if u.Generation().Cmp(s.pattern.Generation()) == 0 {
		return s, nil
	}
	p, err := u.Pattern()
	if err == nil && s.world == life.Free {
		p, err = p.Crop(inset(s.pattern.Frame(), generationsBetween(s.pattern, p)))
	}
	if err != nil {
		return s, err
	}
	return s.at(newMoment(p)), nil
}

// errPaused is the cause of a step's end, if the page has asked for that.
var errPaused = errors.New("paused")

// advance runs the universe. If it is cut short, the scene is the last whole generation.
func (s *server) advance(w http.ResponseWriter, r *http.Request, u *session) error {
	generations, err := number(r.URL.Query().Get("generations"))
	if err != nil {
		return err
	}
	u.changing.Lock()
	defer u.changing.Unlock()
	now := u.present()
	generations, err = now.canRun(generations)
	if err != nil {
		return err
	}
	if u.universe == nil {
		opts := &life.Options{World: now.runWorld(), Threads: s.threads, MaxMemory: s.memory}
		u.universe, err = life.NewUniverse(now.pattern, opts)
		if err != nil {
			return err
		}
	}

	ctx, pause := context.WithCancelCause(r.Context())
	defer pause(nil)
	u.pause.Store(&pause)
	stopped := u.universe.Advance(ctx, generations)
	isCutShort := ctx.Err() != nil || errors.Is(stopped, life.ErrMemory)
	next, err := now.following(u.universe)
	if err != nil || stopped != nil && !isCutShort {
		u.dropUniverse()
		return cmp.Or(err, stopped)
	}
	if next.moment != now.moment || stopped == nil {
		u.set(next, continues(r))
	}
	note := ""
	if stopped != nil && !errors.Is(context.Cause(ctx), errPaused) {
		note = "Stopped early: " + explain(stopped).message
	}
	return s.changed(w, u, note)
}

// pause cuts short the step that is under way, if any.
func (s *server) pause(w http.ResponseWriter, _ *http.Request, u *session) error {
	if pause := u.pause.Load(); pause != nil {
		(*pause)(errPaused)
	}
	return reply(w, u.state(""))
}

// runTo returns a scene at a generation, which it reaches from the present one or else from the start.
// If the run is cut short, the scene that it has reached comes with the error. Progress may be nil.
func (s *server) runTo(
	ctx context.Context, from scene, generation *big.Int, memory int64, progress func(done float64),
) (scene, error) {
	if first := from.start.pattern.Generation(); generation.Cmp(first) < 0 {
		const format = "the run starts at generation %s; to find an earlier one, use Back"
		return from, fmt.Errorf(format, bigFigure(first))
	}
	if generation.Cmp(from.pattern.Generation()) < 0 {
		from = from.at(from.start)
	}
	asked := minus(generation, from.pattern.Generation())
	generations, err := from.canRun(asked)
	if err != nil {
		return from, err
	}
	opts := &life.Options{World: from.runWorld(), Threads: s.threads, MaxMemory: memory}
	if progress != nil {
		opts.Progress = func(done *big.Int) { progress(share(done, generations)) }
	}
	u, err := life.NewUniverse(from.pattern, opts)
	if err != nil {
		return from, err
	}
	defer u.Close()
	stopped := u.Advance(ctx, generations)
	if stopped == nil && generations.Cmp(asked) < 0 {
		stopped = errNothingKnown
	}
	reached, err := from.following(u)
	return reached, cmp.Or(err, stopped)
}

// planRun plans the job that goes to a generation.
func (s *server) planRun(now scene, query url.Values) (work, error) {
	generation, err := number(query.Get("to"))
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, report reporter) (outcome, error) {
		doing := "Running to generation " + bigFigure(generation)
		report(doing, unknownShare)
		reached, err := s.runTo(ctx, now, generation, s.jobMemory, func(done float64) { report(doing, done) })
		if err == nil {
			return outcome{next: &reached, textMeanwhile: "Generation " + bigFigure(generation) + " is ready."}, nil
		}
		if reached.moment == now.moment || reached.moment == now.start {
			return outcome{}, err
		}
		text := "The run came to generation " + bigFigure(reached.pattern.Generation())
		return outcome{next: &reached, text: text + ", and then " + explain(reasonOf(ctx, err)).message + "."}, nil
	}, nil
}

// share returns the part of a whole, from 0 to 1.
func share(part, whole *big.Int) float64 {
	if whole.Sign() <= 0 {
		return unknownShare
	}
	done, _ := new(big.Rat).SetFrac(part, whole).Float64()
	return done
}
