package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/vida-life/vida/internal/app/answer"
)

// This file has the routes that start, stop and use jobs, and what the page is told of them.

// A planner checks the settings of a job, and returns its work.
type planner func(s *server, now scene, query url.Values) (work, error)

// planners has the kinds of job that the page may start. The task starts by itself.
var planners = map[string]planner{
	backJob:     (*server).planBack,
	filmJob:     (*server).planFilm,
	findJob:     (*server).planFind,
	identifyJob: (*server).planIdentify,
	runJob:      (*server).planRun,
}

// jobNames has the words for each kind of job whose answer may have to wait.
var jobNames = map[string]string{
	backJob:     "The search backward",
	findJob:     "The search for a pattern",
	identifyJob: "The identifying",
	runJob:      "The run to a generation",
}

var errNoJob = refusal{http.StatusGone, "the server no longer has this result"}

// startJob starts a job on the present scene. It never ends another.
func (s *server) startJob(w http.ResponseWriter, r *http.Request, u *session) error {
	kind := r.URL.Query().Get("kind")
	now := u.present()
	query := r.URL.Query()
	if generation, ok := now.earlierInRun(query); ok && kind == backJob { // that needs no search
		kind, query = runJob, url.Values{"to": {generation.String()}}
	}
	plan, ok := planners[kind]
	if !ok {
		return fmt.Errorf("job %.20q is not known; use back, film, find, identify or run", kind)
	}
	do, err := plan(s, now, query)
	if err != nil {
		return err
	}
	started, err := s.startUnlessBusy(u, kind, now, do)
	if err != nil {
		return err
	}
	started.waitBriefly()
	return reply(w, u.state(""))
}

// startUnlessBusy refuses to replace a job that is running, or a search whose answer has not been seen.
func (s *server) startUnlessBusy(u *session, kind string, now scene, do work) (*job, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	for _, j := range u.jobs {
		switch {
		case j.kind != kind:
		case j.isRunning():
			return nil, refusal{http.StatusConflict, "that is still under way; stop it first, to start another"}
		case !j.wasSeen && !j.holdsFor(u.now) && (kind == backJob || kind == findJob):
			return nil, refusal{http.StatusConflict, "the last answer is still waiting; show it or dismiss it first"}
		}
	}
	return s.start(u, kind, now, forTheMoment, do), nil
}

// job returns a copy of the job that a request's path names.
func (s *session) job(r *http.Request) (job, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	i := slices.IndexFunc(s.jobs, func(j *job) bool { return j.id == r.PathValue("job") })
	if i < 0 {
		return job{}, errNoJob
	}
	return *s.jobs[i], nil
}

// stopJob ends a job, which keeps what it has found or proved.
func (s *server) stopJob(w http.ResponseWriter, r *http.Request, u *session) error {
	j, err := u.job(r)
	if err != nil {
		return err
	}
	j.stop(errStopped)
	j.waitBriefly()
	return reply(w, u.state(""))
}

// dropJob forgets a job and its outcome.
func (s *server) dropJob(w http.ResponseWriter, r *http.Request, u *session) error {
	u.forget(func(j *job) bool { return j.id == r.PathValue("job") })
	return reply(w, u.state(""))
}

// applyJob puts the scene that a job is about on the board, or if that is there, what the job offers.
func (s *server) applyJob(w http.ResponseWriter, r *http.Request, u *session) error {
	j, err := u.job(r)
	if err != nil {
		return err
	}
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		switch {
		case !j.isRunning() && !j.holdsFor(now):
			return j.about.replacing(now), "", nil
		case j.offer != nil:
			return j.offer.replacing(now), "", nil
		}
		return now, "", errors.New("this job has nothing to put on the board")
	})
}

// jobFile sends the film that a job has made. Until then its card has stayed, whatever was on the board.
func (s *server) jobFile(w http.ResponseWriter, r *http.Request, u *session) error {
	j, err := u.job(r)
	if err != nil {
		return err
	}
	if j.file == nil {
		return errNoJob
	}
	u.markSaved(j.id)
	return sendFile(w, "gif", j.file)
}

func (s *session) markSaved(id string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, j := range s.jobs {
		if j.id == id {
			j.endWith(s.now)
		}
	}
}

const aboutAnother = "About the pattern that was on the board before: "

// describeJobs returns the jobs that the page is to show. The mutex must be held.
func (s *session) describeJobs() []answer.PageJob {
	shown := []answer.PageJob{}
	for _, j := range s.jobs {
		if j.scope == untilSeen {
			if j.status == answer.Failed && j.about.start != s.now.start {
				j.text = aboutAnother + j.text
			}
			j.endWith(s.now)
		}
		d := answer.PageJob{ID: j.id, Kind: j.kind, Status: j.status, Text: j.text}
		switch {
		case j.isRunning():
			d.Seconds = int64(time.Since(j.began).Seconds())
			if j.done >= 0 && j.done < 1 { // a full bar on a job that goes on would say nothing
				d.Done = new(j.done)
			}
			if j.kind == backJob && !j.holdsFor(s.now) { // it tells what it has proved so far
				d.Text = aboutAnother + d.Text
			}
		case j.holdsFor(s.now):
			j.wasSeen = true
			j.addOutcome(&d, s.now)
		case j.wasSeen || j.kind == taskJob:
			continue
		default:
			d.Text = cmp.Or(j.textMeanwhile, jobNames[j.kind]+" has ended, but the board has changed since it began.")
			d.Action = "Show it"
		}
		if d.Text != "" {
			shown = append(shown, d)
		}
	}
	return shown
}

// addOutcome describes an outcome that holds for a scene.
func (j *job) addOutcome(d *answer.PageJob, now scene) {
	d.Findings = j.findings
	d.Rows = j.rows
	d.HasFile = j.file != nil
	if j.offer != nil && j.offer.moment != now.moment {
		d.Action = j.action
	}
	if cell := j.marks.cell; cell != nil {
		d.Cell = &answer.Cell{X: cell.X.String(), Y: cell.Y.String()}
	}
}

// shown returns the present scene, and the marks of the latest job that has some for just that moment.
func (s *session) shown() (scene, marks) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, j := range slices.Backward(s.jobs) {
		if j.about.moment == s.now.moment && j.marks != (marks{}) {
			return s.now, j.marks
		}
	}
	return s.now, marks{orphan: s.now.orphan}
}
