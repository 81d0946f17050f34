package format

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// This is a whole format, to copy: the line "#Cells", and then a line "x y" for each live cell.

var modelRow = definition{
	name: "model", extensions: []string{".model"},
	isMark: isModelMark, read: readModel,
	write: writeModel, excess: excessOfCoordinates,
}

func isModelMark(line []byte) bool { return string(line) == "#Cells" }

func readModel(s *source, opts Options) (pattern.Data, error) {
	m := newMetadata(s, opts)
	cells := newTreeBuilder(s.room())
	hasCells := false
	for line, ok := s.nextFilled(); ok; line, ok = s.nextFilled() {
		if hasCells && beginsPattern(line) {
			m.warnOfAnother()
			break
		}
		if isModelMark(line) {
			continue
		}
		x, y, rest, ok := cutPoint(line)
		if !ok || len(rest) > 0 {
			return m.d, errorAt(s.line, "%.60q must be two whole numbers, x and y", line)
		}
		cells.Or(x, y, 1)
		if cells.Err() != nil {
			return m.d, errorAt(s.line, "%w", cells.failure())
		}
		hasCells = true
	}
	if !hasCells {
		opts.warnAt(s.line, noCellsWarning)
	}
	return cells.finish(m.d, s.line)
}

func writeModel(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	_, _ = out.WriteString("#Cells\n")
	for x, y := range liveCells(d) {
		if _, err := fmt.Fprintln(out, x, y); err != nil {
			return err
		}
	}
	return nil
}

func TestARowOfTheTableIsAllThatAFormatNeeds(t *testing.T) {
	before := formats
	formats = append(slices.Clone(formats), modelRow)
	t.Cleanup(func() { formats = before })

	const file = "#Cells\n-1 -5\n1 -5\n0 -4\n"
	for _, saved := range habits(file) {
		d, err := Read(strings.NewReader(saved), Options{})
		if err != nil {
			t.Fatalf("%q: %v", saved, err)
		}
		var written strings.Builder
		if err := Write(t.Context(), &written, d, modelRow.name, 0); err != nil || written.String() != file {
			t.Errorf("%q came back as %q, %v", saved, written.String(), err)
		}
	}
	if _, err := Read(strings.NewReader(file+"7\n"), Options{}); !strings.HasPrefix(fmt.Sprint(err), "line 5:") {
		t.Errorf("a bad line gave %v", err)
	}
}
