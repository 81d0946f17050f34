// Command bench times Vida beside its peers, and checks that their answers agree.
//
//	go run ./bench [-seed N] [-earlier BUILD] [SUITE...]
//
// It runs every suite unless some are named. Nothing else should run meanwhile.
// A missed goal is reported and is no failure; a disagreement is exit code 1.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/vida-life/vida/life"
)

const module = "github.com/vida-life/vida"

type suite struct {
	name, about string
	peer        string // the program that it needs on PATH, if any
	run         func(*bench) error
}

func suites() []suite {
	return []suite{
		{"eden", "random 20 x 20 grids, 20 to 90% alive", "cadical", (*bench).eden},
		{"orphans", "the published orphans", "cadical", (*bench).orphans},
		{"large", "the public soups", "cadical", (*bench).large},
		{"scale", "fresh soups, by size", "", (*bench).scale},
		{"ancestry", "proofs that there is no grandparent", "cadical", (*bench).ancestry},
		{"lean", "the size of parents, and objects far apart", "", (*bench).lean},
		{"words", "words on the plane, many generations back", "", (*bench).words},
		{"furthest", "how far back a word goes in ten minutes", "", (*bench).furthest},
		{"windows", "parts of soups, 3 generations back", "", (*bench).windows},
		{"kaggle", "boards of Kaggle's Reverse Game of Life, at 0.2 s and 2 s", "", (*bench).kaggle},
		{"kaggle20", "the same boards at 20 s", "", (*bench).longKaggle},
		{"min", "least parents of 20 x 20 boxes: Vida in 1 s, CaDiCaL in 10 s", "cadical", (*bench).least},
		{"near", "crowded grids and a dithered photograph, with --near", "", (*bench).near},
		{"count", "numbers of parents", "", (*bench).counts},
		{"proofs", "writing and checking proofs", "drat-trim", (*bench).proofs},
		{"boxes", "finding in a box; -earlier 0f3cc7e scales the peer's times", "", (*bench).boxes},
		{"strips", "finding ships of any length", "qfind", (*bench).strips},
		{"boxcounts", "numbers of still lifes and oscillators", "", (*bench).boxCounts},
		{"catalysts", "two blocks or eaters around a Herschel", "CatForce", (*bench).catalysts},
		{"gliders", "the collisions of three gliders", "", (*bench).threeGliders},
		{"every", "population and bounds over time", "bgolly", (*bench).every},
		{"torus", "50% soups on a torus, loading left out", "bgolly", (*bench).torus},
		{"tiles", "the plane, against QuickLife", "bgolly", (*bench).tiles},
		{"hash", "the plane, against Golly's HashLife", "bgolly", (*bench).hashLife},
		{"isotropic", "soups under isotropic rules, for 2000 generations", "bgolly", (*bench).isotropic},
		{"belief", "the kernel of belief propagation", "", (*bench).belief},
		{"neon", "instructions on ARM, counted in an emulator", "qemu-aarch64", (*bench).neon},
		{"files", "reading and writing 200 MB of RLE", "bgolly", (*bench).files},
		{"collection", "the patterns that ship with Golly, after 100 generations", "bgolly", (*bench).collection},
		{"archive", "identify against a plain loop, on the patterns of LifeWiki", "", (*bench).archive},
		{"soups", "the census of 100,000 soups", "bgolly", (*bench).soups},
		{"longsoups", "the memory for ten million soups, on all cores", "", (*bench).longSoups},
		{"cases", "many small Gardens of Eden in one run", "", (*bench).cases},
		{"cluster", "two workers of one thread, against two threads of vida", "drat-trim", (*bench).cluster},
		{"standins", "what a server and a merger sustain, with 200 stand-in workers", "", (*bench).standIns},
		{"start", "small tasks, as whole processes", "", (*bench).start},
	}
}

func main() {
	if len(os.Args) > 2 && os.Args[1] == launchFlag {
		os.Exit(launch(os.Args[2:]))
	}
	if len(os.Args) > 3 && os.Args[1] == mergerFlag {
		fmt.Fprintln(os.Stderr, "bench:", runMerger(os.Args[2:]))
		os.Exit(1)
	}
	b := &bench{}
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the random inputs")
	flag.IntVar(&b.boards, "boards", 500, "how many boards to make by Kaggle's recipe")
	flag.StringVar(&b.golly, "golly", "/usr/share/golly/Patterns", "the `folder` of the patterns that ship with Golly")
	flag.StringVar(&b.earlierFlag, "earlier", "", "a `build` of Vida to time as a peer: a commit, or a program")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [flags] [SUITE...]")
		flag.PrintDefaults()
		for _, s := range suites() {
			fmt.Fprintf(os.Stderr, "%-12s%s\n", s.name, s.about)
		}
	}
	flag.Parse()
	if err := b.runSuites(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) runSuites(names []string) (err error) {
	for _, name := range names {
		if !slices.ContainsFunc(suites(), func(s suite) bool { return s.name == name }) {
			return fmt.Errorf("there is no suite %q; -help lists them", name)
		}
	}
	if b.dir, err = os.MkdirTemp("", "vida-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if b.vida, err = b.build("vida", module+"/cmd/vida"); err != nil {
		return err
	}
	if err := b.buildEarlier(); err != nil {
		return err
	}
	set, err := life.InstructionSet()
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, SIMD %s, %d cores, %s, seed %d\n",
		runtime.GOOS, runtime.GOARCH, set, runtime.NumCPU(), runtime.Version(), b.seed)
	for _, s := range suites() {
		if len(names) > 0 && !slices.Contains(names, s.name) {
			continue
		}
		fmt.Printf("\n%s: %s\n", s.name, s.about)
		b.hasPeer = s.peer != "" && findPeer(s.peer)
		if err := s.run(b); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}
