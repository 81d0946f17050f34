package web

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"math/big"
	"net/http"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/parent"
	"github.com/vida-life/vida/render"
)

// This file has the two routes that search: the step backward, and the census.

// back looks for a parent, and sends a line of JSON at each report. The search ends when the request does.
func (s *server) back(w http.ResponseWriter, r *http.Request, u *session) error {
	if err := s.searches.acquire(); err != nil {
		return err
	}
	defer s.searches.release()
	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(line answer.Report) {
		if answer.Write(w, line) == nil {
			_ = http.NewResponseController(w).Flush() // a client that has gone cancels the search
		}
	}
	now := u.present()
	next, verdict, err := s.stepBack(r.Context(), now, send)

	u.changing.Lock()
	defer u.changing.Unlock()
	if err == nil && u.present().pattern != now.pattern {
		err = errors.New("the pattern changed during the search")
	}
	if err != nil { // the status has been sent
		send(answer.Report{Failure: &answer.Failure{Message: explain(err).message}})
		return nil
	}
	u.stop()
	u.set(next, next.pattern == now.pattern) // without a parent there is nothing to undo
	send(answer.Report{Verdict: verdict, State: new(u.state(""))})
	return nil
}

// stepBack returns a parent of a scene. If it finds none it returns the scene, with an orphan if it can.
func (s *server) stepBack(ctx context.Context, now scene, send func(answer.Report)) (scene, *answer.Verdict, error) {
	opts := &parent.Options{World: now.world, Threads: s.threads, MaxMemory: s.memory}
	opts.Progress = func(p parent.Progress) { send(answer.NewProgress(p)) }
	result, err := parent.Find(ctx, now.pattern, opts)
	verdict := &answer.Verdict{Word: answer.NewVerdict(result).Word}
	switch result.Verdict {
	case parent.Found:
		return now.with(result.Parent), verdict, err
	case parent.None:
		send(answer.Report{Verdict: verdict})
		now.orphan, _ = parent.Orphan(ctx, now.pattern, opts) // the verdict stands without one
	}
	if now.orphan != nil {
		verdict.Word = answer.Orphan
	}
	return now, verdict, err
}

// census says what the pattern is, and what it leaves.
func (s *server) census(w http.ResponseWriter, r *http.Request, u *session) error {
	if err := s.searches.acquire(); err != nil {
		return err
	}
	defer s.searches.release()
	now := u.present()
	if now.isBounded() {
		return errors.New("objects are studied on the plane; choose that world first")
	}
	found, err := s.findings(r.Context(), now.pattern)
	if err != nil {
		return err
	}
	return reply(w, found)
}

// maxThumbnails is how many objects of a census, the commonest, come with a picture.
const maxThumbnails = 200

func (s *server) findings(ctx context.Context, p *life.Pattern) (*answer.Findings, error) {
	opts := &object.Options{Threads: s.threads, MaxMemory: s.memory, MaxWork: -1} // the request has a time limit
	info, err := object.Identify(ctx, p, opts)
	if err != nil {
		return nil, err
	}
	found := new(answer.NewFindings(info))
	if info.Kind == object.LinearGrowth { // it leaves no end of objects
		return found, nil
	}
	if info.Lifespan != nil {
		contact, err := collide.FirstContact(ctx, p, &collide.Options{MaxMemory: s.memory})
		if contact != nil && err == nil { // the rest stands without it
			found.AddContact(new(big.Int).Add(contact.Generation, p.Generation()))
		}
	}
	left, err := object.Census(ctx, p, opts)
	if err != nil {
		return nil, err
	}
	for i, count := range left.Objects {
		picture := ""
		if i < maxThumbnails {
			picture = thumbnail(ctx, count.Apgcode)
		}
		found.AddObject(count, picture)
	}
	return found, nil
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
