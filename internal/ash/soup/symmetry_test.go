package soup

import (
	"crypto/sha256"
	"fmt"
	"image"
	"maps"
	"strings"
	"testing"
)

// naiveSoup follows Catagolue's definition cell by cell.
func naiveSoup(name, seed string, number int) map[image.Point]bool {
	hash := sha256.Sum256(fmt.Append(nil, seed, fmt.Sprint(number)))
	bit := func(n int) bool { return hash[n/8]>>(7-n%8)&1 != 0 }
	plain := func(x, y int) bool { return bit(x + 16*y) }
	turned := func(x, y int) bool { return plain(y, x) }
	upper := func(x, y int) bool { return plain(max(x, y), min(x, y)) }
	lower := func(x, y int) bool { return plain(min(x, y), max(x, y)) }

	// First is in the soup as it is and after half a turn, and second after either flip.
	first, second := plain, plain
	switch {
	case name == "C2_2" && !strings.HasPrefix(seed, "l_"):
		first = turned
	case name[:2] == "C4":
		second = turned
	case strings.Contains(name, "_x"):
		first, second = upper, lower
	case name[:2] == "D8":
		first, second = upper, upper
	}
	gap := map[byte]image.Point{'2': {1, 0}, '4': {1, 1}}[name[len(name)-1]]
	if name == "D2_+2" {
		gap = image.Pt(0, 1)
	}
	var rows, width int
	_, notWide := fmt.Sscanf(name, "%dx%d", &rows, &width)
	fourfold := name[1] == '4' || name[1] == '8'

	cells := map[image.Point]bool{}
	add := func(alive bool, x, y int) {
		if alive {
			cells[image.Pt(x, y)] = true
		}
	}
	for n := range 256 {
		if notWide == nil {
			add(bit(n), n%width, n/width)
			continue
		}
		x, y := n%16, n/16
		add(first(x, y), x, y)
		add(first(x, y) && (fourfold || name[:2] == "C2"), -gap.X-x, -gap.Y-y)
		add(second(x, y) && (fourfold || strings.HasPrefix(name, "D2_+")), x, -gap.Y-y)
		add(second(x, y) && fourfold, -gap.X-x, y)
	}
	return cells
}

func TestSoupsFollowCatagoluesDefinition(t *testing.T) {
	if len(symmetries) != 20 {
		t.Errorf("there are %d symmetries", len(symmetries))
	}
	for _, s := range symmetries {
		for number, seed := range []string{"vida", "l_abc", "", "k_é"} {
			points, frame := s.Soup(seed, int64(number))
			got := map[image.Point]bool{}
			for _, p := range points {
				got[p] = p.In(frame)
			}
			if !maps.Equal(got, naiveSoup(s.Name, seed, number)) {
				t.Errorf("%s: soup %d of %q differs", s.Name, number, seed)
			}
		}
	}
}
