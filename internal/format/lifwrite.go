package format

import (
	"bufio"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/budget"
)

// lifRule returns the line that gives the rule. A B/S rule is written survival first, as the format's programs expect.
func lifRule(d pattern.Data) string {
	name := d.Rule.String()
	if _, ok := d.Rule.Counts(); ok {
		birth, survival, _ := strings.Cut(name[1:], "/S")
		name = survival + "/" + birth
	}
	return fmt.Sprintf("#R %s%v\n", name, d.Topology)
}

func isPlainLife(d pattern.Data) bool { return d.Rule == rule.Life() && d.Topology.Shape == geom.Plane }

func writeLife105(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	_, _ = out.WriteString("#Life 1.05\n")
	writeNotes(out, d, "#D Name: ", "#D Author: ", "#D ")
	if isPlainLife(d) {
		_, _ = out.WriteString("#N\n")
	} else {
		_, _ = out.WriteString(lifRule(d))
	}
	if d.Live().Empty() {
		_, err := out.WriteString("#P 0 0\n.\n")
		return err
	}
	bands, originX, originY := placedBands(d)
	for top, leaves := range bands {
		if err := writeBlocks(out, originX, originY+top, leaves); err != nil {
			return err
		}
	}
	return nil
}

// writeBlocks writes a band whose x counts from originX.
// A block is up to four leaves wide, since a line may have 80 cells.
func writeBlocks(out *bufio.Writer, originX, y int64, leaves band) error {
	var rows [16]uint64
	var left int64
	begun := false
	for x, leaf := range leaves {
		if begun && x-left >= 64 {
			if err := writeBlock(out, originX+left, y, rows[:]); err != nil {
				return err
			}
			rows = [16]uint64{}
			begun = false
		}
		if !begun {
			left = x
			begun = true
		}
		for i, row := range leaf {
			rows[i] |= uint64(row) << (x - left)
		}
	}
	if !begun {
		return nil
	}
	return writeBlock(out, originX+left, y, rows[:])
}

// writeBlock writes rows that are not all empty, less their dead margins.
func writeBlock(out *bufio.Writer, x, y int64, rows []uint64) error {
	for ; rows[0] == 0; y++ {
		rows = rows[1:]
	}
	for rows[len(rows)-1] == 0 {
		rows = rows[:len(rows)-1]
	}
	margin := 64
	for _, row := range rows {
		margin = min(margin, bits.TrailingZeros64(row))
	}
	text := fmt.Appendf(out.AvailableBuffer(), "#P %d %d\n", x+int64(margin), y)
	for _, row := range rows {
		for x := margin; x < max(margin+1, bits.Len64(row)); x++ {
			text = append(text, ".*"[row>>x&1])
		}
		text = append(text, '\n')
	}
	_, err := out.Write(text)
	return err
}

func writeLife106(out *bufio.Writer, d pattern.Data, _ budget.Memory) error {
	_, _ = out.WriteString("#Life 1.06\n")
	if !isPlainLife(d) { // the format has no rule, but Golly reads this line
		_, _ = out.WriteString(lifRule(d))
	}
	for x, y := range liveCells(d) {
		if err := writePoint(out, x, y); err != nil {
			return err
		}
	}
	return nil
}

func writePoint(out *bufio.Writer, x, y int64) error {
	text := strconv.AppendInt(out.AvailableBuffer(), x, 10)
	text = strconv.AppendInt(append(text, ' '), y, 10)
	_, err := out.Write(append(text, '\n'))
	return err
}
