package format

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// One input may hold many cases. They are cut apart as text, and each is then read like a file of its own.
// So a bad case spoils no other, and the reading can be shared among threads.

// isPlaceholder reports whether a case is what the command writes in the place of a pattern that it does not have.
func isPlaceholder(text []byte) bool {
	const longest = 7 // bytes, with the end of the line
	if len(text) > longest {
		return false
	}
	word := string(bytes.TrimSpace(text))
	return word == "?" || word == "none"
}

// A Case is one of many in an input.
type Case struct {
	// Line is the line of the input on which it begins.
	Line int
	// Board is set for a row of a board table.
	Board *Board

	text   []byte
	isFlat bool  // it is a flat string, which is a square if its length allows
	doubt  doubt // about where it was cut
	err    error // why it is bad, if that is known already
}

// Bytes returns the size of the case's text.
func (c *Case) Bytes() int { return len(c.text) }

// Read reads the case as a pattern. Its lines are numbered as in the input.
func (c *Case) Read(ctx context.Context, opts Options) (pattern.Data, error) {
	if warning := c.doubt.warning(); warning != nil {
		opts.warnAt(c.Line, "%w", warning)
	}
	switch {
	case c.err != nil:
		return pattern.Data{}, c.err
	case c.Board != nil:
		return c.Board.pattern(), nil
	}
	if isPlaceholder(c.text) {
		found := bytes.TrimSpace(c.text)
		return pattern.Data{}, errorAt(c.Line, "%q stands where an earlier command had no pattern", found)
	}
	if d, ok := namedLine(c.text); ok {
		return d, nil
	}
	opts.Square = opts.Square || c.isFlat
	return readInput(c.input(ctx), c.within(opts))
}

// ReadOBI reads the case as the function ReadOBI reads a file.
func (c *Case) ReadOBI(ctx context.Context, opts Options) (pattern.Data, *big.Int, error) {
	if c.err != nil {
		return pattern.Data{}, nil, c.err
	}
	return readOBI(c.input(ctx), c.within(opts))
}

// input returns the case's text, which was decoded with the rest of its input.
func (c *Case) input(ctx context.Context) *input {
	return &input{Reader: budget.Interruptible(ctx, bytes.NewReader(c.text))}
}

// within returns options that place the case in its input.
func (c *Case) within(opts Options) Options {
	opts.linesBefore = c.Line - 1
	opts.isCase = true
	return opts
}

// CaseOptions says how to cut an input into cases.
type CaseOptions struct {
	// Options are those that the cases will be read with. Memory bounds the text of one.
	Options
	// OBI says that the cases are in the form of ReadOBI.
	OBI bool
	// MayBeSingle says that the input is one of several, and so may well hold just one case.
	MayBeSingle bool
}

// Cases yields each case as soon as its end is certain. An error is about the input as a whole, and comes last.
func Cases(r io.Reader, opts CaseOptions) iter.Seq2[*Case, error] {
	return func(yield func(*Case, error) bool) {
		in := newInput(r)
		if head := in.imageHead(); sniffImage(head) != nil || isRawNetpbm(head) {
			yield(imageCase(in, opts))
			return
		}
		c := &cutter{caseLines: newCaseLines(in, opts.Options), opts: opts}
		count := c.takeCount()
		next := c.next
		if table := c.takeBoardHeader(stopWord); table != nil {
			next = func() *Case { return table.next(c.caseLines) }
		}
		for found := next(); found != nil && c.err == nil; found = next() {
			c.cases++
			if !yield(found, nil) {
				return
			}
		}
		if err := c.finalError(count); err != nil {
			yield(nil, err)
		}
	}
}

// imageCase returns a whole image file as one case.
func imageCase(r io.Reader, opts CaseOptions) (*Case, error) {
	text, err := io.ReadAll(io.LimitReader(r, opts.Memory.Bytes()/textCopies+1))
	if err != nil {
		return nil, err
	}
	return &Case{Line: 1, text: text, err: checkCaseSize(len(text), opts.Options)}, nil
}

// textCopies is how many times over a case's text may be in memory while it grows, is cut and is read.
const textCopies = 4

func checkCaseSize(bytes int, opts Options) error {
	if opts.Memory.Fits(textCopies * float64(bytes)) {
		return nil
	}
	return caseTooLarge(opts)
}

func caseTooLarge(opts Options) error { return opts.Memory.Exceeded("the text of the case") }

// finalError returns what is wrong with the input as a whole, once it has been read.
func (c *cutter) finalError(count *caseLine) error {
	switch {
	case c.err != nil:
		return c.err
	case count != nil && count.numbers[0] != c.cases:
		return errorAt(count.number, "%s is taken for the number of cases, but %s; if it is a case, put another first",
			count.text, followers(c.cases))
	case count == nil && c.cases == 0:
		return errorAt(1, "there are no cases")
	}
	line := c.possibleCount
	if line == nil || line.width == 1 {
		return nil
	}
	// As a row it is part of the first case, and as a flat string it is one more.
	if line.numbers[0] == c.cases || line.numbers[0] == c.cases-1 {
		c.opts.warnAt(line.number, "%s was read as cells; if it is the number of cases, remove it", line.text)
	}
	return nil
}

func followers(cases int) string {
	if cases == 1 {
		return "1 follows"
	}
	return fmt.Sprint(cases, " follow")
}
