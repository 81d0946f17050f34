package format

import (
	"io"
	"iter"
	"slices"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// An Answer is a row of the table that answers a board table.
type Answer struct {
	ID    string
	Line  int
	Start *pattern.Data // nil in a bad row, and in one that has no answer
}

// Answers yields the rows of a table of answers, and a bad one with its error.
// An error about the input as a whole comes last, with the zero Answer.
func Answers(r io.Reader, opts Options) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		lines := newCaseLines(newInput(r), opts)
		table := lines.takeBoardHeader(startWord)
		switch {
		case lines.err != nil:
			yield(Answer{}, lines.err)
			return
		case table == nil:
			yield(Answer{}, errorAt(1, "this is not a table of answers, whose header is id,start_0,start_1,..."))
			return
		case table.hasOtherColumns():
			opts.warnAt(lines.read, "the columns beside the id and the cells are ignored")
		}
		if lines.read > 1 {
			opts.warnAt(1, "the lines above the header are ignored")
		}
		for row := table.next(lines); row != nil; row = table.next(lines) {
			answer := Answer{ID: row.Board.ID, Line: row.Line}
			if row.Board.cells != nil {
				start := row.Board.pattern()
				answer.Start = &start
			}
			if !yield(answer, row.err) {
				return
			}
		}
		if lines.err != nil {
			yield(Answer{}, lines.err)
		}
	}
}

func (t *boardTable) hasOtherColumns() bool {
	used := len(t.cells)
	if t.id >= 0 {
		used++
	}
	return t.columns > used
}

// hasNoAnswer reports whether each cell of a row is "?".
func (t *boardTable) hasNoAnswer(fields []string) bool {
	return !slices.ContainsFunc(t.cells, func(column int) bool { return fields[column] != "?" })
}
