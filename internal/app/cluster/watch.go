package cluster

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/app/cluster/server"
)

// A watch tells whoever waits for a job what holds it up.
type watch struct {
	*app
	job   *queue.Job
	order *cli.Order
	// own is set if the server and the worker are this command's own, so that no one else could help.
	own *server.Server

	next time.Time
	// obstacle is what the last survey found, and told the last that has been told.
	obstacle atomic.Pointer[string]
	told     string
}

// surveyTime is how often a wait asks the workers how they are.
const surveyTime = 3 * time.Second

func (a *app) newWatch(j *queue.Job, order *cli.Order, own *server.Server) *watch {
	return &watch{app: a, job: j, order: order, own: own, next: time.Now().Add(surveyTime)}
}

// check is jobs.Remote.Check. It does not wait for the workers to answer.
func (w *watch) check(ctx context.Context) error {
	if time.Now().After(w.next) {
		w.next = time.Now().Add(surveyTime)
		go func() {
			if reports, err := w.job.Workers(ctx); err == nil {
				w.obstacle.Store(new(obstacleOf(w.job.Name, reports)))
			}
		}()
	}
	obstacle := *cmp.Or(w.obstacle.Load(), new(""))
	if w.own != nil {
		return w.checkOwn(obstacle)
	}
	if obstacle != "" && obstacle != w.told {
		w.order.Note("job %s is waiting: %s", w.job.Name, obstacle)
	}
	w.told = obstacle
	return nil
}

// checkOwn ends the job at an obstacle that will not pass. A mere silence does, as after the machine has slept.
func (w *watch) checkOwn(obstacle string) error {
	cause := context.Cause(w.own.Broken)
	if trouble := w.lastTrouble(); errors.Is(trouble, queue.ErrFull) {
		cause = trouble
	}
	if _, refusal, isRefused := strings.Cut(obstacle, refuses); isRefused {
		cause = errors.New(refusal)
	}
	if cause == nil {
		return nil
	}
	return cli.Halt{Code: exitFailed, Message: "the job cannot go on: " + cause.Error()}
}

// refuses stands between a worker's name and its refusal.
const refuses = " refuses it: "

// obstacleOf returns what keeps a running job from going on, if anything does.
func obstacleOf(job string, workers []queue.Report) string {
	obstacle := "it has no worker"
	for _, w := range workers {
		role, hasJob := w.Jobs[job]
		switch {
		case role.Refusal != "":
			obstacle = w.Name + refuses + role.Refusal
		case hasJob && w.Trouble != "":
			obstacle = w.Trouble
		case hasJob:
			return ""
		}
	}
	return obstacle
}
