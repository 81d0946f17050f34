package format

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
)

// Wherever a crash cuts a table of answers off, each row that is read is one that was written.
func TestAnswersAreReadBackOrRefused(t *testing.T) {
	const side, rows = 3, 6
	random := rand.New(rand.NewPCG(1, 2))
	var table strings.Builder
	var starts []*grid.Grid
	var ends []int // of each row's last cell
	board := &Board{Side: side, names: cellNames{"_", 0}}
	_ = board.WriteHeader(&table) // a Builder cannot fail
	for i := range rows {
		var start *grid.Grid
		if i%3 != 1 {
			start = grid.FromFunc(side, side, func(_, _ int) bool { return random.IntN(2) == 0 })
		}
		board.ID = "a," + strconv.Itoa(i)
		_ = board.WriteAnswer(&table, start)
		starts = append(starts, start)
		ends = append(ends, table.Len()-1)
	}
	for length := range table.Len() + 1 {
		read := 0
		for row, err := range Answers(strings.NewReader(table.String()[:length]), Options{}) {
			if err != nil {
				continue
			}
			want := starts[read]
			isSame := (row.Start == nil) == (want == nil) && (want == nil || row.Start.Cells.Equal(want))
			if !isSame || row.ID != "a,"+strconv.Itoa(read) || row.Line != read+2 {
				t.Fatalf("cut at %d: row %d is %+v", length, read, row)
			}
			read++
		}
		if read < rows && ends[read] <= length {
			t.Fatalf("cut at %d: row %d is whole, and was not read", length, read)
		}
	}
}
