package jobs

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"time"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// pageBytes is the size of its JSON at which a page ends. With less, a worker waits for pages more often. With more,
// each reads more cases that go to others.
const pageBytes = 256 << 10

// HandOver implements cli.Remote.
func (r *Remote) HandOver(ctx context.Context, entries iter.Seq2[cli.Entry, error]) error {
	return r.handOver(ctx, func(p *plan) error {
		p.Cases = new(casePlan)
		var list bytes.Buffer
		var first int64
		endPage := func() error {
			list.Bytes()[0] = '[' // in place of the first comma
			list.WriteByte(']')
			stored, err := r.job.Put(ctx, &list)
			p.Cases.Pages = append(p.Cases.Pages, page{first, stored})
			first = p.Cases.Entries
			return err
		}
		for entry, err := range entries {
			if err == nil {
				list.WriteByte(',')
				err = json.NewEncoder(&list).Encode(entry)
				p.Cases.Entries++
			}
			if err == nil && list.Len() >= pageBytes {
				err = endPage()
			}
			if err != nil {
				return err
			}
		}
		if list.Len() == 0 {
			return nil
		}
		return endPage()
	})
}

// Entries implements cli.Remote.
func (r *Remote) Entries(ctx context.Context) iter.Seq2[cli.Entry, error] {
	return func(yield func(cli.Entry, error) bool) {
		if r.plan.Cases == nil {
			yield(cli.Entry{}, errOtherKind)
			return
		}
		for _, p := range r.plan.Cases.Pages {
			var entries []cli.Entry
			if err := r.job.Unpack(ctx, p.Entries, &entries); err != nil {
				yield(cli.Entry{}, err)
				return
			}
			for _, entry := range entries {
				if !yield(entry, nil) {
					return
				}
			}
		}
	}
}

// An answerReader has the shelved answers that were last read.
type answerReader struct {
	span
	answers []cli.Answer
}

// Answer implements cli.Remote.
func (r *Remote) Answer(ctx context.Context, place int64) (cli.Answer, error) {
	a := &r.answers
	if place < a.From {
		*a = answerReader{}
	}
	for place >= a.To {
		next, err := r.awaitAnswers(ctx, a.To)
		if err != nil {
			return cli.Answer{}, err
		}
		*a = answerReader{span: span{a.To, next.To}}
		if err := r.job.Unpack(ctx, next.Answers, &a.answers); err != nil {
			return cli.Answer{}, err
		}
		if a.size() < 1 || a.size() != int64(len(a.answers)) {
			return cli.Answer{}, errNoAnswers
		}
	}
	return a.answers[place-a.From], nil
}

var errNoAnswers = errors.New("the job is damaged: some of its answers are missing")

// awaitAnswers returns those that start at a place.
func (r *Remote) awaitAnswers(ctx context.Context, place int64) (*caseResult, error) {
	r.waitingSince = time.Now()
	for {
		// The record is read first. If that says that the job has ended, the shelf has all that it ever will.
		record, err := r.job.Record(ctx)
		if err != nil {
			return nil, err
		}
		answers, err := queue.Shelved[caseResult](ctx, r.job, shelfKey(place))
		switch {
		case answers != nil || err != nil:
			return answers, err
		case record.State != queue.Running || !r.Waits:
			return nil, cmp.Or(endOf(record), errNoAnswers)
		}
		if err := r.pause(ctx); err != nil {
			return nil, err
		}
	}
}
