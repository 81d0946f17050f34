package render

import (
	"context"
	"io"

	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/life"
)

// A SheetItem is one of the things that [WriteSheet] draws.
type SheetItem struct {
	// Pattern is nil for an item that has only captions.
	Pattern *life.Pattern
	// Captions go below the pattern, each from a new line. A long one is wrapped, and a very long one is cut short.
	// PNG and GIF have only the letters of ASCII.
	Captions []string
}

// WriteSheet draws items in rows, in reading order. Each pattern's frame is scaled to fit a place of the same width.
// A GIF has one frame. A sheet holds some 7,000 items; one that is too large is refused before anything is written.
//
// Of opts, which may be nil, only the look and MaxMemory count. If Scale is set, the places are made wide enough for
// patterns of 15 cells a side at that scale. A pattern that does not fit gets a lower one, and a grid only if there is
// room for it.
func WriteSheet(ctx context.Context, w io.Writer, items []SheetItem, f Format, opts *Options) error {
	o, err := checked(f, opts)
	if err != nil {
		return err
	}
	sheet := &picture.Sheet{Items: make([]picture.Item, len(items)), Style: o.style()}
	for i, item := range items {
		sheet.Items[i].Captions = item.Captions
		if item.Pattern != nil {
			sheet.Items[i].Pattern = new(contents(item.Pattern))
		}
	}
	return o.encode(ctx, w, sheet, f)
}
