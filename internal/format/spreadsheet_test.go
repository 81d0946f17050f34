package format

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
)

func TestWhatASpreadsheetExports(t *testing.T) {
	for text, want := range map[string]string{
		",,,,\n,1,1,1,\n,,,,\n":       "00000,01110,00000",
		",,,\n,x,x,\n,x,x,\n,,,\n":    "0000,0110,0110,0000",
		"\t\t\n\t1\t\n1\t\t1\n\t\t\n": "000,010,101,000",
		"0,0;1,0;0,0\n1,0;1,0;0,0\n":  "010,110",
		"0,00\t1,00\n1,00\t1,00\n":    "01,11",
		"1,0;\n0,0;\n":                "10,00",
		"\"010,101,010\"\n":           "010,101,010",
		"1 010\n2 110\n3 001\n":       "010,110,001",
		"x,y,z\n0,0,1\n1,0,1\n":       "001,101",
	} {
		d, err := Read(strings.NewReader(text), Options{})
		if err != nil || joined(d.Cells) != want {
			t.Errorf("%q: got %v, %v; want %s", text, d.Cells, err, want)
		}
	}
	_, err := Read(strings.NewReader("x,y,alive\n0,0,1\n0,1,0\n"), Options{})
	if err == nil || !strings.Contains(err.Error(), "keep the rows of the live cells") {
		t.Errorf("a table of cells gave %v", err)
	}
}

func TestWholeNumbersMayBeWrittenAsFloats(t *testing.T) {
	checkReads(t, "11,01", "x,y\n5E+00,7\n6E+00,7\n6E+00,8", "1e+05 7\n100001 7\n100001 8",
		",A,B\n0.0,1.0,1.0\n1.0,0.0,1.0")
	checkReads(t, "11,01,00", ",A,B\n0.0,1.0,1.0\n1.0,0.0,1.0\n2.0,0.0,0.0")
	checkErrors(t, "line 3", "x,y\n5,7\n5E-01,7", "x,y\n5,7\n5+1,7", "x,y\n5,7\n1E+30,7")
}

func TestABrokenPairIsNoCommentAndNoCount(t *testing.T) {
	for _, failed := range []string{"#N/A,5", "#DIV/0!;5", "#NAME?\t#NAME?", "#¡NUM!,5", "#NV;5"} {
		checkErrors(t, "line 1: ", failed+"\n5,7\n6,7\n6,8")
		checkErrors(t, "line 4: ", "5,7\n6,7\n6,8\n"+failed, "x,y\n5,7\n6,7\n"+failed+"\n6,8")
	}
	checkErrors(t, `line 2: ",3" has only one`, "x,y\n,3\n5,7\n6,7\n6,8")
	checkErrors(t, `line 2: "3," has only one`, "x,y\n3,\n5,7\n6,7\n6,8")
	checkReads(t, "11,01", "#N 5\n5,7\n6,7\n6,8", "#NEW! ship\n5,7\n6,7\n6,8", "3,\n5,7\n6,7\n6,8",
		"#Life 1.06\n#N/A 5\n5 7\n6 7\n6 8")
}

func TestABitmapWithNoAlphaIsOpaque(t *testing.T) {
	const headerBytes, pixelsAt = 124, 14 + 124
	file := make([]byte, pixelsAt)
	copy(file, "BM")
	for at, value := range map[int]uint32{10: pixelsAt, 14: headerBytes, 18: 2, 22: 1, 26: 32<<16 | 1} {
		binary.LittleEndian.PutUint32(file[at:], value)
	}
	file = append(file, 0, 0, 0, 0, 255, 255, 255, 0) // black, and white
	if d, err := Read(bytes.NewReader(file), Options{}); err != nil || joined(d.Cells) != "10" {
		t.Errorf("got %v, %v", d.Cells, err)
	}
}
