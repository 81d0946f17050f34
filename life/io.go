package life

import (
	"context"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A ParseError is an error or a warning about a line of an input. Use errors.As to find it. It has two fields:
//
//	Line int  // counts from 1
//	Err error // the cause, which Unwrap returns
//
// A pattern remembers the line that it began on. So a later fault in its cells, such as an unknown cell in a pattern
// that is advanced, is a *ParseError too.
type ParseError = advice.ParseError

// ReadOptions settles input that could be read in two ways. The zero value is the default.
type ReadOptions struct {
	// Format, if set, is taken in place of what the content suggests.
	Format Format
	// Alive is the symbol of a grid's live cells. The usual pairs need none: 0 and 1, or a dot and one of # O o * X.
	Alive rune
	// Square reads one row of square length, such as 010101010, as a square grid.
	Square bool
	// MostlyDead says that most cells of a grid are dead. So of two unusual symbols, the rarer is the live one.
	MostlyDead bool
	// AnyRule passes over a rule that cannot be read, for a caller that sets its own. The pattern then has Conway's.
	AnyRule bool
	// Width, if set, is that of the pattern that is made from an image: PNG, JPEG, GIF, BMP, WebP or Netpbm.
	// Dark pixels are alive.
	Width int
	// Threshold is the brightness, from 0 to 1, below which a pixel is dark. The default is a half.
	Threshold float64
	// ThresholdSet makes a Threshold of 0 mean 0, and not the default.
	ThresholdSet bool
	// Dither gives each region of an image a share of live cells that matches its darkness.
	Dither bool
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
	// Warn, if set, is told of anything doubtful that did not stop the reading.
	Warn func(message string)
	// OnWarning, if set, is told the same as an error value. One that is about a line is a *[ParseError].
	OnWarning func(warning error)
}

func (o *ReadOptions) internal() format.Options {
	if o == nil {
		return format.Options{}
	}
	return format.Options{
		Format: string(o.Format), Alive: o.Alive, Square: o.Square, MostlyDead: o.MostlyDead, AnyRule: o.AnyRule,
		ImageOptions: format.ImageOptions{
			Width: o.Width, Threshold: o.Threshold, ThresholdSet: o.ThresholdSet, Dither: o.Dither,
		},
		Memory: budget.Memory(o.MaxMemory), Warn: advice.Warner(o.Warn, o.OnWarning),
	}
}

// Read reads a pattern in any format, gzipped or not, which it tells by the content.
// An error in a text is a *[ParseError], which names the line and the cause.
func Read(r io.Reader) (*Pattern, error) { return ReadWith(r, nil) }

// ReadWith is Read with options, which may be nil.
func ReadWith(r io.Reader, opts *ReadOptions) (*Pattern, error) {
	return ReadContext(context.Background(), r, opts)
}

// ReadContext is [ReadWith], but returns the context's error once that has ended, even if r is blocked.
// A blocked call of r.Read is then left to return by itself, and what it gets is dropped; closing r ends it.
func ReadContext(ctx context.Context, r io.Reader, opts *ReadOptions) (*Pattern, error) {
	d, err := format.Read(budget.Interruptible(ctx, r), opts.internal())
	return finishRead(ctx, d, err)
}

// finishRead makes a reader's result public. The end of the context explains whatever else went wrong.
func finishRead(ctx context.Context, d pattern.Data, err error) (*Pattern, error) {
	switch {
	case err == nil:
		return wrap(d), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, err
}

// ReadOBI reads the input of the task "Jogo da Vida" of OBI 2024: N and Q, and then N rows of N cells.
// It returns the grid and Q. The task's answer is the grid after Q generations in a [Box].
//
// Opts may be nil, and its Format is ignored. The context works as in [ReadContext].
func ReadOBI(ctx context.Context, r io.Reader, opts *ReadOptions) (p *Pattern, generations *big.Int, err error) {
	d, generations, err := format.ReadOBI(budget.Interruptible(ctx, r), opts.internal())
	p, err = finishRead(ctx, d, err)
	if err != nil {
		return nil, nil, err
	}
	return p, generations, nil
}

// MayBePattern reports whether a text is more likely a pattern, such as "010,101,010" or "3o!", than the name of a
// file. It serves a program that takes either as an argument, and has found no such file.
// Opts may be nil, and only its Alive matters.
func MayBePattern(text string, opts *ReadOptions) bool {
	return format.MayBePattern(text, opts.internal().Alive)
}

// ErrCannotHold is wrapped by the error for a pattern that a format has no way to write: one that is too large for it,
// or that has unknown cells.
var ErrCannotHold = format.ErrCannotHold

// Write writes the pattern in the given format.
// If that cannot hold the cells, it writes nothing, and returns an error that wraps [ErrCannotHold].
func Write(w io.Writer, p *Pattern, f Format) error {
	return WriteContext(context.Background(), w, p, f, nil)
}

// WriteOptions limits writing. The zero value is the default.
type WriteOptions struct {
	// MaxMemory is the most bytes to use, the pattern's own included. The default is as for reading.
	MaxMemory int64
}

// WriteContext is [Write] with options, which may be nil. Once the context has ended it returns that error, and
// leaves the output cut short. It waits for a call of w.Write that is under way.
func WriteContext(ctx context.Context, w io.Writer, p *Pattern, f Format, opts *WriteOptions) error {
	var memory budget.Memory
	if opts != nil {
		memory = budget.Memory(opts.MaxMemory)
	}
	return format.Write(ctx, w, p.data(), string(f), memory)
}
