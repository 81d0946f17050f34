package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/parent"
)

// A board table can take days, so when its answers go to a regular file, each row is saved as soon as it is done,
// and a later run goes on from there. The whole table is held in memory, so no row waits for another.
// One goroutine does all of this, and the workers of each.go only search.

// A row's memory, with the garbage collector's headroom, is about rowBytes and bytesPerCell for each cell.
// With less, the process passes --max-memory. With more, tables that would fit are refused.
const (
	rowBytes     = 800
	bytesPerCell = 0.75
)

// A tableRun is a batch whose input is one board table, and whose answers go to a regular file.
type tableRun struct {
	*batch
	problem parent.Options // of each row, but for how far back
	input   string
	side    int // of each board; 0 until a good row has come
	rows    []*row
	done    int // rows

	// loss, if not nil, says what the file of -o holds that writing it anew would lose.
	loss error
	// isSaving says that this run has written the file of -o, and now adds to its end.
	isSaving bool
	out      *bufio.Writer // standard output
}

// answerTable answers the rows that the file of -o still lacks.
func (b *batch) answerTable(ctx context.Context) error {
	if err := b.lockOutput("wait for it, or give -o another file"); err != nil {
		return err
	}
	t := &tableRun{
		batch:   b,
		problem: b.rowProblem(),
		// After an interruption, a stalled standard output must not hold up the saving.
		out: bufio.NewWriter(budget.AbandonableWriter(ctx, b.stdout, grace)),
	}
	if err := t.readTable(ctx); err != nil {
		return err
	}
	if err := t.resume(ctx); err != nil {
		return err
	}
	b.hasWorkToSave.Store(true)
	stopped := t.search(ctx)
	t.takeSolved() // those that ended just before an interruption
	if err := cmp.Or(t.writeTable(), stopped); err != nil {
		return t.withResumeHint(err)
	}
	t.noteScore()
	return summary(t.codes)
}

// readTable takes all the rows of the input.
func (t *tableRun) readTable(ctx context.Context) error {
	for {
		t.meter.show(func() string { return fmt.Sprintf("reading row %d", len(t.rows)+1) })
		j, err := t.nextCut(ctx, func() error { return nil })
		switch {
		case err != nil:
			return err
		case j == nil:
			return cmp.Or(t.failure, context.Cause(ctx))
		case j.Case == nil:
			t.printNotes(j)
			if j.code != exitAnswered {
				t.codes[j.code]++
			}
			continue
		}
		if err := t.addRow(ctx, j); err != nil {
			return err
		}
	}
}

func (t *tableRun) addRow(ctx context.Context, j *job) error {
	r := &row{source: j.Case, number: j.number, remoteCase: j.remoteCase}
	if target, err := j.Read(ctx, nil); err == nil { // a worker tells what is wrong with a bad row
		t.side = sideOf(target)
		r.target = pack(target, t.side)
	}
	t.input = j.input
	t.rows = append(t.rows, r)
	return t.checkMemory(len(t.rows))
}

// checkMemory refuses more rows than fit in half of --max-memory.
func (t *tableRun) checkMemory(rows int) error {
	bytes := float64(rows) * (rowBytes + bytesPerCell*float64(t.side*t.side))
	if memory := budget.Memory(t.memory); !memory.Fits(2 * bytes) {
		return partialResult{memory.Exceeded("the table"), "without -o, it is not held in memory"}
	}
	return nil
}

// search has the workers answer each row that is not done, and saves the answers as they come.
func (t *tableRun) search(ctx context.Context) error {
	// The failed rows come last, or else a run that is often interrupted might never get past them.
	fresh, failed := t.rowsToSearch()
	handOut := t.handOut
	if t.remote != nil {
		handOut = t.handOutAnswered
	}
	go handOut(ctx, slices.Concat(fresh, failed))
	for {
		if err := t.printRows(); err != nil || t.done == len(t.rows) {
			return err
		}
		t.meter.show(t.describeProgress)
		select {
		case j := <-t.solved:
			first := t.finishRow(j)
			news := append(t.takeSolved(), first) // quick rows share one wait for the disk
			if err := t.save(news); err != nil {
				return err
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// rowsToSearch returns the rows that are not done: those that have no line, and those that an earlier run left blank.
func (t *tableRun) rowsToSearch() (fresh, failed []*row) {
	for _, r := range t.rows {
		switch {
		case r.isDone:
		case r.hasLine:
			failed = append(failed, r)
		default:
			fresh = append(fresh, r)
		}
	}
	return fresh, failed
}

// handOut gives rows to the workers.
func (t *tableRun) handOut(ctx context.Context, rows []*row) {
	for _, r := range rows {
		if !t.give(ctx, t.jobOf(r)) {
			return
		}
	}
}

func (t *tableRun) jobOf(r *row) *job {
	j := &job{Case: r.source, board: r.source.Board(), input: t.input, number: r.number, asRow: true, row: r}
	j.remoteCase = r.remoteCase
	return j
}

// give queues a job for the workers, and returns false if the run has ended.
func (t *tableRun) give(ctx context.Context, j *job) bool {
	select {
	case t.toSolve <- j:
		return true
	case <-ctx.Done():
		return false
	}
}

// takeSolved finishes the rows whose searches have ended, and returns them. It waits for none.
func (t *tableRun) takeSolved() (rows []*row) {
	for range len(t.solved) {
		rows = append(rows, t.finishRow(<-t.solved))
	}
	return rows
}

// finishRow gives a job's row what the worker found.
func (t *tableRun) finishRow(j *job) *row {
	defer j.out.Close()
	defer j.patterns.Close()
	t.printNotes(j)
	r := j.row
	r.start = pack(j.result.Parent, t.side)
	r.distance = 0
	if j.result.Distance != nil {
		r.distance = int(j.result.Distance.Int64())
	}
	json, _ := io.ReadAll(j.out.Reader()) // the spool is too short to have a file, and so cannot fail
	r.json = string(json)
	t.markDone(r, j.code)
	return r
}

func (t *tableRun) markDone(r *row, code int) {
	r.isDone = true
	r.hasLine = true
	t.done++
	t.codes[code]++
	switch {
	case r.start == "":
		t.score.unanswered++
	case t.problem.Near:
		t.score.add(r.distance, t.side*t.side)
	}
}

func (t *tableRun) printNotes(j *job) {
	if j.notes.Len() > 0 {
		t.meter.stop()
		_, _ = io.WriteString(t.stderr, j.notes.String()) // there is nowhere to report a failure
	}
}

// printRows prints the objects of --json whose turn has come. The rows of an earlier run have theirs too.
func (t *tableRun) printRows() error {
	if !t.json {
		return nil
	}
	t.meter.stopFor(t.stdout)
	for ; t.printed < len(t.rows) && t.rows[t.printed].isDone; t.printed++ {
		// The writes go unchecked, since bufio keeps the first failure.
		r := t.rows[t.printed]
		if r.json == "" {
			_ = answer.Write(t.out, answer.NewVerdict(t.resultOf(r)))
		}
		_, _ = t.out.WriteString(r.json)
		r.json = ""
	}
	return t.out.Flush()
}

func (t *tableRun) describeProgress() string {
	if t.score.rows == 0 {
		return t.describeDone()
	}
	return fmt.Sprintf("%s, %v", t.describeDone(), &t.score)
}

func (t *tableRun) describeDone() string { return fmt.Sprintf("%d of %d rows", t.done, len(t.rows)) }
