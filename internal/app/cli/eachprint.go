package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/files"
)

// A listing is answers, one after another.
type listing struct {
	*bufio.Writer
	hasBlankLines bool // between answers
	answers       int
}

// add appends one of a job's spools, and closes it. The first row of a board table brings the header with it.
func (l *listing) add(j *job, answer *files.Spool, holdsPatterns bool) error {
	defer answer.Close()
	if answer.Size() == 0 {
		return nil
	}
	isRow := j.asRow && holdsPatterns
	switch {
	case isRow && l.answers == 0:
		_ = j.board.WriteHeader(l) // bufio keeps the first failure
	case !isRow && l.answers > 0 && l.hasBlankLines:
		_ = l.WriteByte('\n')
	}
	l.answers++
	_, err := io.Copy(l, answer.Reader())
	return err
}

// printAndSave is print with the file of -o, which keeps the answers that were printed, however the run ends.
func (b *batch) printAndSave(ctx context.Context) error {
	b.hasWorkToSave.Store(true)
	var ended error
	err := b.write(b.saving, func(w io.Writer) error {
		file := bufio.NewWriter(w)
		// A stalled standard output must not hold up the saving.
		ended = b.print(ctx, budget.AbandonableWriter(ctx, b.stdout, grace), file)
		if b.codes[exitAnswered] == 0 {
			return errNothingToKeep
		}
		return file.Flush() // bufio keeps the first failure
	})
	if errors.Is(err, errNothingToKeep) {
		return ended
	}
	return cmp.Or(err, ended)
}

// print writes the answers in the order of the cases, and returns the status of the run. File is that of -o, or nil.
func (b *batch) print(ctx context.Context, stdout io.Writer, file *bufio.Writer) error {
	isMultiline := b.isOneLine == nil || !b.isOneLine()
	printsPatterns := file == nil && !b.json
	out := &listing{Writer: bufio.NewWriter(stdout), hasBlankLines: isMultiline && printsPatterns}
	patterns := &listing{Writer: cmp.Or(file, bufio.NewWriter(io.Discard)), hasBlankLines: isMultiline}
	flush := func() error { return cmp.Or(out.Flush(), patterns.Flush()) }
	for {
		j, err := b.nextAnswered(ctx, flush)
		if j == nil {
			err = cmp.Or(flush(), err)
			if err == nil {
				b.noteScore()
			}
			return cmp.Or(err, summary(b.codes))
		}
		if j.notes.Len() > 0 {
			b.meter.stop()
			_ = out.Flush()                                   // so that a note follows the answers before it
			_, _ = io.WriteString(b.stderr, j.notes.String()) // there is nowhere to report a failure
		}
		err = cmp.Or(patterns.add(j, &j.patterns, true), out.add(j, &j.out, printsPatterns))
		b.printed++
		if j.asRow {
			b.score.addResult(j.result)
		}
		if j.Case != nil || j.code != exitAnswered { // and not just a warning about an input
			b.codes[j.code]++
		}
		if err != nil {
			return err
		}
	}
}

// nextAnswered waits for the next job to be done, and returns nil if there is none. Before any wait it calls flush.
func (b *batch) nextAnswered(ctx context.Context, flush func() error) (*job, error) {
	idle := func() error {
		b.meter.stopFor(b.stdout)
		err := flush()
		b.meter.show(func() string { return fmt.Sprintf("%d cases", b.printed) })
		return err
	}
	j, err := b.nextCut(ctx, idle)
	switch {
	case err != nil:
		return nil, err
	case j == nil:
		return nil, cmp.Or(b.failure, context.Cause(ctx))
	}
	if _, err := receive(ctx, j.done, idle); err != nil {
		return nil, err
	}
	return j, nil
}

// nextCut returns the next job in the order of the input, and nil if there is none.
func (b *batch) nextCut(ctx context.Context, idle func() error) (*job, error) {
	if len(b.peeked) == 0 {
		return receive(ctx, b.toPrint, idle)
	}
	j := b.peeked[0]
	b.peeked = b.peeked[1:]
	return j, nil
}

// receive takes from a channel, and calls idle first if that means a wait.
func receive[T any](ctx context.Context, from <-chan T, idle func() error) (value T, err error) {
	select {
	case value = <-from:
		return value, nil
	default:
	}
	if err := idle(); err != nil {
		return value, err
	}
	select {
	case value = <-from:
		return value, nil
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}

// summary returns the status of a run, given how many cases had each exit code.
func summary(codes map[int]int) error {
	bad := codes[exitBadInput]
	undecided := codes[exitUndecided]
	counts := fmt.Sprintf("%d answered, %d undecided, %d bad", codes[exitAnswered], undecided, bad)
	switch {
	case bad > 0:
		return status{exitBadInput, counts}
	case undecided > 0:
		return status{exitUndecided, counts}
	}
	return nil
}
