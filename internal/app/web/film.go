package web

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"net/url"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// usualFilmGenerations is the length of a film of a pattern that does not recur.
const usualFilmGenerations = 60

// planFilm plans the job that makes a GIF. With no generations given, an ancestor runs from its start to its target,
// unless the board has gone past that and the request does not ask for the emergence. What recurs runs for one period.
func (s *server) planFilm(now scene, query url.Values) (work, error) {
	if now.world == life.Free {
		return nil, errors.New("a film needs to know what lies around the grid; choose another world under Run")
	}
	p := now.pattern
	opts := &render.Options{World: now.world, Threads: s.threads, MaxMemory: s.jobMemory}
	opts.Theme = render.Theme(query.Get("theme"))
	switch {
	case query.Has("generations"):
		var err error
		opts.Generations, err = number(query.Get("generations"))
		if err != nil {
			return nil, err
		}
	case now.leadsToTarget(), now.target != nil && query.Has("emergence"):
		p = now.start.pattern
		opts.Generations = generationsBetween(p, now.target)
	default:
		opts.Generations = big.NewInt(usualFilmGenerations)
		opts.Loop = true
	}
	return func(ctx context.Context, report reporter) (outcome, error) {
		const doing = "Drawing the GIF"
		report(doing, unknownShare)
		file := &capped{room: maxBodyBytes, advice: "give it fewer generations"}
		err := render.WriteWithProgress(ctx, file, p, render.GIF, opts, func(generations *big.Int) {
			report(doing+": generation "+bigFigure(generations), unknownShare)
		})
		text := "The GIF of " + cmp.Or(p.Name(), "a pattern of "+counted(p.Population(), "cell")) + " is ready."
		return outcome{text: text, scope: forGood, file: file.text.Bytes()}, err
	}, nil
}
