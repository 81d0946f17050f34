// Package find searches for patterns that recur: still lifes, oscillators and spaceships.
//
// A [Problem] gives the period and the move, and a place: a box, a strip of any length, or a partial pattern to
// complete. [Any], [Least], [All] and [Count] choose the methods themselves. The empty pattern is never an answer, but
// several objects side by side are one, if together they have the period.
//
// Every search is complete: the verdict is None only if it was exhausted. In a box, [Prove] backs that with a proof.
// Every pattern is run forward before it is returned. Which one is returned is not promised, but one thread gives the
// same one on every run.
package find

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"github.com/vida-life/vida/internal/search/periodic"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A Verdict says whether there is a pattern.
type Verdict = parent.Verdict

// The verdicts.
const (
	// Unknown comes with an error: the search did not end.
	Unknown = parent.Unknown
	// Found means that there is a pattern.
	Found = parent.Found
	// None means that the search was exhausted, and that there is no pattern.
	None = parent.None
)

// A Result is what a search found. It goes through encoding/json and back whole, with its patterns as strings.
type Result struct {
	Verdict Verdict
	// Pattern is generation 0, and is set with Found. Its frame is the box, or the strip as far as the ship reaches.
	// It has the name and the apgcode among its notes.
	Pattern *life.Pattern
	// Apgcode is Catagolue's code for the pattern as a whole. Name is its common name in Conway's Life, if it has one.
	Apgcode, Name string
	// Optimal is set by [Least] if its search has ended: no pattern that is not listed has fewer cells.
	Optimal bool
	// Longest is set in a strip, if no ship is found: the front of one that went the farthest before it failed,
	// or before the search was cut short. It is nil if no front could begin.
	Longest *life.Pattern
}

// Any looks for any pattern that answers a problem. It tends to find a small one. Opts may be nil.
//
// If ctx ends first, the verdict is Unknown and the error is that of ctx. The result then still has Longest.
func Any(ctx context.Context, p Problem, opts *Options) (Result, error) {
	j, err := newJob(p, opts, periodic.Any)
	if err != nil {
		return Result{}, err
	}
	outcome, err := j.run(ctx)
	return j.results(outcome)[0], err
}

// Least looks for the n objects whose generation 0 has the fewest live cells, and returns them in that order.
// There may be fewer, and n is at most 10,000. If it has none, it returns one result as [Any] does. Opts may be nil.
//
// If ctx ends once some pattern is found, Least returns the leanest that it has found, and no error.
func Least(ctx context.Context, p Problem, n int, opts *Options) ([]Result, error) {
	j, err := newJob(p, opts, periodic.Least)
	if err == nil && (n < 1 || n > periodic.MostKept) {
		err = fmt.Errorf("cannot find the %d leanest objects; the range is 1 to %d", n, periodic.MostKept)
	}
	if err != nil {
		return []Result{{}}, err
	}
	j.task.Keep = n
	outcome, err := j.run(ctx)
	if len(outcome.Objects) > 0 && err != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	return j.results(outcome), err
}

// All yields a Found result for each object, once, however it is turned, placed or phased. Small ones tend to come
// first. Only the turns that keep the rule give the same object.
// If there is none, it yields one result as [Any] does. An error is the last thing yielded. Opts may be nil.
//
// In a strip, one ship may follow another without end. So there it leaves out a ship that has a stretch of rows which
// could be repeated, since that is listed without the stretch, and a ship with another behind a gap that nothing
// crosses.
func All(ctx context.Context, p Problem, opts *Options) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		j, err := newJob(p, opts, periodic.All)
		if err != nil {
			yield(Result{}, err)
			return
		}
		more, hasListed := true, false
		j.task.Yield = func(o periodic.Object) bool {
			hasListed = true
			more = yield(j.result(o), nil)
			return more
		}
		outcome, err := j.run(ctx)
		switch {
		case !more: // the caller has left its loop
		case !hasListed:
			yield(j.results(outcome)[0], err)
		case err != nil:
			yield(Result{}, err)
		}
	}
}

// Count returns the number of answers in a box, without listing them. Each position and each phase counts.
// Opts may be nil.
//
// Time and memory grow with the box's longer side, and exponentially with its shorter one and with the period.
func Count(ctx context.Context, p Problem, opts *Options) (*big.Int, error) {
	const refusal = "a strip that holds one ship holds infinitely many; to count, give a box"
	j, err := newBoxJob(p, opts, periodic.Count, refusal)
	if err != nil {
		return nil, err
	}
	outcome, err := j.run(ctx)
	if err != nil {
		return nil, err
	}
	return outcome.Count, nil
}
