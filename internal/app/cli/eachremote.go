package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// With --each and a Remote, the input is cut into entries, and those are handed over. They then come back in the place
// of the input, and each takes its answer from the Remote. An Answerer makes those answers, on another machine.

// An Entry is a case, or else a remark about a whole input. It is stored as JSON.
type Entry struct {
	Case   *life.Case `json:"case,omitempty"`
	Input  string     `json:"input,omitempty"`
	Number int        `json:"number,omitempty"`
	AsRow  bool       `json:"row,omitempty"`
	// IsDone says that the case needs no answer, since the file of -o had it.
	IsDone bool    `json:"done,omitempty"`
	Remark *Answer `json:"remark,omitempty"`
}

// An Answer is all that comes of one entry. It is stored as JSON.
type Answer struct {
	// Out is for standard output, Patterns for the file of -o, and Notes for standard error.
	Out      []byte `json:"out,omitempty"`
	Patterns []byte `json:"patterns,omitempty"`
	Notes    []byte `json:"notes,omitempty"`
	Code     int    `json:"code,omitempty"`
	// Shortage is set if the case is undecided for lack of memory, which another machine may have.
	Shortage error `json:"-"`

	// Parent stands for all of those. It is run forward, and only then put into words.
	Parent     *StoredPattern `json:"parent,omitempty"`
	LowerBound *big.Int       `json:"lower_bound,omitempty"`
	Optimal    bool           `json:"optimal,omitempty"`
}

// Size returns about the bytes of the answer.
func (a Answer) Size() int {
	size := len(a.Out) + len(a.Patterns) + len(a.Notes)
	if a.Parent != nil {
		size += len(a.Parent.Text)
	}
	return size
}

// handOver cuts the inputs, and gives their entries to the Remote.
func (b *batch) handOver(ctx context.Context, args []string) error {
	b.isCutting = true
	go b.cutInputs(ctx, args)
	return b.remote.HandOver(ctx, func(yield func(Entry, error) bool) {
		if err := b.markDoneRows(ctx); err != nil {
			yield(Entry{}, err)
			return
		}
		for {
			j, err := b.nextCut(ctx, func() error { return nil })
			if j == nil {
				if err = cmp.Or(err, ctx.Err()); err == nil {
					err = b.failure
				}
				if err != nil {
					yield(Entry{}, err)
				}
				return
			}
			if !yield(j.entry()) {
				return
			}
		}
	})
}

// markDoneRows marks the rows of a board table that the file of -o answers already.
func (b *batch) markDoneRows(ctx context.Context) error {
	info := files.Stat(b.file)
	if !b.mayResume || info == nil || info.Size() == 0 || !b.startsWithRow(ctx) {
		return nil
	}
	quiet := *b.app // the result will say what is made of the file
	quiet.stderr = io.Discard
	reader := *b
	reader.app = &quiet
	t := &tableRun{batch: &reader, problem: b.rowProblem()}
	var jobs []*job
	for {
		j, err := b.nextCut(ctx, func() error { return nil })
		if j == nil && err == nil {
			break
		}
		if err == nil && j.Case != nil {
			err = t.addRow(ctx, j)
		}
		if err != nil {
			return err
		}
		jobs = append(jobs, j)
	}
	b.peeked = jobs
	reader.codes = map[int]int{}
	if err := t.resume(ctx); err != nil {
		return err
	}
	for _, j := range jobs {
		j.isDone = j.Case != nil && t.rows[j.number-1].isDone
	}
	return nil
}

func (j *job) entry() (e Entry, err error) {
	e = Entry{Case: j.Case, Input: j.input, Number: j.number, AsRow: j.asRow, IsDone: j.isDone}
	if j.Case == nil {
		e.Remark = new(Answer)
		*e.Remark, err = j.written()
	}
	return e, err
}

func (e Entry) job() *job {
	j := &job{Case: e.Case, input: e.Input, number: e.Number, done: make(chan struct{})}
	j.isDone = e.IsDone
	if e.Case != nil {
		j.board = e.Case.Board()
		j.asRow = e.AsRow && j.board != nil
	}
	return j
}

// written returns what a job has written, and closes its spools.
func (j *job) written() (Answer, error) {
	defer j.out.Close()
	defer j.patterns.Close()
	out, errOut := io.ReadAll(j.out.Reader())
	patterns, errPatterns := io.ReadAll(j.patterns.Reader())
	notes := []byte(j.notes.String())
	return Answer{Out: out, Patterns: patterns, Notes: notes, Code: j.code}, cmp.Or(errOut, errPatterns)
}

// write is the inverse of written.
func (j *job) write(a Answer) error {
	_, errOut := j.out.Write(a.Out)
	_, errPatterns := j.patterns.Write(a.Patterns)
	j.notes.Write(a.Notes)
	j.code = a.Code
	return cmp.Or(errOut, errPatterns)
}

// queueEntries stands for cutInputs, once the entries have been handed over.
func (b *batch) queueEntries(ctx context.Context) {
	defer close(b.toPrint)
	var place int64
	for e, err := range b.remote.Entries(ctx) {
		j := e.job()
		j.place = place
		place++
		if err == nil && e.Case == nil {
			b.appFor(j)
			err = j.write(*cmp.Or(e.Remark, new(Answer)))
			close(j.done)
		}
		if b.failure = err; err != nil || !b.send(ctx, j) {
			return
		}
	}
}

var errLeftOut = errors.New("the job left this row out, since the file of -o had it then")

// fetch stands for the solving of a case. It ends the run if the Remote has no answer.
func (b *batch) fetch(ctx context.Context, a *app, j *job) {
	err := j.halt
	if j.answer == nil && err == nil {
		j.answer = new(Answer)
		*j.answer, err = b.remote.Answer(ctx, j.place)
	}
	switch {
	case err != nil:
	case j.isDone:
		b.finish(a, j, errLeftOut)
	case j.answer.Parent != nil:
		b.finish(a, j, b.solve(ctx, a, ""))
	default:
		err = j.write(*j.answer)
	}
	if err != nil {
		b.stop(err)
	}
}

// handOutAnswered stands for handOut. Each row comes with its answer, and so none waits for a slow one.
func (t *tableRun) handOutAnswered(ctx context.Context, rows []*row) {
	byPlace := map[int64]*row{}
	for _, r := range rows {
		byPlace[r.remoteCase.place] = r
	}
	err := t.remote.EachAnswer(ctx, func(place int64, answer Answer) bool {
		r := byPlace[place]
		if r == nil {
			return true
		}
		j := t.jobOf(r)
		j.answer = &answer
		return t.give(ctx, j)
	})
	if err != nil { // it takes its turn, so that the rows before it are saved
		t.give(ctx, &job{remoteCase: remoteCase{halt: err}})
	}
}

// searchParent is parent.Find for a case. If it has come with a parent, that is run forward instead.
func (j *job) searchParent(ctx context.Context, target *life.Pattern, opts *parent.Options) (parent.Result, error) {
	var err error
	if j.answer == nil {
		j.result, err = parent.Find(ctx, target, opts)
		return j.result, err
	}
	j.result, err = j.answer.Parent.VerifyAsParent(ctx, target, opts)
	if err == nil && opts.Minimal {
		j.result.LowerBound, j.result.Optimal = cmp.Or(j.answer.LowerBound, new(big.Int)), j.answer.Optimal
	}
	return j.result, err
}
