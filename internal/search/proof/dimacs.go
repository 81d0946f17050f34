package proof

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/vida-life/vida/internal/search/problem"
)

// bufferBytes is the size of the buffer around a CNF or a proof. With much less, system calls take most of the time.
const bufferBytes = 64 << 10

// WriteCNF writes a problem in DIMACS form.
func WriteCNF(ctx context.Context, w io.Writer, st *problem.Statement) error {
	f, err := newFormula(st, true)
	if err != nil {
		return err
	}
	ancestor := f.rect(0, 0)
	comments := fmt.Sprintf("c vida numbering %d\n"+
		"c variables 1 to %d are %d x %d cells of the ancestor in reading order, true for alive\n",
		Version, f.starts[1], ancestor.Dx(), ancestor.Dy())
	return writeDIMACS(ctx, w, comments, f.vars(), f.clauses)
}

// writeDIMACS writes the clauses that a function emits, after some lines of comment.
// No comment may have the word "cnf" in it: drat-trim would take that for the header.
func writeDIMACS(
	ctx context.Context, w io.Writer, comments string, vars int, clauses func(context.Context, func([]int32)) error,
) error {
	// The header needs the number of clauses. They are made twice, since there may be too many to keep.
	count := 0
	if err := clauses(ctx, func([]int32) { count++ }); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, bufferBytes)
	_, _ = fmt.Fprintf(out, "%sp cnf %d %d\n", comments, vars, count) // the next write returns any error

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var line []byte
	write := func(clause []int32) {
		line = appendClause(line[:0], clause)
		if _, err := out.Write(line); err != nil {
			stop(err)
		}
	}
	if clauses(ctx, write) != nil {
		return context.Cause(ctx)
	}
	return out.Flush()
}

// appendClause appends a clause as a line of DIMACS.
func appendClause(line []byte, clause []int32) []byte {
	for _, lit := range clause {
		line = strconv.AppendInt(line, int64(lit), 10)
		line = append(line, ' ')
	}
	return append(line, '0', '\n')
}
