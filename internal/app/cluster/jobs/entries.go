package jobs

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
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
			if entry.IsDone {
				r.rowsLeftOut++
			}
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
	for place >= a.To {
		next, err := r.awaitAnswers(ctx, a.To)
		if err == nil && next.To <= a.To {
			err = errNoAnswers
		}
		if err == nil {
			a.span = span{a.To, next.To}
			a.answers, err = r.unpackAnswers(ctx, a.From, next)
		}
		if err != nil {
			return cli.Answer{}, err
		}
	}
	return a.answers[place-a.From], nil
}

// unpackAnswers returns those of a result that starts at a place.
func (r *Remote) unpackAnswers(ctx context.Context, place int64, result *caseResult) (answers []cli.Answer, _ error) {
	if result == nil {
		return nil, errNoAnswers
	}
	err := r.job.Unpack(ctx, result.Answers, &answers)
	if err == nil && int64(len(answers)) != result.To-place {
		return nil, errNoAnswers
	}
	return answers, err
}

// listingTime is the wait before the shelf is listed again, for each key in it. So a listing takes a small share of the
// server's time, however long it is.
const listingTime = 100 * time.Microsecond

// EachAnswer implements cli.Remote.
func (r *Remote) EachAnswer(ctx context.Context, take func(place int64, a cli.Answer) bool) error {
	seen := map[string]bool{}
	for left := r.plan.Cases.Entries; ; {
		record, errRecord := r.job.Record(ctx) // it is read first, as in awaitAnswers
		keys, errKeys := r.job.ShelfKeys(ctx)
		if err := cmp.Or(errRecord, errKeys); err != nil {
			return err
		}
		keys = slices.DeleteFunc(keys, func(key string) bool { return seen[key] })
		slices.SortFunc(keys, func(a, b string) int { return cmp.Compare(placeOf(a), placeOf(b)) })
		for _, key := range keys {
			seen[key] = true
			place := placeOf(key)
			result, errShelf := queue.Shelved[caseResult](ctx, r.job, key)
			answers, errAnswers := r.unpackAnswers(ctx, place, result)
			if err := cmp.Or(errShelf, errAnswers); err != nil {
				return err
			}
			for i, answer := range answers {
				if left--; !take(place+int64(i), answer) {
					return nil
				}
			}
		}
		switch {
		case left <= 0:
			return nil
		case record.State != queue.Running || !r.Waits:
			return cmp.Or(endOf(record), errNoAnswers)
		}
		queue.Sleep(ctx, listingTime*time.Duration(len(seen)))
		if err := r.pause(ctx); err != nil {
			return err
		}
	}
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
		keys := shelfKeys(place)
		answers, err := queue.Shelved[caseResult](ctx, r.job, keys[0])
		if answers != nil && answers.To == place {
			answers, err = queue.Shelved[caseResult](ctx, r.job, keys[1])
		}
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
