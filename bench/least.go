package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
)

const (
	leastSide    = 20
	peersSeconds = 10
)

func (b *bench) least() error {
	ours, theirs, worse := 0, 0, 0
	for i, age := range []int{1, 2, 5, 10, 20, 40} {
		soup := b.soup(i, leastSide, leastSide, 40)
		target := dense.Step(soup, age, rule.Life().Plain(), geom.Topology{Shape: geom.Box})
		path, err := b.save("box.rle", toPattern(target))
		if err != nil {
			return err
		}
		r, err := run([]int{0}, b.vida, "parent", "--world", "box", "--min",
			"--timeout", "1s", "--threads", "1", "--json", path)
		if err != nil {
			return err
		}
		var got struct {
			Population int `json:"population,string"`
			LowerBound int `json:"lower_bound,string"`
		}
		if err := json.Unmarshal([]byte(r.output), &got); err != nil {
			return err
		}
		line := fmt.Sprintf("Vida %d (at least %d)", got.Population, got.LowerBound)
		if b.hasPeer {
			best, proved, err := b.descend(path)
			if err != nil {
				return err
			}
			if best < got.LowerBound || proved && got.Population < best {
				return fmt.Errorf("CaDiCaL's %d contradicts %s", best, line)
			}
			line += fmt.Sprintf(", CaDiCaL %d", best)
			ours += got.Population
			theirs += best
			if got.Population > best {
				worse++
			}
		}
		row(fmt.Sprintf("a box, generation %d", age), "%s", line)
	}
	if b.hasPeer {
		row("live cells in all, Vida and CaDiCaL", "%d, %d", ours, theirs)
		atMost("boxes on which Vida is worse", float64(worse), 0)
	}
	return nil
}

// descend asks CaDiCaL again and again for a parent with fewer cells than its last. Only its own time counts.
// If it finds none at all, its best is every cell.
func (b *bench) descend(target string) (best int, proved bool, err error) {
	const cells = leastSide * leastSide
	path, err := b.cnf("--world", "box", target)
	if err != nil {
		return 0, false, err
	}
	plain, err := os.ReadFile(path)
	if err != nil {
		return 0, false, err
	}
	_, plain, _ = bytes.Cut(plain, []byte("p cnf"))
	_, plain, _ = bytes.Cut(plain, []byte{'\n'})
	best = cells
	for left := float64(peersSeconds); left > 0 && best > 0; {
		t := totalizer{vars: cells}
		if best < cells {
			t.atMost(cells, best-1)
		}
		clauses := bytes.Count(plain, []byte{'\n'}) + strings.Count(t.text.String(), "\n")
		header := fmt.Sprintf("p cnf %d %d\n", t.vars, clauses)
		if err := os.WriteFile(path, []byte(header+string(plain)+t.text.String()), 0o600); err != nil {
			return 0, false, err
		}
		r, err := cadical(path, int(left)+1, "--phase=false")
		left -= r.seconds
		if err != nil || r.code != satisfiable || left < 0 {
			return best, r.code == unsatisfiable, err
		}
		best = 0
		for field := range strings.FieldsSeq(r.output) {
			if v, _ := strconv.Atoi(field); v >= 1 && v <= cells {
				best++
			}
		}
	}
	return best, false, nil
}

// A totalizer writes DIMACS clauses that count true variables.
type totalizer struct {
	vars int
	text strings.Builder
}

func (t *totalizer) atMost(vars, bound int) {
	fmt.Fprintf(&t.text, "-%d 0\n", t.count(1, vars, bound+1)[bound])
}

// count returns variables for "more than 0", "more than 1" and so on of those from first to last.
func (t *totalizer) count(first, last, most int) []int {
	if first == last {
		return []int{first}
	}
	left, right := t.count(first, (first+last)/2, most), t.count((first+last)/2+1, last, most)
	var sum []int
	for range min(len(left)+len(right), most) {
		t.vars++
		sum = append(sum, t.vars)
	}
	for i := 0; i <= len(left); i++ {
		for j := max(0, 1-i); j <= len(right) && i+j <= len(sum); j++ {
			if i > 0 {
				fmt.Fprintf(&t.text, "-%d ", left[i-1])
			}
			if j > 0 {
				fmt.Fprintf(&t.text, "-%d ", right[j-1])
			}
			fmt.Fprintf(&t.text, "%d 0\n", sum[i+j-1])
		}
	}
	return sum
}
