package web

import (
	"context"
	"errors"
	"math/big"
	"net/http"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/parent"
)

// This file has the two routes that search within one request. The page uses jobs, and these serve programs.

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
	u.dropUniverse()
	u.set(next, next.pattern == now.pattern) // without a parent there is nothing to undo
	s.askTask(u)
	send(answer.Report{Verdict: verdict, State: new(u.state(""))})
	return nil
}

// stepBack returns a parent of a scene. If it finds none it returns the scene, with an orphan if it can.
func (s *server) stepBack(ctx context.Context, now scene, send func(answer.Report)) (scene, *answer.Verdict, error) {
	opts := &parent.Options{World: now.world, Threads: s.threads, MaxMemory: s.jobMemory}
	opts.Progress = func(p parent.Progress) { send(answer.NewProgress(p)) }
	result, err := parent.Find(ctx, now.pattern, opts)
	verdict := &answer.Verdict{Word: answer.NewVerdict(result).Word}
	switch result.Verdict {
	case parent.Found:
		return now.redrawn(result.Parent), verdict, err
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
	found, err := s.findings(r.Context(), u.present(), func(*big.Int) {})
	if err != nil {
		return err
	}
	return reply(w, found)
}
