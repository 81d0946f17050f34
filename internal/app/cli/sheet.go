package cli

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/render"
)

// maxSheetObjects is the most objects of a census that are drawn. They take some 65 million pixels.
// Many more would be slow to open, and fewer would cut the census of a long search more often.
const maxSheetObjects = 2000

// drawTally draws the objects of a census with their counts, if a picture is wanted.
// Of too many it draws the commonest and the rarest, and says so between them and in a note.
func (a *app) drawTally(ctx context.Context, tally *object.Tally) error {
	if a.picture == "" {
		return nil
	}
	const half = maxSheetObjects / 2
	objects := tally.Objects
	leftOut := len(objects) - maxSheetObjects
	if leftOut > 0 {
		objects = slices.Concat(objects[:half], objects[half+leftOut:])
	}
	items, err := sheetItems(ctx, objects, budget.Memory(a.memory))
	switch {
	case err != nil:
		return err
	case len(items) == 0:
		items = []render.SheetItem{{Captions: []string{"no objects"}}}
	case leftOut > 0:
		items = slices.Insert(items, half, omission(leftOut))
	}
	err = a.writePicture(func(w io.Writer, f render.Format, opts *render.Options) error {
		return render.WriteSheet(ctx, w, items, f, opts)
	})
	if err == nil && leftOut > 0 {
		const format = "%s shows the %d commonest and the %d rarest of %d kinds of object, and leaves out %d"
		a.note(format, a.picture, half, half, len(tally.Objects), leftOut)
	}
	return err
}

// omission returns the item that stands for some that are not drawn.
func omission(leftOut int) render.SheetItem {
	return render.SheetItem{Captions: []string{humanize.Comma(int64(leftOut)) + " more", "not drawn"}}
}

// sheetItems returns an item for each object. It counts their memory, since a short code can stand for a large grid.
func sheetItems(ctx context.Context, objects []object.Sighting, memory budget.Memory) ([]render.SheetItem, error) {
	items := make([]render.SheetItem, len(objects))
	held := int64(0)
	for i, s := range objects {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		items[i].Captions = []string{humanize.Comma(s.Count), cmp.Or(s.Name, s.Apgcode)}
		if p, hasCells := life.Named(s.Apgcode); hasCells {
			items[i].Pattern = p
			held += p.MemoryUse()
		}
		if !memory.Fits(float64(held)) {
			return nil, memory.Exceeded("the sheet of objects")
		}
	}
	return items, nil
}
