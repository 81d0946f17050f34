package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// shared is where the public test data lies, if it is there at all.
const shared = "../shared/data/targets"

// publicFiles returns the public targets that match a glob, and says so if there are none.
func publicFiles(glob string) []string {
	files, _ := filepath.Glob(filepath.Join(shared, glob)) // the globs are well formed
	if len(files) == 0 {
		row(glob, "skipped: not in %s", shared)
	}
	return files
}

// A duel is Vida and CaDiCaL on one problem in the free world.
type duel struct {
	ours     []float64 // seconds, for each number of threads
	theirs   float64
	timedOut bool
	orphan   bool
}

// duel times both. The command is eden or parent. Threads lists Vida's runs, with 0 for all cores.
// A limit of 0 seconds is none, and a negative one leaves CaDiCaL out.
func (b *bench) duel(command, path string, threads []int, limit int, flags ...string) (d duel, err error) {
	flags = append(flags, "--world", "free", path)
	stated := flags
	if command == "eden" { // it has no other world
		stated = []string{path}
	}
	var found []bool
	for _, n := range threads {
		r, err := run([]int{0, 1}, b.vida, append([]string{command, "--threads", strconv.Itoa(n)}, stated...)...)
		if err != nil {
			return d, err
		}
		d.ours, found = append(d.ours, r.seconds), append(found, r.code == 0 && r.output != "Created")
	}
	if b.hasPeer && limit >= 0 {
		cnf, err := b.cnf(flags...)
		if err != nil {
			return d, err
		}
		r, err := cadical(cnf, limit, "-n")
		if err != nil {
			return d, err
		}
		d.theirs = r.seconds
		d.timedOut = r.code == outOfTime
		if !d.timedOut {
			found = append(found, r.code == satisfiable)
		}
	}
	d.orphan = !found[0]
	if slices.Contains(found, d.orphan) {
		text, _ := os.ReadFile(path) // for the message only
		return d, fmt.Errorf("the verdicts disagree on\n%.2000s", text)
	}
	return d, nil
}

func (b *bench) cnf(flags ...string) (string, error) {
	path := b.path("problem.cnf")
	_, err := run([]int{0}, b.vida, append([]string{"cnf", "-o", path}, flags...)...)
	return path, err
}

// totals duels over some files, and judges the total times.
func (b *bench) totals(files []string) error {
	var one, two, theirs float64
	orphans := 0
	for _, path := range files {
		d, err := b.duel("eden", path, []int{1, 2}, 0)
		if err != nil {
			return err
		}
		one += d.ours[0]
		two += d.ours[1]
		theirs += d.theirs
		if d.orphan {
			orphans++
		}
	}
	row("targets, and orphans among them", "%d, %d", len(files), orphans)
	row("Vida, one thread and two", "%.2f s, %.2f s", one, two)
	if b.hasPeer {
		row("CaDiCaL, the same verdicts", "%.2f s", theirs)
		atLeast("one thread, times CaDiCaL", theirs/one, 3)
		atLeast("two threads, times CaDiCaL", theirs/two, 5)
	}
	return nil
}

func (b *bench) eden() error {
	var files []string
	for i := range 32 {
		path, err := b.save(fmt.Sprintf("grid%d.rle", i), toPattern(b.soup(i, 20, 20, 20+i/4*10)))
		if err != nil {
			return err
		}
		files = append(files, path)
	}
	return b.totals(files)
}

func (b *bench) orphans() error {
	if files := publicFiles("published/*"); len(files) > 0 {
		return b.totals(files)
	}
	return nil
}

// ancestry times the proofs that a pattern has no grandparent, with a parent and without.
func (b *bench) ancestry() error {
	if err := b.orphansTwoBack(); err != nil {
		return err
	}
	for _, path := range publicFiles("ancestry/grandfather*") {
		d, err := b.duel("parent", path, []int{1, 2}, 0, "--back", "2")
		if err != nil {
			return err
		}
		row("no grandparent: Vida, one thread and two", "%.2f s, %.2f s", d.ours[0], d.ours[1])
		if b.hasPeer {
			row("CaDiCaL, the same verdict", "%.2f s", d.theirs)
			atLeast("one thread, times CaDiCaL", d.theirs/d.ours[0], 3)
		}
	}
	return nil
}

// orphansTwoBack times targets that have no parent, one generation back and two. They are an orphan, the same hidden in
// ash, a dense soup, and the published orphans, each in the free world and on the plane.
func (b *bench) orphansTwoBack() error {
	small := b.path("orphan")
	if err := os.WriteFile(small, []byte(orphan), 0o600); err != nil {
		return err
	}
	hidden, err := b.save("hidden.rle", toPattern(hide(b.evolved(0, 128, 50, 30), image.Pt(70, 80))))
	if err != nil {
		return err
	}
	dense, err := b.save("dense.rle", toPattern(b.soup(0, 64, 64, 70)))
	if err != nil {
		return err
	}
	files := append([]string{small, hidden, dense}, publicFiles("published/gardenofeden?.*")...)

	var seconds [2]float64 // for one generation and for two
	for _, path := range files {
		for _, world := range []string{"free", "plane"} {
			for i := range seconds {
				back := strconv.Itoa(i + 1)
				r, err := run([]int{1}, b.vida, "parent", "--threads", "1", "--world", world, "--back", back, path)
				if err != nil {
					return err
				}
				seconds[i] += r.seconds
			}
		}
	}
	row(fmt.Sprintf("no parent: %d targets, 1 generation and 2", len(files)), "%.2f s, %.2f s", seconds[0], seconds[1])
	atMost("2 generations, times as long as 1", seconds[1]/seconds[0], 1.25)
	return nil
}

// large duels on the public soups, with the limit that CaDiCaL is known to need or to pass.
func (b *bench) large() error {
	const limit = 60
	for _, path := range publicFiles("large/*") {
		name := strings.TrimSuffix(filepath.Base(path), ".rle")
		judged := slices.Contains([]string{"soup64-gen1", "soup128-gen5", "soup256-gen30"}, name)
		d, err := b.duel("parent", path, []int{0}, map[bool]int{true: limit, false: -1}[judged])
		if err != nil {
			return err
		}
		switch {
		case name == "soup128-gen1":
			atMost(name+", seconds", d.ours[0], 30)
		case judged && b.hasPeer:
			remark := ""
			if d.timedOut {
				remark = " with no answer"
			}
			row(name+", Vida and CaDiCaL", "%.2f s, %.1f s%s", d.ours[0], d.theirs, remark)
			atLeast("times CaDiCaL", d.theirs/d.ours[0], 50)
		default:
			row(name, "%.2f s", d.ours[0])
		}
	}
	return nil
}
