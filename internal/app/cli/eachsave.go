package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/vida-life/vida/internal/sys/files"
)

// The file of -o is not touched until some row has a verdict. Then it is written whole, which mends a torn end,
// and from there on each row that is done is added to its end. When the run ends, it is written whole again, in order.

// save puts rows that have just been done on the disk.
func (t *tableRun) save(news []*row) error {
	if !t.isSaving {
		return t.writeTable()
	}
	return files.Append(t.file, func(w io.Writer) error { return t.writeRows(bufio.NewWriter(w), news) })
}

// writeTable replaces the file of -o by the rows that have a line, unless none has a verdict.
func (t *tableRun) writeTable() error {
	if t.codes[exitAnswered] == 0 {
		return nil
	}
	if err := t.backUp(); err != nil {
		return err
	}
	err := t.write(t.saving, func(w io.Writer) error {
		out := bufio.NewWriter(w)
		_ = t.rows[0].source.Board().WriteHeader(out) // bufio keeps the first failure
		return t.writeRows(out, t.rows)
	})
	t.isSaving = t.isSaving || err == nil
	return err
}

func (t *tableRun) writeRows(out *bufio.Writer, rows []*row) error {
	for _, r := range rows {
		if !r.hasLine {
			continue
		}
		if err := r.source.Board().WriteAnswer(out, r.start.unpack(t.side)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// backUp copies the file of -o to a name that is free, if it holds anything that would be lost.
func (t *tableRun) backUp() error {
	if t.loss == nil {
		return nil
	}
	backup := t.file + ".bak"
	for n := 2; !files.Absent(backup); n++ {
		backup = fmt.Sprint(t.file, ".bak", n)
	}
	if err := t.drafts.Copy(t.file, backup); err != nil {
		return err
	}
	t.note("the file as it was is now %s", backup)
	t.loss = nil
	return nil
}

// withResumeHint adds to an error how to go on, if there is anything to go on from.
func (t *tableRun) withResumeHint(err error) error {
	const goesOn = ", and the same command goes on from there"
	switch {
	case !t.isSaving:
		return err
	case errors.Is(err, context.Canceled):
		return partialResult{err, fmt.Sprintf("%s are done and kept in %s", t.describeDone(), t.file) + goesOn}
	}
	return partialResult{err, t.file + " keeps the rows that were saved" + goesOn}
}
