package cli

import (
	"fmt"

	"github.com/vida-life/vida/parent"
)

// A score sums up the rows that --near has answered, as Kaggle does: the share of their cells that come out wrong.
type score struct {
	rows, exactRows   int
	cells, wrongCells int64
	unanswered        int // rows, which count in none of the above
}

func (s *score) add(wrongCells, cells int) {
	s.rows++
	if wrongCells == 0 {
		s.exactRows++
	}
	s.cells += int64(cells)
	s.wrongCells += int64(wrongCells)
}

func (s *score) addResult(r parent.Result) {
	if r.Distance == nil {
		s.unanswered++
		return
	}
	s.add(int(r.Distance.Int64()), int(area(r.Parent.Frame()).Int64()))
}

func (s *score) String() string {
	return fmt.Sprintf("score %.6f", float64(s.wrongCells)/float64(s.cells))
}

// noteScore tells the score of a whole table, if it has one.
func (b *batch) noteScore() {
	s := &b.score
	if s.rows == 0 {
		return
	}
	leftOut := ""
	if s.unanswered > 0 {
		leftOut = fmt.Sprintf(", leaving out %d with no answer", s.unanswered)
	}
	const format = "%v: %d of %d cells come out wrong, and %d of %d rows are exact%s"
	b.note(format, s, s.wrongCells, s.cells, s.exactRows, s.rows, leftOut)
}
