package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A job is long work that belongs to a session, and not to a request. It has the scene as it was when it began, so
// the page may reload, or change the board, while it runs.
//
// Its outcome is about one scene, and is shown only while that is on the board.
type job struct {
	id, kind string
	began    time.Time
	stop     context.CancelCauseFunc
	ended    chan struct{}

	// The session's mutex guards these.
	status string
	done   float64
	outcome
	// about is the scene that the job began with, or else that which it has made.
	about scene
	// wasSeen says that the outcome has been shown. Until then it is offered, whatever is on the board.
	wasSeen bool
}

// The kinds of job.
const (
	backJob     = "back"
	filmJob     = "film"
	findJob     = "find"
	identifyJob = "identify"
	runJob      = "run"
	taskJob     = "task"
)

// A work is what a job does. Its context has no deadline, since a near search would use up all of that.
type work func(ctx context.Context, report reporter) (outcome, error)

// A reporter is told what a work is doing, and what share of it is done.
type reporter func(doing string, done float64)

const unknownShare = -1

// An outcome is what a job has come to.
type outcome struct {
	text string
	// textMeanwhile, if set, is said in place of the text until the scene has been on the board.
	textMeanwhile string
	scope         scope

	// next is a scene that the job has made. It goes on the board, unless that has changed meanwhile.
	next *scene
	// offer is a scene that the user may put on the board, by the button that action names.
	offer  *scene
	action string

	marks    marks
	findings *answer.Findings
	rows     string
	file     []byte
}

// A scope says for how long an outcome holds.
type scope int

const (
	forTheMoment scope = iota
	forTheRun          // until the start changes
	forGood            // it is not about the board
	untilSeen          // and then for the run that is on the board
)

// marks is what an outcome shows on the board. Any of it may be nil.
type marks struct {
	orphan *life.Pattern
	// overlay is another generation, whose cells are drawn as dots.
	overlay *life.Pattern
	cell    *life.Point
}

var errStopped = errors.New("it was stopped")

// reasonOf returns why a work's context has ended, if that is what its error is about.
func reasonOf(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return context.Cause(ctx)
	}
	return err
}

// briefWait is how long a request waits for a job that it has started. One that ends by then never shows as running.
const briefWait = 100 * time.Millisecond

func (j *job) waitBriefly() {
	select {
	case <-j.ended:
	case <-time.After(briefWait):
	}
}

func (j *job) isRunning() bool { return j.status == answer.Running }

// holdsFor reports whether the outcome is true of a scene.
func (j *job) holdsFor(now scene) bool {
	switch j.scope {
	case forGood, untilSeen:
		return true
	case forTheRun:
		return j.about.start == now.start
	}
	return j.about.moment == now.moment
}

// endWith makes the outcome, which has been delivered, go when a scene's start changes.
func (j *job) endWith(now scene) {
	j.about = now
	j.scope = forTheRun
}

func (j *job) memoryUse() int64 {
	bytes := j.about.memoryUse() + j.marks.orphan.MemoryUse() + int64(len(j.file))
	if j.offer != nil {
		bytes += j.offer.memoryUse() // any overlay is its pattern
	}
	return bytes
}

// start runs a job on a scene, in place of any other of its kind. The session's mutex must be held.
func (s *server) start(u *session, kind string, subject scene, lasting scope, do work) *job {
	ctx, stop := context.WithCancelCause(s.ctx)
	j := &job{id: rand.Text(), kind: kind, began: time.Now(), stop: stop, ended: make(chan struct{}), about: subject}
	j.status = answer.Running
	j.text = "Waiting for other searches to end"
	j.done = unknownShare
	j.scope = lasting
	u.forgetLocked(func(other *job) bool { return other.kind == kind })
	u.jobs = append(u.jobs, j)
	if u.isClosed { // no page could stop it
		stop(errStopped)
	}

	report := func(doing string, done float64) {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		j.text = doing
		j.done = done
	}
	go func() {
		defer close(j.ended)
		defer stop(nil)
		result, err := s.inTurn(ctx, j, do, report)
		if err == nil {
			err = u.finish(j, result)
		}
		if err != nil {
			u.fail(j, reasonOf(ctx, err))
		}
		s.askTask(u) // the job may have changed the board
	}()
	return j
}

// inTurn does a job's work once there is room for it, and within searchTime.
// Tasks and runs have turns of their own, so that they do not wait for two long searches.
func (s *server) inTurn(ctx context.Context, j *job, do work, report reporter) (_ outcome, err error) {
	defer func() { // as net/http does for a request: one job must not end every tab's
		if fault := recover(); fault != nil {
			err = fmt.Errorf("this is a fault in Vida: %v", fault)
		}
	}()
	turns := s.searches
	if j.kind == taskJob || j.kind == runJob {
		turns = s.runs
	}
	select {
	case turns <- struct{}{}:
		defer turns.release()
	case <-ctx.Done():
		return outcome{}, ctx.Err()
	}
	limit := time.AfterFunc(searchTime, func() { j.stop(context.DeadlineExceeded) })
	defer limit.Stop()
	return do(ctx, report)
}

// finish stores a job's outcome, and puts its next scene on the board unless that has changed.
func (s *session) finish(j *job, result outcome) error {
	if result.next != nil {
		s.changing.Lock()
		defer s.changing.Unlock()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !slices.Contains(s.jobs, j) {
		return nil
	}
	subject := j.about
	j.outcome = result
	if result.next != nil {
		j.about = *result.next
		j.about.placedBy = j.id
	}
	if !s.makeRoomForResults() {
		j.outcome, j.about = outcome{scope: result.scope}, subject
		return budget.Memory(s.memory).Exceeded("the result")
	}
	j.status = answer.Done
	if result.next != nil && subject.moment == s.now.moment && subject.task == s.now.task {
		if j.about.drawing == subject.drawing { // the same moment may have come back as another drawing
			j.about.drawing = s.now.drawing
		}
		s.dropUniverse()
		s.setLocked(j.about, false)
	}
	return nil
}

// fail says why a job has no answer. That is shown whatever is on the board.
func (s *session) fail(j *job, reason error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if inFile, ok := errors.AsType[*life.ParseError](reason); ok { // the board has no lines
		reason = inFile.Err
	}
	j.status = answer.Failed
	j.text = explain(reason).message
	if errors.Is(reason, errStopped) {
		j.status = answer.Done
		j.text = "Stopped after " + spoken(time.Since(j.began)) + ", with no answer."
	}
	if j.kind != taskJob { // a task is asked anew if the board has changed
		j.scope = untilSeen
	}
}

// makeRoomForResults drops the outcomes that are out of date, if the jobs do not fit in memory. It reports whether
// they fit then. The mutex must be held.
func (s *session) makeRoomForResults() bool {
	fits := func() bool {
		var bytes int64
		for _, j := range s.jobs {
			bytes += j.memoryUse()
		}
		return bytes <= s.memory
	}
	if !fits() {
		s.forgetLocked(func(j *job) bool { return j.wasSeen && !j.holdsFor(s.now) })
	}
	return fits()
}

// forget stops and forgets some jobs.
func (s *session) forget(drop func(*job) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.forgetLocked(drop)
}

func (s *session) forgetLocked(drop func(*job) bool) {
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool {
		if !drop(j) {
			return false
		}
		j.stop(errStopped)
		return true
	})
}

func (s *session) isIdle() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return !slices.ContainsFunc(s.jobs, (*job).isRunning)
}
