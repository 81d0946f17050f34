package cli

import (
	"cmp"
	"context"
	"io"
	"math/big"
	"strconv"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// This file has run --every.

// printSamples runs a universe, and prints its figures as they come. It returns what cut the run short, or else what
// went wrong. A plot is drawn of whatever was reached.
func (a *app) printSamples(ctx context.Context, u *life.Universe, n, every *big.Int) (stopped, err error) {
	out := a.openStream(ctx)
	list := answer.NewSamples(out)
	row := []byte("generation,population,x,y,width,height\n")
	var plot render.Plot
	for s, cause := range u.Samples(ctx, n, every) {
		if stopped = cause; stopped != nil {
			break
		}
		if a.picture != "" {
			plot.Add(s)
		}
		if a.json {
			err = list.Add(answer.NewSample(s))
		} else {
			row = appendRow(row, s.Generation, s.Population, s.Bounds.X, s.Bounds.Y, s.Bounds.Width, s.Bounds.Height)
			_, err = out.Write(row)
			row = row[:0]
		}
		if err != nil {
			return nil, cmp.Or(err, out.Flush())
		}
	}
	if a.json {
		err = list.End(answer.Samples{Samples: []answer.Pattern{}, Complete: stopped == nil})
	}
	if err := cmp.Or(err, out.Flush()); err != nil || stopped != nil && !isCutShort(stopped) {
		return stopped, err
	}
	return stopped, a.writePicture(func(w io.Writer, f render.Format, opts *render.Options) error {
		return render.WritePlot(a.saving, w, &plot, f, opts)
	})
}

// appendRow appends a line of CSV. A number needs no quotes.
func appendRow(row []byte, numbers ...*big.Int) []byte {
	for _, n := range numbers {
		if n.IsInt64() { // which is several times as quick
			row = strconv.AppendInt(row, n.Int64(), 10)
		} else {
			row = n.Append(row, 10)
		}
		row = append(row, ',')
	}
	row[len(row)-1] = '\n'
	return row
}
