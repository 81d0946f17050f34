package format

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/vida-life/vida/internal/oracle"
)

// lopsided is a grid that no turn or flip leaves as it is.
const lopsided = "011,001"

// read returns the rows that text gives, or the error, and all its warnings.
func read(text string, opts Options) (rows, warnings string) {
	opts.Warn = func(warning error) { warnings += warning.Error() + "\n" }
	d, err := Read(strings.NewReader(text), opts)
	if err != nil {
		return "error: " + err.Error(), warnings
	}
	return show(d), warnings
}

// checkReads reads each text, however it is saved, and expects the rows and no warning.
func checkReads(t *testing.T, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		for _, variant := range habits(text) {
			if got, warnings := read(variant, Options{Square: true}); got != want || warnings != "" {
				t.Errorf("%q: got %s, want %s; warned %q", variant, got, want, warnings)
				break
			}
		}
	}
}

// checkErrors expects each text to be refused, with an error that has the given part.
func checkErrors(t *testing.T, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got, _ := read(text, Options{Square: true}); !strings.HasPrefix(got, "error: line ") ||
			!strings.Contains(got, want) {
			t.Errorf("%.200q: got %s, want an error with %q", text, got, want)
		}
	}
}

func TestArrays(t *testing.T) {
	checkReads(t, lopsided,
		// Python
		"[[0 1 1]\n [0 0 1]]", "array([[0, 1, 1],\n       [0, 0, 1]], dtype=uint8)", "[[0. 1. 1.]\n [0. 0. 1.]]",
		"[[False  True  True]\n [False False  True]]", "[[0 1\n  1]\n [0 0\n  1]]", "[['0' '1' '1']\n ['0' '0' '1']]",
		"array([[0, 1, 1],\n       [0, 0, 1]], shape=(2, 3), dtype='<U1')", "np.array([[0,1,1],[0,0,1]], np.uint8)",
		"[array([0, 1, 1]), array([0, 0, 1])]", "tensor([[0., 1., 1.],\n        [0., 0., 1.]], device='cuda:0')",
		"[[np.int64(0), np.int64(1), np.True_], [np.False_, np.float64(0.0), np.uint8(1)]]",
		"tf.Tensor(\n[[0 1 1]\n [0 0 1]], shape=(2, 3), dtype=int32)", "((0, 1, 1), (0, 0, 1))",
		"[(0, 1, 1), (0, 0, 1)]",
		"['011', '001']", `("011", "001")`, "[b'011', b'001']", `['011\n', '001\n']`, "['0 1 1', '0 0 1']",
		"[“011”, “001”]",
		"[['.', '#', '#'], ['.', '.', '#']]", `[".##", "..#"]`, `[["011"], ["001"]]`, "'011',\n'001'",
		`["□■■", "□□■"]`,
		"[0, 1, 1]\n[0, 0, 1]", "[0, 1, 1],\n[0, 0, 1],", "[0,1,1],[0,0,1]", "['.', 'O', 'O']\n['.', '.', 'O']",
		"[False, True, True]\n[False, False, True]", "x = [[0, 1, 1], [0, 0, 1]]",
		"Out[3]: array([[0, 1, 1], [0, 0, 1]])",
		"import numpy as np\nsize = (2, 3)\ngrid: list[list[int]] = [  # rows\n"+
			"  [0, 1, 1],  # one [1]\n\n  # two\n  [0, 0, 1],\n]",
		// C and its kin
		"{{0,1,1},{0,0,1}}", "int g[2][3] = {{0, 1, 1}, {0, 0, 1}};",
		"int g[][3] =\n{\n {0, 1, 1}, // top\n {0, 0, 1} /* it's\n low */\n};",
		"/*\n * A\n */\nint g[2][3]{{0,1,1},{0,0,1}};",
		"boolean[][] g = new boolean[][]{{false,true,true},{false,false,true}};",
		"var g = new int[2,3] { {0,1,1}, {0,0,1} };", `char *g[] = {".XX", "..X"};`,
		"std::vector<std::vector<int>> g{{0,1,1},{0,0,1}};",
		"uint8_t g[] = {\n 0,1,1,\n 0,0,1\n};", "{{0.0f, 1.0f, 1.0f}, {0L, 0u, 0x01}}", "[[., #, #], [., ., #]]",
		"[.##]\n[..#]",
		"[[0 1 1] [0 0 1]]", "[[. # #] [. . #]]", "g := [][]int{[]int{0, 1, 1}, []int{0, 0, 1}}", "[011 001]",
		"let g: [[u8; 3]; 2] = [[0u8, 1, 1], [0, 0, 1]];", "vec![vec![0, 1, 1], vec![0, 0, 1]]",
		"listOf(listOf(0, 1, 1), listOf(0, 0, 1))",
		"[[0, 1, 1],\n [0, 0, 1]], shape=[2, 3], strides=[3, 1]", "[ [ 0, 1, 1 ], [ 0, 0, 1 ] ]",
		// Mathematics
		"[0 1 1; 0 0 1]", "A = [0, 1, 1;\n     0, 0, 1];  % two rows", "[0 1 1\n 0 0 1]", "Bool[0 1 1; 0 0 1]",
		"Out[1]= {{0, 1, 1}, {0, 0, 1}}",
		"A =\n\n     0     1     1\n     0     0     1", "2×3 Matrix{Int64}:\n 0  1  1\n 0  0  1",
		"Matrix([\n[0, 1, 1],\n[0, 0, 1]])",
		"g <- matrix(c(0, 1, 1, 0, 0, 1), nrow = 2, byrow = TRUE)", "matrix(c(0, 0, 1, 0, 1, 1), ncol = 3)",
		"rbind(c(0,1,1), c(0,0,1))",
		"structure(c(0L, 0L, 1L, 0L, 1L, 1L), dim = c(2L, 3L))", "structure(c(0, 0, 1, 0, 1, 1), dim = 2:3)",
		// Lisp and ML
		"((0 1 1) (0 0 1))", "'((0 1 1)\n  (0 0 1))", "#2A((0 1 1) (0 0 1))", "#(#(#f #t #t) #(#f #f #t))",
		"(list (list 0 1 1) (list 0 0 1))",
		"(define g '((0 1 1) (0 0 1)))", "[|[|0; 1; 1|]; [|0; 0; 1|]|]",
		// Objects, and sizes
		`{"grid": [[0,1,1],[0,0,1]]}`,
		`{"name": "a [1]", "origin": [0, 0], "tags": ["small", "test"], "rule": "B3/S23",`+
			` "board": {"cells": ["011", "001"]}, "n": 5}`,
		"{\n  \"width\": 3,\n  \"height\": 2,\n  \"cells\": [0, 1, 1, 0, 0, 1]\n}",
		`{"columns":[0,1,2],"index":[0,1],"data":[[0,1,1],[0,0,1]]}`,
		"{ rows: 2, grid: [ [ 0, 1, 1 ], [ 0, 0, 1 ] ] }", "[[[0,1,1],[0,0,1]]]", "2 3\n[[0,1,1],[0,0,1]]",
		"2\n3\n[0,1,1,0,0,1]",
		// Titles that have brackets stay titles.
		"(see [1])\n011\n001", "[01] test\n[[0,1,1],[0,0,1]]", "a | b | c\n\n011\n001",
		"Glider (1)\n011\n001", "origin = (0, 0)\n[[0,1,1],[0,0,1]]", "[1] first case\n011\n001",
		"Counts [0, 1, 1]\n011\n001", "oops :(\n011\n001",
	)
	checkReads(t, "01,11", "[0, 1, 1, 1]", "array([0, 1, 1, 1])", "[\n 0,\n 1,\n 1,\n 1\n]", `["0111"]`,
		"[\n 0, 1, 1,\n 1\n]")
	checkReads(t, "101,111,001", "[# . #\n # # #\n . . #]", "[#.#\n ###\n ..#]", "[[# . #] # top\n [# # #]\n [. . #]]",
		"[[1,0,1], #\n [1,1,1], # ---\n [0,0,1]]")
	checkReads(t, "0111", "[[0, 1, 1, 1]]")
	checkReads(t, "0,1,1", "[0; 1; 1]", "[[0], [1], [1]]")
	checkReads(t, "1?,?0", `[[1,"?"],["?",0]]`, "[[1 ?] [? 0]]", `["1?", "?0"]`)
}

func TestBadArrays(t *testing.T) {
	checkErrors(t, "left out", "[[0 1 ... 1 0]\n ...\n [0 1 ... 1 0]]", "[[0, 1, 0],\n ...,\n [0, 1, 0]]",
		"[0, 1, ..., 1]")
	checkErrors(t, "line 2: row 2 has 2 cells", "[[0 1 0]\n [0 1]]", "[0 1 0\n 0 1\n 0 1 0]", "[0 1 0;\n 0 1]",
		"['010',\n'01']", "[0,1,0]\n[0,1]")
	checkErrors(t, "cell 2 of row 1", "[[0,2,0]]", "[[0,null,0]]", "[[0,0.5]]", "[[0,255,0]]", "[[0,nan]]",
		`{"g":[[0,null],[1,1]]}`,
		"[[0,-1,1]]", "[[0,10,1]]")
	checkErrors(t, "line 1: the array is cut short", "[[0,1],[1,0]\n", "array([[0,1]]", `{"a":[[0]],"b":[1,`)
	checkErrors(t, "closes no bracket", "[[0,1),[1,0]]", "[0,1],[1,0]]")
	checkErrors(t, "missing before a comma", "[[0,,1]]", "[[,0,1]]")
	checkErrors(t, "text follows", "np.array([0,1,1,0,0,1]).reshape(2,3)", "np.array([[0,1]]).T", "[[0,1]] * 3")
	checkErrors(t, "quote", "[0 1; 0 0]'", `["01`)
	checkErrors(t, "", "matrix(c(0,1,1,0), 2, 2)", "array([0,1,1,0], order='F')", "[0][1]\n[1][0]",
		"[[0,1],[[1,0]]]", "[[0,1],[]]",
		"row0 = [0,1,0]\nrow1 = [0,1,0]\nrow2 = [0,1,0]", `{"a": 1}`, "["+strings.Repeat("[", 999)+"0,1")
	checkErrors(t, "disagrees", `{"rows": 3, "cols": 3, "grid": [[0,1],[1,0]]}`, "3\n[[0,1],[1,0]]")
}

// Tokens and fences are whole wherever the buffer ends.
func TestArraysLongerThanTheBuffer(t *testing.T) {
	for _, size := range [][2]int{{3*bufferSize + 5, 2}, {3, 20_000}, {301, 302}} {
		cells := oracle.Soup(1, size[0], size[1], 50)
		for _, style := range []struct{ dead, alive, open, between, close string }{
			{"0,", "1,", "[[", "],[", "]]"},
			{"0, ", "1, ", "[code]g = [[", "], # a comment\n[", "]][/code]"},
			{"False ", "True ", "[", "; ", "]"},
			{"□", "■", `["`, `", "`, `"]`},
		} {
			var text strings.Builder
			text.WriteString(style.open)
			for y := range cells.H {
				if y > 0 {
					text.WriteString(style.between)
				}
				for x := range cells.W {
					text.WriteString(map[bool]string{false: style.dead, true: style.alive}[cells.Get(x, y)])
				}
			}
			d, err := Read(iotest.HalfReader(strings.NewReader(text.String()+style.close)), Options{})
			if err != nil || !d.Cells.Equal(cells) {
				t.Errorf("%v in the style %q: wrong cells, or %v", size, style, err)
			}
		}
	}
}

func FuzzArray(f *testing.F) {
	fuzz(f, "g = np.array([[0., 1.], # a\n [1., 0.]], dtype=int);", `{"w":2,"a":{"b":[1]},"cells":["0?","#."]}`,
		"2\n[0 1; 1 0]",
		"int g[1][2] = /* a */ {{np.int8(1),'0'}}", "matrix(c(0,1,1,0), nrow=2)", `[{"x":1,"y":2},(3,4)]`,
		"'(#(#t #f))")
}

func TestBracketsAndLinesAsSymbols(t *testing.T) {
	for text, alive := range map[string]rune{"(,),)\n(,(,)": ')', "2 3\n[]]\n[[]": ']', ".||\n..|\n6": '|',
		"- = =\n- - =": '='} {
		if got, _ := read(text, Options{Alive: alive}); got != lopsided {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestGridInALongString(t *testing.T) {
	for _, text := range []string{
		"grid = \"\"\"\n011\n001\n\"\"\"", "g = '''\\\n  .##\n  ..#'''.split()", "const g = `\n0 1 1\n0 0 1\n`;",
		`{"width": 3, "id": "0110", "grid": "011001"}`,
	} {
		if got, _ := read(text, Options{}); got != lopsided {
			t.Errorf("%q: got %s", text, got)
		}
	}
}
