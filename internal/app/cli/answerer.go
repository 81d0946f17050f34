package cli

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// An Answerer answers the entries of a command with --each, for a Remote. Several goroutines may use it at once.
//
// The command comes from another machine, so no path in it is read or written, or even looked up: the patterns come
// from the order and the entries, and all output goes into the answers.
type Answerer struct{ batch }

// answerCopies is how many times over an answer may be in memory, as it is put into JSON and compressed.
const answerCopies = 6

// NewAnswerer returns an answerer that gives each case one thread and some memory. It must be closed.
func NewAnswerer(ctx context.Context, order *Order, maxMemory int64) (*Answerer, error) {
	words, err := order.words()
	if err != nil {
		return nil, err
	}
	a := newApp(nil, io.Discard, io.Discard)
	a.replay(order)
	cmd := commands[words[0]](a)
	if err := cmd.ParseFlags(words[1:]); err != nil {
		return nil, err
	}
	args := cmd.Flags().Args()
	if !a.each || a.proof != "" || a.picture != "" {
		return nil, errors.New("the command is not one with --each")
	}
	a.memory = memoryFlag(min(maxMemory, cmp.Or(int64(a.memory), maxMemory)))
	a.saving = context.Background()
	_, errOutput := a.takeFlags(cmd, args)
	if err := cmp.Or(cmd.ValidateArgs(args), errOutput, a.takeInputFlags(cmd)); err != nil {
		return nil, err
	}
	if a.task.prepare != nil {
		if err := a.task.prepare(ctx, args); err != nil {
			return nil, err
		}
	}
	return &Answerer{batch{app: a, task: a.task, share: a.memory}}, nil
}

// Close removes the answerer's temporary files.
func (s *Answerer) Close() { s.drafts.Close() }

// Answer answers an entry. A case that is bad or undecided has an answer too, so an error is mostly that of ctx.
func (s *Answerer) Answer(ctx context.Context, e Entry) (Answer, error) {
	if e.Case == nil || e.IsDone {
		return Answer{}, ctx.Err()
	}
	j := e.job()
	a := s.appFor(j)
	a.saving = ctx
	defer j.out.Close()
	defer j.patterns.Close()
	err := s.solveInTime(ctx, a)
	if ctx.Err() != nil { // whatever it found, it was not given its time
		return Answer{}, ctx.Err()
	}
	if err == nil && j.result.Parent != nil {
		found, err := Store(j.result.Parent)
		return Answer{Parent: found, LowerBound: j.result.LowerBound, Optimal: j.result.Optimal}, err
	}
	size := float64(j.out.Size() + j.patterns.Size())
	failure := cmp.Or(err, budget.Memory(s.share).Check(answerCopies*size, "sending the answer"))
	s.finish(a, j, failure)
	answer, err := j.written()
	if errors.Is(failure, life.ErrMemory) {
		answer.Shortage = failure
	}
	return answer, err
}
