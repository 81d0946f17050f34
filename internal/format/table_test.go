package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/oracle"
)

func TestTables(t *testing.T) {
	checkReads(t, lopsided,
		"0,1,2\n0,1,1\n0,0,1", "1 2 3\n0 1 1\n0 0 1", ",0,1,2\n0,0,1,1\n1,0,0,1", ",a,b,c\n0,0,1,1\n1,0,0,1",
		"c0,c1,c2\n0,1,1\n0,0,1",
		"\t0\t1\t2\n0\t0\t1\t1\n1\t0\t0\t1", ";A;B;C\n1;0;1;1\n2;0;0;1", "0,1,2,\n0,1,1,\n0,0,1,",
		"id,0,1,2\n0,0,1,1\n1,0,0,1",
		"   0  1  2\n0  0  1  1\n1  0  0  1", "   a  b  c\n0  0  1  1\n1  0  0  1\n\n[2 rows x 3 columns]",
		"       0      1     2\n0  False   True  True\n1  False  False  True", ",0,1,2\n0,0.0,1.0,1.0\n1,0.0,0.0,1.0",
		"   0  1  \\\n0  0  1   \n1  0  0   \n\n   2  \n0  1  \n1  1  ", ",x,y,z\ntop,0,1,1\nlow,0,0,1",
		"name,a,b,c\nr1,0,1,1\nr2,0,0,1",
		"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,1\n\"2\",0,0,1", "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 1\n\"2\" 0 0 1",
		"  V1 V2 V3\n1  0  1  1\n2  0  0  1",
		"     [,1] [,2] [,3]\n[1,]    0    1    1\n[2,]    0    0    1",
		"     [,1] [,2]\n[1,]    0    1\n[2,]    0    0\n     [,3]\n[1,]    1\n[2,]    1",
		"|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   0 |   1 |   1 |\n|  1 |   0 |   0 |   1 |",
		"| a | b | c |\n|---|---|---|\n| 0 | 1 | 1 |\n| 0 | 0 | 1 |", "| 0 | 1 | 1 |\n|-|-|-|\n| 0 | 0 | 1 |",
		"a | b | c\n--|---|--\n0 | 1 | 1\n0 | 0 | 1",
		"| | | |\n|---|---|---|\n| |X|X|\n| | |X|",
		"+---+---+---+\n| 0 | 1 | 1 |\n+---+---+---+\n| 0 | 0 | 1 |\n+---+---+---+", "+---+\n|.##|\n|..#|\n+---+",
		"┌───┬───┬───┐\n│ 0 │ 1 │ 1 │\n│ 0 │ 0 │ 1 │\n└───┴───┴───┘", ",A,B,C\n1,,x,x\n2,,,x",
		"  A B C\n1 . # #\n2 . . #", "  012\n0 .##\n1 ..#",
		"-  -  -\n0  1  1\n0  0  1\n-  -  -", "0: 0 1 1\n1: 0 0 1", "row1,0,1,1\nrow2,0,0,1",
	)
	checkReads(t, "01,00,11", "0,0,1\n1,0,0\n2,1,1", "1 0 1\n2 0 0\n3 1 1", "1 .#\n2 ..\n3 ##",
		"A,B\n0,1\n0,0\n1,1", ",0,1\n0,0,1\n1,0,0\n2,1,1",
		",1,2\n7,0,1\n3,0,0\n9,1,1", "  0 1\n0 0 1\n1 0 0\n2 1 1",
		// What may be cells is never dropped.
		"0,1\n0,0\n1,1", "| 0 | 1 |\n|---|---|\n| 0 | 0 |\n| 1 | 1 |")
	checkReads(t, "001,110", "0,0,1\n1,1,0", "   My grid\n0 0 1\n1 1 0", "a,b,c\n0,0,1\n1,1,0")
	checkReads(t, "0,1", "\"V1\"\n0\n1", "0.000e+00\n1.000e+00")
	checkReads(t, "111", "id,a,b\nO,O,O")
	checkReads(t, "1", ",0\n0,1")
}

func TestBadTables(t *testing.T) {
	checkErrors(t, "left out", "   0  1  ...  98  99\n0  0  1  ...   0   1\n1  0  1  ...   0   1",
		"    0  1  2\n0   0  1  0\n1   0  1  0\n.. .. .. ..\n99  0  1  0")
	checkErrors(t, "line 4: row 3 has 2 cells", "0,1,2\n0,1,0\n0,1,0\n0,1", ",0,1,2\n0,0,1,0\n1,0,1,0\n2,0,1")
	checkErrors(t, "empty cell", "0,1,2\n0,1,0\n0,,1")
	checkErrors(t, `line 2: cell 1 is "NaN"`, "c0,c1,c2\nNaN,1,0", ",0,1,2\n0,NaN,1,0")
	checkErrors(t, "third symbol", "0,1,2\n0,1,0\n0,2,0", "0,1,0\n1,0,1\n0,1,1\n2,1,0")
	checkErrors(t, "", "0,1,2,3\n0,1,0\n0,1,0", "0,1,2", "1 2\n0 1\n1 0")
}

func TestTableWiderThanTheBuffer(t *testing.T) {
	cells := oracle.Soup(1, 30_000, 3, 50)
	var text strings.Builder
	for x := range cells.W {
		fmt.Fprint(&text, ",", x)
	}
	for y := range cells.H {
		fmt.Fprint(&text, "\n", y)
		for x := range cells.W {
			text.WriteString(map[bool]string{false: ",0", true: ",1"}[cells.Get(x, y)])
		}
	}
	if d, err := Read(strings.NewReader(text.String()), Options{}); err != nil || !d.Cells.Equal(cells) {
		t.Errorf("wrong cells, or %v", err)
	}
}

func FuzzTable(f *testing.F) {
	fuzz(f, ",a,b\n0,0,1\n1,,x", "  [,1]\n[1,] 0\n  [,2]\n[1,] 1", "| | 0 |\n|--|--|\n| 0 | TRUE |",
		"  012\n0 .#.\n1 .#.", "1 0 1\n2 1 1")
}
