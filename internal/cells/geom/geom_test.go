package geom

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
)

// Each picture is a grid whose cells are lettered in reading order, inside the ring that surrounds it.
func TestJoinedEdges(t *testing.T) {
	for suffix, want := range map[string]string{
		"P4,3":    "...... .ABCD. .EFGH. .IJKL. ......",
		"T4,3":    "LIJKLI DABCDA HEFGHE LIJKLI DABCDA",
		"T4+1,3":  "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB",
		"T4,3+1":  "HIJKLA LABCDE DEFGHI HIJKLA LABCDE",
		"K4*,3":   "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD",
		"K4,3*":   "DIJKLA LABCDI HEFGHE DIJKLA LABCDI",
		"K4*+1,3": "LKJILK DABCDA HEFGHE LIJKLI DCBADC",
		"K3,4*+1": "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG",
		"C4,3":    "ALKJID LABCDI HEFGHE DIJKLA IDCBAL",
		"S3":      "AADGC AABCG BDEFH CGHII GCFII",
	} {
		b, err := ParseTopology(suffix)
		var got []byte
		for y := -1; y <= b.Height; y++ {
			for x := -1; x <= b.Width; x++ {
				p, inside := b.Wrap(image.Pt(x, y))
				got = append(got, map[bool]byte{true: byte('A' + p.Y*b.Width + p.X), false: '.'}[inside])
			}
			got = append(got, ' ')
		}
		if err != nil || strings.TrimSpace(string(got)) != want {
			t.Errorf("%s: got %s, %v", suffix, got, err)
		}
	}
}

func TestEachTransformIsWhatItsNameSays(t *testing.T) {
	rows := []string{"ABC", "DEF"}
	for turn, want := range map[Transform]string{
		Identity: "ABC DEF", FlipX: "CBA FED", FlipY: "DEF ABC", Rotate180: "FED CBA",
		FlipDiagonal: "AD BE CF", RotateRight: "DA EB FC", RotateLeft: "CF BE AD", FlipAntidiagonal: "FC EB DA",
	} {
		size := image.Pt(3, 2)
		width := turn.Size(size).X
		got := bytes.Repeat([]byte{' '}, len(want))
		for y, row := range rows {
			for x := range row {
				p := turn.InFrame(image.Pt(x, y), size)
				got[p.Y*(width+1)+p.X] = row[x]
			}
		}
		if string(got) != want {
			t.Errorf("transform %d gives %s, want %s", turn, got, want)
		}
	}
	if got := RotateRight.Apply(image.Pt(2, 1)); got != image.Pt(-1, 2) {
		t.Errorf("a quarter turn clockwise takes (2,1) to %v", got)
	}
}

func TestEachSymmetryIsAGroupOfItsOrder(t *testing.T) {
	size, cell := image.Pt(5, 5), image.Pt(1, 0) // which is on no mirror
	for s, order := range map[Symmetry]int{
		C1: 1, C2: 2, C4: 4,
		D2Horizontal: 2, D2Vertical: 2, D2Diagonal: 2, D2Antidiagonal: 2,
		D4Plus: 4, D4Cross: 4, D8: 8,
	} {
		orbit := s.Images([]image.Point{cell}, cell, size)
		if len(orbit) != order {
			t.Errorf("%08b has order %d, want %d", s, len(orbit), order)
		}
		for _, p := range orbit {
			for _, q := range s.Images(nil, p, size) {
				if !slices.Contains(orbit, q) {
					t.Errorf("%08b takes %v out of its orbit", s, p)
				}
			}
		}
		swaps := false
		for turn := range Transforms {
			swaps = swaps || s.Has(turn) && turn.SwapsAxes()
		}
		if s.NeedsSquare() != swaps {
			t.Errorf("%08b: NeedsSquare is %v", s, !swaps)
		}
	}
}

func TestTransformsCompose(t *testing.T) {
	p := image.Pt(1, 2)
	for first := range Transforms {
		if got := first.Inverse().Apply(first.Apply(p)); got != p {
			t.Errorf("transform %d and its inverse give %v", first, got)
		}
		for second := range Transforms {
			if got, want := first.Then(second).Apply(p), second.Apply(first.Apply(p)); got != want {
				t.Errorf("transforms %d and then %d give %v, want %v", first, second, got, want)
			}
		}
	}
}

func TestASymmetryTurnsWithItsPattern(t *testing.T) {
	for s, want := range map[Symmetry]Symmetry{D2Vertical: D2Horizontal, D2Diagonal: D2Antidiagonal, C4: C4, D8: D8} {
		if got := s.Turned(RotateRight); got != want {
			t.Errorf("%v turns into %v, want %v", s, got, want)
		}
	}
}

func TestEachSymmetryIsReadFromItsName(t *testing.T) {
	for _, s := range Symmetries() {
		if got, err := ParseSymmetry(strings.ToLower(s.String())); got != s || err != nil {
			t.Errorf("%v is read as %v, %v", s, got, err)
		}
	}
}
