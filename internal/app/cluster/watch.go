package cluster

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// A watch tells whoever waits for a job what holds it up.
type watch struct {
	*app
	job   *queue.Job
	order *cli.Order
	// isAlone says that the server and the worker are this command's own, so that no one else could help.
	isAlone bool

	next time.Time
	// obstacle is what the last survey found, and told the last that has been told.
	obstacle atomic.Pointer[string]
	told     string
}

// surveyTime is how often a wait asks the workers how they are.
const surveyTime = 3 * time.Second

func (a *app) newWatch(j *queue.Job, order *cli.Order, isAlone bool) *watch {
	return &watch{app: a, job: j, order: order, isAlone: isAlone, next: time.Now().Add(surveyTime)}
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
	obstacle := w.obstacle.Load()
	switch {
	case obstacle == nil || *obstacle == w.told:
	case *obstacle != "" && w.isAlone:
		return cli.Halt{Code: exitFailed, Message: "the job cannot go on: " + *obstacle}
	case *obstacle != "":
		w.order.Note("job %s is waiting: %s", w.job.Name, *obstacle)
		fallthrough
	default:
		w.told = *obstacle
	}
	return nil
}

// obstacleOf returns what keeps a running job from going on, if anything does.
func obstacleOf(job string, workers []queue.Report) string {
	obstacle := "it has no worker"
	for _, w := range workers {
		share, hasJob := w.Jobs[job]
		switch {
		case share.Refusal != "":
			obstacle = fmt.Sprintf("%s refuses it: %s", w.Name, share.Refusal)
		case hasJob && w.Trouble != "":
			obstacle = w.Trouble
		case hasJob:
			return ""
		}
	}
	return obstacle
}
