package format

import "github.com/vida-life/vida/internal/cells/pattern"

// A rowFilter turns a line into its row, or says that it is none.
type rowFilter func(line []byte) (row []byte, isRow bool, err error)

// readRagged reads rows of any length in two known symbols. Filter may be nil.
func readRagged(s *source, opts Options, dead, alive rune, filter rowFilter) (pattern.Data, error) {
	p := newPainter(opts, dead, alive)
	w, h := 0, 0
	first, last := 0, 0 // the lines of the first and the last row
	blank := 0          // empty rows, which count only if cells follow them
	for row, ok := s.next(); ok; row, ok = s.next() {
		if filter != nil {
			filtered, isRow, err := filter(row)
			if err != nil {
				return pattern.Data{}, err
			}
			if !isRow {
				continue
			}
			row = filtered
		}
		if len(row) == 0 {
			blank++
			continue
		}
		if h > 0 {
			h += blank
		} else {
			first = s.line
		}
		if err := p.paint(row, h, s.line); err != nil {
			return pattern.Data{}, err
		}
		w = max(w, p.width(row))
		h++
		blank = 0
		last = s.line
	}
	if h == 0 {
		return pattern.Data{}, errorAt(s.line, "there are no cells")
	}
	d, err := p.finish(w, h)
	d.FirstLine = first
	d.RowPerLine = last-first+1 == h
	return d, err
}
