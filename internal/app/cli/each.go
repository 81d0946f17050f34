package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/internal/sys/text"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// With --each, one goroutine cuts the input into cases, a worker on each thread answers them, and the
// caller prints the answers in order. A case is answered by the command's usual code, given an app of its own.
// A board table that is answered into a file takes another way from the cutting on: see eachtable.go.

const (
	// casesAhead is how many cases may be under way or waiting to be printed. With fewer, one slow case leaves the
	// other threads idle. With more, the process may run out of open files, since each case has two spools.
	casesAhead = 256
	// largeCase is the bytes of text from which a case does not queue, but waits until a worker takes it.
	// With more, the queue holds more than 4 MB. With less, workers wait for the reader.
	largeCase = 16 << 10
)

// A job is one case on its way, or else a remark about a whole input.
type job struct {
	*life.Case             // nil for a remark
	board      *life.Board // if the case is a row of a board table
	input      string      // as messages name it
	number     int         // within its input, from 1 up
	asRow      bool        // the answer is a row of a board table
	row        *row        // if that table is saved as it goes
	remoteCase

	done chan struct{} // closed once all below is set
	// out stands for standard output, patterns for the file of -o, and notes for standard error.
	out, patterns files.Spool
	notes         strings.Builder
	code          int           // the exit code of this case alone
	result        parent.Result // if a parent was sought
}

// A remoteCase is what a job has if a Remote answers it.
type remoteCase struct {
	place  int64 // among the entries
	isDone bool  // as in Entry
	// answer is nil until it has come. In a row, halt may stand for it, and for all that are left.
	answer *Answer
	halt   error
}

// A batch is one run with --each.
type batch struct {
	*app
	task
	// share is the memory for one case.
	share memoryFlag
	// Each job goes to a queue for the workers, and in the same order to that for printing.
	toSolve, toPrint chan *job
	// toSolveLarge stands for toSolve with large cases, and has no buffer.
	toSolveLarge chan *job
	// solved gets the jobs that have a row, in the order in which they end.
	solved chan *job
	// peeked holds the jobs that were taken from toPrint to see what the input is.
	peeked []*job
	// mayResume says that the answers, if they are the rows of a board table, are saved as they come.
	mayResume bool
	// score covers the finished rows of a board table.
	score score
	// printed counts the jobs that have been printed.
	printed int
	// codes counts the printed cases by their exit codes.
	codes map[int]int
	// failure is why the cutting ended early. It is set before the queues are closed.
	failure error
	// isCutting says that the jobs are not answered, but handed over to a Remote.
	isCutting bool
	// stop ends the run, for a cause.
	stop context.CancelCauseFunc
}

// answerEach answers each case of the inputs.
func (a *app) answerEach(ctx context.Context, args []string) error {
	ctx, stop := context.WithCancelCause(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop(nil)

	if a.remote != nil && !a.remote.IsHandedOver() {
		if err := a.newBatch(args).handOver(ctx, args); err != nil {
			return err
		}
	}
	b := a.newBatch(args)
	b.stop = stop
	threads := budget.Threads(a.threads)
	if a.remote != nil {
		threads = 1
		go b.queueEntries(ctx)
	} else {
		go b.cutInputs(ctx, args) // it may be stuck in a read, so it is not waited for
	}
	for range threads {
		workers.Go(func() { b.work(ctx) })
	}
	switch {
	case a.file == "":
		return b.print(ctx, a.stdout, nil)
	case b.mayResume && b.startsWithRow(ctx):
		return b.answerTable(ctx)
	}
	return b.printAndSave(ctx)
}

func (a *app) newBatch(args []string) *batch {
	threads := int64(budget.Threads(a.threads))
	return &batch{
		app:          a,
		task:         a.task,
		share:        memoryFlag(budget.Memory(a.memory).Bytes()/threads + 1), // never 0, which is the default
		toSolve:      make(chan *job, casesAhead),
		toSolveLarge: make(chan *job),
		toPrint:      make(chan *job, casesAhead),
		solved:       make(chan *job, casesAhead),
		mayResume:    a.task.rowProblem != nil && a.replacesFile() && len(args) <= 1,
		codes:        map[int]int{},
	}
}

// startsWithRow waits for the first case, and reports whether its answer is a row of a board table.
func (b *batch) startsWithRow(ctx context.Context) bool {
	for {
		j, _ := receive(ctx, b.toPrint, func() error { return nil }) // the printing meets the end of ctx again
		if j == nil {
			return false
		}
		b.peeked = append(b.peeked, j)
		if j.Case != nil {
			return j.asRow
		}
	}
}

// cutInputs queues the cases of all inputs.
func (b *batch) cutInputs(ctx context.Context, args []string) {
	defer close(b.toPrint)
	if len(args) == 0 {
		args = []string{"-"}
	}
	opts := b.cases
	opts.ReadOptions = b.readOptions("", opts.ReadOptions)
	opts.Format = life.Format(b.from)
	opts.MaxMemory = int64(b.share)
	opts.MayBeSingle = len(args) > 1
	for _, input := range args {
		opts.OnWarning = func(warning error) {
			b.remark(ctx, func(a *app, _ *job) { a.warn(inFile(input, warning)) })
		}
		cases, err := b.cutInput(ctx, input, opts)
		switch {
		case b.failure != nil || ctx.Err() != nil:
			return
		case err != nil && cases == 0 && len(args) == 1: // there is nothing to answer
			b.failure = err
		case err != nil && cases == 0: // one bad file of several stands for a case
			b.remark(ctx, func(a *app, j *job) { b.finish(a, j, err) })
		case err != nil: // the cases before the fault keep their answers
			b.remark(ctx, func(a *app, j *job) { j.code = a.report(err) })
		}
	}
}

// cutInput sends on the cases of a file, or of an argument that is itself a case, and returns how many there were.
func (b *batch) cutInput(ctx context.Context, input string, opts life.CaseOptions) (cases int, err error) {
	name := nameOf(input)
	cut := func(r io.Reader) error {
		for found, err := range life.Cases(ctx, r, &opts) {
			if err != nil {
				return err
			}
			cases++
			j := &job{Case: found, board: found.Board(), input: name, number: cases, done: make(chan struct{})}
			if j.board != nil && b.answersInRows != nil {
				j.asRow, b.failure = b.answersInRows()
			}
			if b.failure != nil || !b.send(ctx, j) {
				break
			}
		}
		return nil
	}
	if isName(input) {
		err = cut(strings.NewReader(input))
	} else {
		err = b.openArgument(ctx, input, opts.ReadOptions, cut)
	}
	return cases, err
}

// isName reports whether an argument is no file, but a pattern's common name or its apgcode.
func isName(arg string) bool {
	if !isAbsent(arg) {
		return false
	}
	_, ok := life.Named(arg)
	return ok
}

// send queues a job, and returns false if the run has ended.
func (b *batch) send(ctx context.Context, j *job) bool {
	queues := []chan *job{b.toPrint}
	switch {
	case j.Case == nil, b.isCutting: // a remark is only printed
	case j.asRow && b.mayResume: // it may be done already
	case j.Size() < largeCase && b.remote == nil: // a Remote is asked in order, and so by way of one queue
		queues = append(queues, b.toSolve)
	default:
		queues = append(queues, b.toSolveLarge)
	}
	for _, queue := range queues {
		select {
		case queue <- j:
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// remark queues a job that is about a whole input, so that what it says comes in order.
func (b *batch) remark(ctx context.Context, say func(*app, *job)) {
	j := &job{done: make(chan struct{})}
	say(b.appFor(j), j)
	close(j.done)
	b.send(ctx, j)
}

// work answers cases until ctx ends.
func (b *batch) work(ctx context.Context) {
	for {
		var j *job
		select {
		case j = <-b.toSolve:
		case j = <-b.toSolveLarge:
		case <-ctx.Done():
			return
		}
		a := b.appFor(j)
		if b.remote != nil {
			b.fetch(ctx, a, j)
		} else {
			b.finish(a, j, b.solveInTime(ctx, a))
		}
		if ctx.Err() != nil { // whatever it found, it was not given its time
			return
		}
		j.Case = new(life.Case) // its text need not wait for the printing
		j.answer = nil
		if !j.asRow {
			j.result = parent.Result{}
		}
		if j.row == nil {
			close(j.done)
			continue
		}
		select {
		case b.solved <- j:
		case <-ctx.Done():
		}
	}
}

// solveInTime answers the case of an app, within --timeout.
func (b *batch) solveInTime(ctx context.Context, a *app) error {
	ctx, cancel := withTimeout(ctx, a.timeout)
	defer cancel()
	return b.solve(ctx, a, "")
}

// appFor returns an app that reads a job's case, and writes to its spools.
func (b *batch) appFor(j *job) *app {
	j.out = b.drafts.Spool()
	j.patterns = b.drafts.Spool()
	a := *b.app
	a.job = j
	a.stdout = &j.out
	a.stderr = &j.notes
	a.meter = new(meter)
	a.threads = 1
	a.memory = b.share
	if j.row != nil { // the table has the other half
		a.memory = b.share/2 + 1
	}
	a.hasWorkToSave = new(atomic.Bool)
	return &a
}

// label returns how a message names the job's case, if it has one.
func (j *job) label() string {
	if j == nil || j.Case == nil {
		return ""
	}
	return fmt.Sprintf("%s: case %d: ", j.input, j.number)
}

// What stands in a case's place among the answers. The reader of cases knows both.
const (
	noAnswer  = "?"    // it is bad or undecided
	noPattern = "none" // the answer is that there is none
)

// finish takes the error of a case, if it has one. It sets the job's exit code, and gives a case that has no answer,
// or no pattern, a placeholder, so that the nth answer is still that of the nth case.
func (b *batch) finish(a *app, j *job, err error) {
	s := a.statusOf(err)
	placeholder := noPattern
	if s.code != exitAnswered && s.code != exitNo {
		placeholder = noAnswer
		j.code = s.code
	}
	// A row's placeholder does not tell "none" from a failure, so a note does.
	if j.code != exitAnswered || (j.asRow && err != nil) {
		a.note("%s", s.message)
	}
	if _, isVerdict := errors.AsType[status](err); err != nil && !isVerdict { // drop whatever is half written
		j.out.Close()
		j.patterns.Close()
	}

	// The writes below cannot fail: a spool that was empty has room for a line, and a row has just been held whole.
	if a.file != "" && j.patterns.Size() == 0 {
		j.writePlaceholder(&j.patterns, placeholder)
	}
	switch {
	case err == nil || j.out.Size() > 0: // it has its answer
	case a.json && a.givesVerdict && s.code == exitUndecided:
		_ = a.answer("", answer.Undecided())
	case a.json:
		_ = a.answer("", answer.Failure{Message: text.Printable(s.message)})
	case a.file == "" || b.printsBesidePatterns:
		j.writePlaceholder(&j.out, placeholder)
	}
}

func (j *job) writePlaceholder(w io.Writer, placeholder string) {
	if j.asRow {
		_ = j.board.WriteAnswer(w, nil)
	} else {
		_, _ = fmt.Fprintln(w, placeholder)
	}
}
