package life

import (
	"context"
	"io"
	"iter"
	"math/big"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/sys/budget"
)

// ReadEach yields the patterns of an input that holds many, each as soon as it has been read. Opts may be nil.
//
// They are parted by blank lines, or each is one line, or each ends itself as RLE does. A count of them may stand
// first. A bad one yields an error in its place, and the rest go on. An error about the whole input comes last.
//
// A CSV with the columns id, delta, stop_0, stop_1 and so on yields the board of each row, at generation delta.
//
// [Cases] does the same with a context, and lets several goroutines share the reading.
func ReadEach(r io.Reader, opts *ReadOptions) iter.Seq2[*Pattern, error] {
	return func(yield func(*Pattern, error) bool) {
		ctx := context.Background()
		var cutting CaseOptions
		if opts != nil {
			cutting.ReadOptions = *opts
		}
		for c, err := range Cases(ctx, r, &cutting) {
			var p *Pattern
			if err == nil {
				p, err = c.Read(ctx, opts)
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

// CaseOptions says how to cut an input into cases. The zero value is the default.
type CaseOptions struct {
	// ReadOptions should be those that the cases will be read with, since they bear on where a case ends.
	// MaxMemory is for one case. The warnings that come here are about the input as a whole.
	ReadOptions
	// OBI says that each case is in the form that [ReadOBI] reads.
	OBI bool
	// MayBeSingle says that the input may well hold just one case, as a file of a collection does.
	// Then a square of rows is one grid and not a case on each line, and remarks may follow the end of an RLE.
	MayBeSingle bool
}

// Cases cuts an input that holds many patterns into cases, as [ReadEach] does, but does not parse them.
// So other goroutines can do that, and a bad case spoils no other. Opts may be nil.
//
// It yields each case as soon as its end is certain. An error is about the input as a whole, and comes last.
// The context works as in [ReadContext].
func Cases(ctx context.Context, r io.Reader, opts *CaseOptions) iter.Seq2[*Case, error] {
	var cutting format.CaseOptions
	if opts != nil {
		cutting = format.CaseOptions{Options: opts.internal(), OBI: opts.OBI, MayBeSingle: opts.MayBeSingle}
	}
	return func(yield func(*Case, error) bool) {
		for found, err := range format.Cases(budget.Interruptible(ctx, r), cutting) {
			if ctx.Err() != nil {
				err = ctx.Err()
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(&Case{*found}, nil) {
				return
			}
		}
	}
}

// A Case is the text of one of the patterns of an input, as [Cases] yields it. The zero Case has no text.
// Its methods may be called from any goroutine, at any time.
type Case struct{ cut format.Case }

// Line returns the line of the input on which the case begins.
func (c *Case) Line() int { return c.cut.Line }

// Size returns the bytes of text that the case holds. It serves to bound the memory of a queue of cases.
func (c *Case) Size() int { return c.cut.Bytes() }

// MarshalJSON returns the case with all that its reading depends on, so that another machine can read it.
func (c *Case) MarshalJSON() ([]byte, error) { return c.cut.MarshalJSON() }

// UnmarshalJSON is the inverse of MarshalJSON. Call it only on a case that nothing else uses yet.
func (c *Case) UnmarshalJSON(data []byte) error { return c.cut.UnmarshalJSON(data) }

// Read parses the case. Opts may be nil. Errors and warnings count lines as in the whole input.
//
// A case may be a pattern's common name or its apgcode. One that is just "?" or "none", which a program may write
// where it has no pattern to give, is an error.
func (c *Case) Read(ctx context.Context, opts *ReadOptions) (*Pattern, error) {
	d, err := c.cut.Read(ctx, opts.internal())
	return finishRead(ctx, d, err)
}

// ReadOBI parses the case as the function [ReadOBI] does a whole input.
func (c *Case) ReadOBI(ctx context.Context, opts *ReadOptions) (p *Pattern, generations *big.Int, err error) {
	d, generations, err := c.cut.ReadOBI(ctx, opts.internal())
	p, err = finishRead(ctx, d, err)
	if err != nil {
		return nil, nil, err
	}
	return p, generations, nil
}

// Board returns the row of a board table that the case is, or nil if the input is no such table.
// A bad row has a Board too, so that it can be given its place among the answers.
func (c *Case) Board() *Board {
	if c.cut.Board == nil {
		return nil
	}
	return &Board{*c.cut.Board}
}

// A Board is a row of a board table, the form of Kaggle's "Reverse Game of Life". That is a CSV with the columns
// id, delta, stop_0, stop_1 and so on: a square board in reading order, after delta generations.
// The table of answers has the columns id, start_0, start_1 and so on.
//
// [Case.Read] gives the cells. The zero Board has none.
type Board struct{ row format.Board }

// ID returns the row's id. In a table without that column, the rows count from 0.
func (b *Board) ID() string { return b.row.ID }

// Delta returns how many generations the board has been run. It has no meaning in a bad row.
func (b *Board) Delta() int { return b.row.Delta }

// WriteHeader writes the first line of the table of answers.
func (b *Board) WriteHeader(w io.Writer) error { return b.row.WriteHeader(w) }

// WriteAnswer writes the board's row in the table of answers. The frame of start must have the board's size.
// If start is nil there is no answer, and each cell is written as "?".
func (b *Board) WriteAnswer(w io.Writer, start *Pattern) error {
	if start == nil {
		return b.row.WriteAnswer(w, nil)
	}
	return b.row.WritePattern(w, start.data())
}

// An Answer is a row of a table of answers, such as [Board.WriteAnswer] writes.
type Answer struct {
	// ID is the row's id, as the table spells it. In a table without that column, the rows count from 0.
	ID string
	// Line is the line of the input that holds the row.
	Line int
	// Start is the board at generation 0. It is nil if each cell is "?".
	Start *Pattern
}

// ReadAnswers yields the rows of a table of answers: a CSV with the columns id, start_0, start_1 and so on.
// Of opts, which may be nil, only MaxMemory and the warnings count. One warning tells of any other columns.
//
// A bad row yields an error beside its ID and Line, and the rest go on. An error about the whole input comes last,
// beside the zero Answer. The context works as in [ReadContext].
func ReadAnswers(ctx context.Context, r io.Reader, opts *ReadOptions) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		for row, err := range format.Answers(budget.Interruptible(ctx, r), opts.internal()) {
			if ctx.Err() != nil {
				yield(Answer{}, ctx.Err())
				return
			}
			answer := Answer{ID: row.ID, Line: row.Line}
			if row.Start != nil {
				answer.Start = wrap(*row.Start)
			}
			if !yield(answer, err) {
				return
			}
		}
	}
}
