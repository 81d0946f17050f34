package jobs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// A Remote is the submitter's side of one job. It implements cli.Remote.
type Remote struct {
	// Draft returns the job to hand the work over to.
	Draft func(context.Context, *cli.Order) (*queue.Job, error)
	// Started is called once that job is stored. Its error ends the command.
	Started func(*queue.Job) error
	// Waits says to wait for a job that is still running.
	Waits bool
	// Check is called now and then during the wait, with a context that ends with that. Its error ends the command.
	Check func(context.Context) error
	// Explain adds a hint to an error of the handing over.
	Explain func(error) error
	// Place stands for cli.Remote.Output.
	Place func(flag, path string) (string, error)

	order *cli.Order
	job   *queue.Job
	plan  *plan // nil until the work is handed over
	// waitingSince is when something last came of the job.
	waitingSince time.Time
	answers      answerReader
	rowsLeftOut  int
}

// Submit runs a command line, and returns its exit code.
func (r *Remote) Submit(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	r.order = cli.NewOrder(args)
	return cli.Delegate(r.order, r, stdin, stdout, stderr)
}

// Load takes a stored job. Its result is then that of cli.Delegate, for its order.
func (r *Remote) Load(ctx context.Context, j *queue.Job) (err error) {
	if r.plan, err = readPlan(ctx, j); err == nil {
		r.job, r.order = j, r.plan.Order
	}
	return err
}

// Order returns the command, with what it has read.
func (r *Remote) Order() *cli.Order { return r.order }

// DescribeLeftOut returns a clause on the work that the job leaves out, since the file of -o had it, or nothing.
func (r *Remote) DescribeLeftOut() string {
	switch p := r.plan; {
	case p.Soups != nil && p.Soups.Start.Soups() > 0:
		return fmt.Sprintf(", and goes on from the %d soups in the file of -o", p.Soups.Start.Soups())
	case r.rowsLeftOut > 0:
		return fmt.Sprintf(", without the %d rows in the file of -o; fetch its result into that file", r.rowsLeftOut)
	}
	return ""
}

// IsHandedOver implements cli.Remote.
func (r *Remote) IsHandedOver() bool { return r.plan != nil }

// Output implements cli.Remote.
func (r *Remote) Output(flag, path string) (string, error) { return r.Place(flag, path) }

// handOver stores a job, unless that has been done. Fill sets its kind, and may store payloads in r.job.
func (r *Remote) handOver(ctx context.Context, fill func(*plan) error) (err error) {
	if r.IsHandedOver() {
		return nil
	}
	if r.job, err = r.Draft(ctx, r.order); err != nil {
		return r.Explain(err)
	}
	p := &plan{Order: r.order, MaxMemory: r.order.MaxMemory}
	if err = fill(p); err == nil {
		err = r.job.Start(ctx, p)
	}
	if err != nil {
		return r.Explain(err)
	}
	r.plan = p
	return r.Started(r.job)
}

// The exit codes of a job that has no result.
const (
	exitFailed    = 2
	exitUndecided = 3
	exitCancelled = 130
)

// endOf returns what has kept a job from being done, or nil.
func endOf(record *queue.Record) error {
	switch record.State {
	case queue.Done:
		return nil
	case queue.Running:
		const format = "job %s is still running, and is %.1f%% done (--wait waits for it)"
		return cli.Halt{Code: exitUndecided, Message: fmt.Sprintf(format, record.Name, 100*record.Progress.Share)}
	case queue.TimedOut:
		return context.DeadlineExceeded
	case queue.Cancelled:
		return cli.Halt{Code: exitCancelled, Message: fmt.Sprintf("job %s was cancelled", record.Name)}
	}
	halt := cli.Halt{Code: exitFailed, Message: fmt.Sprintf("job %s has failed: %v", record.Name, record.Cause)}
	if record.Cause != nil && record.Cause.IsMemory {
		halt.Code = exitUndecided
		halt.Message += "; each thread has its share of its worker's --max-memory"
	}
	return halt
}

// A wait looks at the job after a pollShare of the time that it has lasted, within these bounds. So it adds about that
// share to a job's time.
const (
	pollShare           = 100
	leastPoll, mostPoll = 5 * time.Millisecond, time.Second
)

// pause waits until it is time to look at the job again.
func (r *Remote) pause(ctx context.Context) error {
	if r.waitingSince.IsZero() {
		r.waitingSince = time.Now()
	}
	queue.Sleep(ctx, min(max(time.Since(r.waitingSince)/pollShare, leastPoll), mostPoll))
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return r.Check(ctx)
}

// lastLookTime is how long a command that has been interrupted waits for what the job has reached.
const lastLookTime = 3 * time.Second

// await waits until the job has ended, if it is to, and then reads its state. Watch is shown each record until then.
//
// Stopped says what has kept the job from being done, if anything has. With err, there is no state.
func (r *Remote) await(ctx context.Context, state any, watch func(*queue.Record) error) (stopped, err error) {
	for r.Waits && stopped == nil {
		record, err := r.job.Record(ctx)
		if err == nil && record.State != queue.Running {
			break
		}
		if stopped = err; err == nil {
			stopped = watch(record)
		}
		if stopped == nil {
			stopped = r.pause(ctx)
		}
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), lastLookTime)
		defer cancel()
	}
	record, err := r.job.State(ctx, state)
	switch {
	case err != nil && stopped != nil:
		return nil, stopped
	case err != nil:
		return nil, err
	case record.State == queue.Running && stopped != nil:
		return stopped, nil
	}
	return endOf(record), nil
}

var errOtherKind = errors.New("the job is damaged: its work is not that of its command")
