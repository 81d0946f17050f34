package format

import (
	"fmt"
	"strings"
	"testing"
)

func TestCoordinates(t *testing.T) {
	checkReads(t, "11,01", "5 7\n6 7\n6 8", "5,7\n6,7\n6,8", "5;7\n6;7\n6;8\n;",
		"5.00e+00 7.00e+00\n6.0 7.0\n6.0 8.0", "3\n5 7\n6 7\n6 8",
		"5 7\n6 7\n6 8\nEND", "5 7\n6 7\n6 8\n-1",
		"3\n5 7\n6 7\n6 8\n-1 -1", "x,y\n5,7\n6,7\n6,8", "x y\n0 0\n1 0\n1 1", "row,col\n7,5\n7,6\n8,6",
		"(5,7)\n(6,7)\n(6,8)", "(5, 7), (6, 7), (6, 8)",
		"3\n(5,7)\n(6,7)\n(6,8)\nend", "[(5, 7), (6, 7), (6, 8)]", "cells = {(0, 1), (1, 1), (1, 2)}",
		"[[5,7],[6,7],[6,8]]", "[[5 7]\n [6 7]\n [6 8]]",
		`[{"x":5,"y":7},{"y":7,"x":6},{"x":6,"y":8}]`, `{"alive": [[-1,2],[0,2],[0,3]]}`,
		"[Point(x=5, y=7), Point(x=6, y=7), Point(x=6, y=8)]",
		"3\n0 1\n1 1\n1 2", "0 1\n1 1\n1 2\nEND")
	checkReads(t, "0000,0011,0001", "4 3\n3\n2 1\n3 1\n3 2", "4\n3\n3\n2 1\n3 1\n3 2", "4 3 3\n3 2\n4 2\n4 3",
		"4\n3\n2 1\n3 1\n3 2\n-1 -1",
		`{"width":4,"height":3,"cells":[[2,1],[3,1],[3,2]]}`)
	checkErrors(t, "which has 3 cells", "2\n5 7\n6 7\n6 8", "9 9\n4\n5 7\n6 7\n6 8")
	checkErrors(t, "\"life106\"", "0 1\n1 1\n2 1", "[[0,1],[1,1],[2,1]]", "[[0,255],[255,0]]",
		"4 4\n0 0\n0 1\n1 0\n1 1")
	checkErrors(t, "line 4", "5 7\n6 7\n6 8\n9 x", "5 7\n6 7\n6 8\n1 2 3", "5 7\n6 7\nEND\n6 8")
}

func TestListsWithTwoReadings(t *testing.T) {
	for _, c := range []struct{ text, from, want, warning string }{
		{"10 10\n2 3\n2 4\n2 5", "", "4 in 9x8 at 2,3", "\"sized-list\""},
		{"10,10\n2,3\n2,4\n2,5\nEND", "", "4 in 9x8 at 2,3", "\"life106\""},
		{"10 10\n2 3\n2 4\n2 5", Life106, "4 in 9x8 at 2,3", ""},
		{"10 10\n2 3\n2 4\n2 5", SizedList, "3 in 10x10 at 0,0", ""},
		{"Cells\n5 5\n2 3\n2 4\n2 5", SizedList, "3 in 5x5 at 1,1", ""},
		{"9 4\n2 1\n8 3", SizedList, "2 in 9x4 at 0,0", ""},
		{"4 9\n2 1\n8 3", SizedList, "2 in 9x4 at 0,0", ""},
		{"4 4\n0 0\n0 1\n1 0\n1 1", SizedList, "4 in 4x4 at 0,0", ""},
		{"4 4", SizedList, "0 in 4x4 at 0,0", ""},
		{"10 10\n2 3\n2 4\n-1 -1", "", "4 in 12x12 at -1,-1", "\"sized-list\""},
		{"2 3\n2 4\n-1", "", "2 in 1x2 at 2,3", ""},
		{"2\n2 3\n2 4\n0", "", "2 in 1x2 at 2,3", ""},
		{"10 10\n2 3\n2 4\n-1 -1", SizedList, "2 in 10x10 at 0,0", ""},
		{"10 10\n2 3\n2 4\n0 0", SizedList, "2 in 10x10 at 1,1", "taken for the end"},
		{"2 3\n2 4\n2 5\n-1 -1", "", "4 in 4x7 at -1,-1", "\"ended-list\""},
		{"2 3\n2 4\n2 5\n0 0", "", "4 in 3x6 at 0,0", "\"ended-list\""},
		{"2 3\n2 4\n2 5\n0 0", EndedList, "3 in 1x3 at 2,3", ""},
		{"2 3\n2 4\n2 5\n-1 -1", Life106, "4 in 4x7 at -1,-1", ""},
		{"#Life 1.06\n10 10\n2 3\n-1 -1", "", "3 in 12x12 at -1,-1", ""},
		{"-1 0\n0 -2\n-1 -1", "", "3 in 2x3 at -1,-2", ""},
		{"9\n2 3\n2 4\n2 5", "", "3 in 9x9 at 0,0", "as a count"},
		{"2 3\n2 4\n\n2 5\n7 7", "", "4 in 6x5 at 2,3", "use ReadEach"},
		{"2 3\n2 4\n-1 -1\n7 7\n-1 -1", "", "4 in 9x9 at -1,-1", "use ReadEach"},
		{"2 2\n0 1\n1 0\n2 2\n1 1\n0 0", "", "5 in 3x3 at 0,0", "use ReadEach"},
		{"[(0,0),(0,1),(1,1)]", "", "3 in 2x3 at 0,0", "\"life106\""},
		{"[(0,0),(0,1),(1,1)]", Life106, "3 in 2x2 at 0,0", ""},
		{"3 3\n5 5", SizedList, "line 1: the size, 3 x 3, does not hold all the cells of the list", ""},
		{"3 3\n5 5", EndedList, `line 2: the list does not end in "-1 -1" or "0 0"`, ""},
	} {
		warnings := ""
		opts := Options{Format: c.from, Warn: func(w error) { warnings += w.Error() }}
		d, err := Read(strings.NewReader(c.text), opts)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%v in %vx%v at %v,%v", d.Population(), d.Frame().W, d.Frame().H, d.X, d.Y)
		}
		if got != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q from %q: got %s, warned %q; want %s, %q", c.text, c.from, got, warnings, c.want, c.warning)
		}
	}
}

func FuzzCoordinates(f *testing.F) {
	fuzz(f, "10 10\n2\n2 3\n2 4\n-1 -1", "x,y\n1,2\n# a\nEND", "9\n(1,2) (3,4)\n(0,0)", "5 5 1\n2 2\n0 0")
}
