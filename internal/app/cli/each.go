package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/internal/sys/text"
	"github.com/vida-life/vida/life"
)

// With --each, one goroutine cuts the input into cases, a worker on each thread answers them, and the
// caller prints the answers in order. A case is answered by the command's usual code, given an app of its own.

// A task is what a command that takes --each does for one input.
type task struct {
	// prepare, if set, does what needs doing once: checks of flags, and further files.
	prepare func(ctx context.Context, args []string) error
	// solve answers one input. It must use the app that it is given.
	solve func(ctx context.Context, a *app, args []string) error
	// cut says how the cases are read.
	cut life.CaseOptions
	// isOneLine, if set, says whether an answer is one line. Others are parted by blank lines.
	isOneLine func() bool
	// printsBesidePatterns says that standard output has an answer even when patterns go to -o.
	printsBesidePatterns bool
	// takeBoards, if set, says whether the rows of a board table are answered by rows. Its error ends the run.
	takeBoards func() (bool, error)
}

// taskCommand finishes a command that takes --each.
func (a *app) taskCommand(cmd *cobra.Command, t task) *cobra.Command {
	cmd.Flags().BoolVar(&a.each, "each", false, "answer each of many cases, in one input or in several files; --timeout is for each")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 && !a.each {
			return fmt.Errorf("%s takes one input, and %d were given; for many, say --each", cmd.Name(), len(args))
		}
		return exclusive(cmd, "each:proof,picture,all,limit")
	}
	return a.command(cmd, func(ctx context.Context, args []string) error {
		if t.prepare != nil {
			if err := t.prepare(ctx, args); err != nil {
				return err
			}
		}
		if a.each {
			return a.answerEach(ctx, args, t)
		}
		return t.solve(ctx, a, args)
	})
}

// casesAhead is how many cases may be under way or waiting to be printed. With fewer, one slow case
// leaves the other threads idle. Each costs up to two spools, and so up to two open files.
const casesAhead = 256

// A job is one case on its way, or else a remark about a whole input.
type job struct {
	*life.Case
	board  *life.Board // if the case is a row of a board table
	input  string
	number int  // within its input, from 1 up
	asRow  bool // the answer is a row of a board table

	done chan struct{} // closed once all below is set
	// out stands for standard output, patterns for the file of -o, and notes for standard error.
	out, patterns files.Spool
	notes         strings.Builder
	code          int // the exit code of this case alone
}

// A batch is one run with --each.
type batch struct {
	*app
	task
	// share is the memory for one case.
	share memoryFlag
	// Each job goes to a queue for the workers, and in the same order to that for printing.
	toSolve, toPrint chan *job
	// toSolveLarge stands for toSolve with large cases, and holds none.
	toSolveLarge chan *job
	// printed counts the jobs that have been printed, and answered those of them that were cases with an answer.
	printed, answered int
	// failure is why the cutting ended early. It is set before the queues are closed.
	failure error
}

func (a *app) answerEach(ctx context.Context, args []string, t task) error {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()

	threads := budget.Threads(a.threads)
	b := &batch{app: a, task: t, toSolve: make(chan *job, casesAhead), toPrint: make(chan *job, casesAhead)}
	b.toSolveLarge = make(chan *job)
	b.share = memoryFlag(budget.Memory(a.memory).Bytes()/int64(threads) + 1)
	go b.cutInputs(ctx, args) // it may be stuck in a read, so it is not waited for
	for range threads {
		workers.Go(func() { b.work(ctx) })
	}
	if a.file == "" {
		return b.print(ctx, a.stdout, nil)
	}
	// The answers so far are kept, however the run ends. A stalled standard output must not hold that up.
	a.hasWorkToSave.Store(true)
	var ended error
	err := a.write(a.saving, func(w io.Writer) error {
		file := bufio.NewWriter(w)
		ended = b.print(ctx, budget.AbandonableWriter(ctx, a.stdout, grace), file)
		if b.answered == 0 {
			return errNothingToKeep
		}
		return file.Flush() // bufio keeps the first failure
	})
	if errors.Is(err, errNothingToKeep) {
		return ended
	}
	return cmp.Or(err, ended)
}

func (b *batch) cutInputs(ctx context.Context, args []string) {
	defer close(b.toPrint)
	if len(args) == 0 {
		args = []string{"-"}
	}
	opts := b.cut
	opts.ReadOptions = b.reading("", opts.ReadOptions)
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
		case err != nil && cases == 0 && !opts.MayBeSingle:
			b.failure = err
		case err != nil && cases == 0: // it stands for a case
			b.remark(ctx, func(a *app, j *job) { b.fillPlace(a, j, err) })
		case err != nil:
			b.remark(ctx, func(a *app, j *job) { j.code = a.report(err) })
		}
	}
}

// cutInput sends on the cases of a file, or of an argument that is itself a case, and returns how many there were.
func (b *batch) cutInput(ctx context.Context, input string, opts life.CaseOptions) (cases int, err error) {
	cut := func(r io.Reader) error {
		for found, err := range life.Cases(ctx, r, &opts) {
			if err != nil {
				return err
			}
			cases++
			j := &job{Case: found, board: found.Board(), input: input, number: cases, done: make(chan struct{})}
			if j.board != nil && b.takeBoards != nil {
				j.asRow, b.failure = b.takeBoards()
			}
			if b.failure != nil || !b.send(ctx, j) {
				break
			}
		}
		return nil
	}
	if isAbsent(input) {
		if _, named := life.Named(input); named {
			err = cut(strings.NewReader(input))
			return cases, err
		}
	}
	err = b.openOrTake(ctx, input, opts.ReadOptions, cut)
	return cases, err
}

// largeCase is the bytes of text from which a case is waited for until a worker has it. So only small ones queue.
const largeCase = 16 << 10

// send queues a job, and returns false if the run has ended.
func (b *batch) send(ctx context.Context, j *job) bool {
	queues := []chan *job{b.toPrint}
	switch {
	case j.Case == nil:
	case j.Size() < largeCase:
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
		caseCtx, cancel := a.withTimeout(ctx)
		err := b.solve(caseCtx, a, []string{""})
		cancel()
		if ctx.Err() != nil { // whatever it found, it was not given its time
			return
		}
		b.fillPlace(a, j, err)
		j.Case = new(life.Case) // its text need not wait for the printing
		close(j.done)
	}
}

// appFor returns an app that reads a job's case, and writes to its spools.
func (b *batch) appFor(j *job) *app {
	j.out, j.patterns = b.drafts.Spool(), b.drafts.Spool()
	a := *b.app
	a.job, a.stdout, a.stderr = j, &j.out, &j.notes
	a.threads, a.memory = 1, b.share
	a.meter, a.hasWorkToSave = new(meter), new(atomic.Bool)
	return &a
}

// label returns how a message names the job's case, if it has one.
func (j *job) label() string {
	if j == nil || j.Case == nil {
		return ""
	}
	return fmt.Sprintf("%s: case %d: ", nameOf(j.input), j.number)
}

// What stands in a case's place among the answers. The reader of cases knows both.
const (
	noAnswer  = "?"    // it is bad or undecided
	noPattern = "none" // the answer is that there is none
)

// fillPlace gives a case that has no answer, or no pattern, something to stand in its place.
func (b *batch) fillPlace(a *app, j *job, err error) {
	placeholder := noPattern
	o := a.outcomeOf(err)
	if o.code != exitAnswered && o.code != exitNo {
		placeholder, j.code = noAnswer, o.code
	}
	if j.code != exitAnswered || j.asRow && err != nil {
		a.note("%s", o.message)
	}
	if _, isVerdict := errors.AsType[outcome](err); err != nil && !isVerdict {
		j.out.Close()
		j.patterns.Close()
	}
	// A spool that was empty does not fail on a line, and a row has just been held whole.
	writePlaceholder := func(w io.Writer) {
		if j.asRow {
			_ = j.board.WriteAnswer(w, nil)
		} else {
			_, _ = fmt.Fprintln(w, placeholder)
		}
	}
	if a.file != "" && j.patterns.Size() == 0 {
		writePlaceholder(&j.patterns)
	}
	switch {
	case err == nil || j.out.Size() > 0:
	case a.json && a.givesVerdict && o.code == exitUndecided:
		_ = a.answer("", answer.Undecided())
	case a.json:
		_ = a.answer("", answer.Failure{Message: text.Printable(o.message)})
	case a.file == "" || b.printsBesidePatterns:
		writePlaceholder(&j.out)
	}
}
