package web

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"math/big"
	"net/url"
	"time"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/render"
)

// This file has the job that says what a pattern is, and what it leaves.

const (
	// settleWork is how long a pattern may take to settle. With more, one that never does keeps the user waiting.
	settleWork = time.Minute
	// maxThumbnails is how many objects of a census, the commonest, come with a picture.
	maxThumbnails = 200
)

func (s *server) planIdentify(now scene, _ url.Values) (work, error) {
	return func(ctx context.Context, report reporter) (outcome, error) {
		found, err := s.findings(ctx, now, func(generations *big.Int) {
			report("Running until it settles: "+counted(generations, "generation"), unknownShare)
		})
		return outcome{text: "What this pattern is", findings: found}, err
	}, nil
}

// findings describes a scene's pattern. It calls progress at once, and then often.
func (s *server) findings(ctx context.Context, now scene, progress func(*big.Int)) (*answer.Findings, error) {
	if now.world == life.Free {
		return nil, errors.New("what a pattern becomes depends on what lies around it; choose another world under Run")
	}
	p := now.pattern
	progress(new(big.Int))
	opts := &object.Options{Threads: s.threads, MaxMemory: s.jobMemory, MaxWork: settleWork, Progress: progress}
	described, err := object.Describe(ctx, p, now.world, opts)
	if err != nil {
		return nil, err
	}
	found := new(answer.NewFindings(described))
	objects := described.Emits
	if now.shape() == life.Plane && described.Kind != object.LinearGrowth {
		left, err := object.Census(ctx, p, opts)
		if err != nil {
			return nil, err
		}
		objects = left.Objects
		if described.Lifespan != nil {
			found.AddFinalPopulation(left.Population)
			s.addContact(ctx, found, p)
		}
	}
	for i, count := range objects {
		picture := ""
		if i < maxThumbnails {
			picture = thumbnail(ctx, count.Apgcode)
		}
		found.AddObject(count, picture)
	}
	return found, nil
}

// addContact adds when the pattern's objects first touch, if they do. The findings stand without it.
func (s *server) addContact(ctx context.Context, found *answer.Findings, p *life.Pattern) {
	contact, err := collide.FirstContact(ctx, p, &collide.Options{MaxMemory: s.jobMemory})
	if contact != nil && err == nil {
		found.AddContact(plus(contact.Generation, p.Generation()))
	}
}

// thumbnail returns the picture of an object as a data URL, or "" if its code does not give its cells.
func thumbnail(ctx context.Context, apgcode string) string {
	const (
		sidePixels  = 96
		marginCells = 2 // render leaves one on each side
	)
	p, ok := life.Named(apgcode)
	if !ok {
		return ""
	}
	side := max(p.Frame().Width.Int64(), p.Frame().Height.Int64())
	opts := &render.Options{Scale: max(1, sidePixels/(int(side)+marginCells))}
	var file bytes.Buffer
	if render.Write(ctx, &file, p, render.PNG, opts) != nil {
		return ""
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}
