package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/internal/sys/text"
	"github.com/vida-life/vida/life"
)

// The file of -o is all that a run leaves behind, and it does not say which table or options it answers.
// So no line is taken on trust: each is run forward.

// mostLinesPerID is how many lines with one id are tried for a row. With fewer, a table whose ids repeat loses rows
// that a crash left out of order. With more, a foreign file of one id takes long to turn down.
const mostLinesPerID = 16

// savedRows is the lines of the file of -o that no row has taken yet, by their ids.
type savedRows struct {
	answers map[string][]savedAnswer
	// blanks holds the lines with "?" or with no live cell. They would fit any table, and are no loss.
	blanks map[string]packed
}

type savedAnswer struct {
	line  int
	start packed
}

// resume takes over the rows that an earlier run has left in the file of -o, and says so.
func (t *tableRun) resume(ctx context.Context) error {
	if info := files.Stat(t.file); info == nil || info.Size() == 0 {
		return nil
	}
	saved, err := t.readSaved(ctx)
	if err != nil {
		return inFile(t.file, err)
	}
	var kept []*row
	exact := 0
	for _, r := range t.rows {
		t.meter.show(func() string { return fmt.Sprintf("checking row %d of %d", r.number, len(t.rows)) })
		isKept := t.takeAnswer(ctx, r, saved) || t.takeBlank(ctx, r, saved)
		if ctx.Err() != nil { // the check may have failed for that alone
			return ctx.Err()
		}
		if isKept {
			kept = append(kept, r)
		}
		if isKept && r.distance == 0 {
			exact++
		}
	}
	strays := saved.answerLines() // those that answer no row
	if len(strays) > 0 {
		t.loss = strayError(strays)
	}
	isForeign := len(strays) > exact // then its near answers fit only by chance
	for _, r := range kept {
		if isForeign && r.distance > 0 {
			r.hasLine = false
		} else {
			t.markDone(r, exitAnswered)
		}
	}
	t.noteResuming()
	return nil
}

// readSaved returns the rows of the file of -o. Whatever else the file holds is noted as a loss.
func (t *tableRun) readSaved(ctx context.Context) (savedRows, error) {
	saved := savedRows{map[string][]savedAnswer{}, map[string]packed{}}
	file, err := os.Open(t.file)
	if err != nil {
		return saved, err
	}
	defer func() { _ = file.Close() }() // it was only read
	lose := func(what error) { t.loss = cmp.Or(t.loss, what) }
	opts := &life.ReadOptions{MaxMemory: int64(t.share), OnWarning: lose}
	var damage error // of the latest line
	rows := 0
	for found, err := range life.ReadAnswers(ctx, file, opts) {
		t.meter.show(func() string { return fmt.Sprintf("reading line %d of %s", found.Line, t.file) })
		lose(damage)
		damage = err
		id := plainID(found.ID)
		start := pack(found.Start, t.side)
		switch {
		case found.Line == 0: // the error is about the whole file
			lose(err)
		case err != nil:
		case found.Start != nil && start == "":
			lose(errors.New("its boards are of another size"))
			return saved, nil
		case start.population() == 0:
			saved.blanks[id] = start
		default:
			saved.answers[id] = append(saved.answers[id], savedAnswer{found.Line, start})
		}
		rows++
		if err := t.checkMemory(rows); err != nil {
			return saved, err
		}
	}
	if !isTorn(file) {
		lose(damage)
	}
	return saved, ctx.Err()
}

// isTorn reports whether a file ends in the middle of a row, as after a crash. Such a line is no loss.
func isTorn(file *os.File) bool {
	// It ends among the cells of a row, or in the zeros of a power cut.
	const tornEnd, endBytes = `((,[01?]){2},?|\x00)$`, 5
	end := make([]byte, endBytes)
	_, errSeek := file.Seek(-endBytes, io.SeekEnd)
	_, errRead := io.ReadFull(file, end)
	return errSeek == nil && errRead == nil && regexp.MustCompile(tornEnd).Match(end)
}

// plainID returns what is left of an id once it has been written, and has been through a spreadsheet.
func plainID(id string) string {
	id = strings.TrimPrefix(strings.TrimSpace(text.OneLine(id)), "'")
	if number, err := strconv.ParseFloat(id, 64); err == nil {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return id
}

// takeAnswer gives a row the first saved answer that fits it, and reports whether there is one.
func (t *tableRun) takeAnswer(ctx context.Context, r *row, saved savedRows) bool {
	id := plainID(r.source.Board().ID())
	sameID := saved.answers[id]
	for i, line := range sameID[:min(len(sameID), mostLinesPerID)] {
		if distance, fits := t.judge(ctx, r, line.start); fits {
			r.start = line.start
			r.distance = distance
			copy(sameID[1:], sameID[:i]) // closing the gap from the front takes constant time
			saved.answers[id] = sameID[1:]
			return true
		}
	}
	return false
}

// takeBlank gives a row its blank line, if it has one, and reports whether that is an exact answer.
func (t *tableRun) takeBlank(ctx context.Context, r *row, saved savedRows) bool {
	r.start, r.hasLine = saved.blanks[plainID(r.source.Board().ID())]
	distance, fits := t.judge(ctx, r, r.start)
	if !fits {
		r.start = ""
	}
	return fits && distance == 0
}

// answerLines returns the line of each answer.
func (s savedRows) answerLines() (lines []int) {
	for _, sameID := range s.answers {
		for _, a := range sameID {
			lines = append(lines, a.line)
		}
	}
	return lines
}

func strayError(lines []int) error {
	const what = "not answer this table with these options"
	if len(lines) == 1 {
		return fmt.Errorf("line %d does %s", lines[0], what)
	}
	return fmt.Errorf("line %d and %d more do %s", slices.Min(lines), len(lines)-1, what)
}

// noteResuming says what has been made of the file of -o.
func (t *tableRun) noteResuming() {
	if t.loss != nil {
		t.note("warning: %s: %v; it will be copied before it is replaced", t.file, t.loss)
	}
	_, failed := t.rowsToSearch()
	switch {
	case t.done == len(t.rows):
		t.note("%s has all %d rows, so none is searched; remove it to start afresh", t.file, t.done)
	case len(failed) > 0:
		const format = `resuming %s: %s are done; %d with "?" or the empty board will be searched again`
		t.note(format, t.file, t.describeDone(), len(failed))
	case t.done > 0:
		t.note("resuming %s: %s are done", t.file, t.describeDone())
	}
	if t.problem.Minimal && t.done > 0 {
		t.note("warning: %s does not say whether its answers are least, and they stay as they are", t.file)
	}
}
