package main

import (
	"fmt"
	"image"
	"os"
	"strings"
)

// proofs has drat-trim and vida check judge proofs from one thread, from two, from a window, and from the plane.
func (b *bench) proofs() error {
	small := b.path("orphan")
	if err := os.WriteFile(small, []byte(orphan), 0o600); err != nil {
		return err
	}
	large, err := b.save("hidden.rle", toPattern(hide(b.evolved(0, 48, 50, 30), image.Pt(25, 30))))
	if err != nil {
		return err
	}
	for _, c := range []struct{ label, target, world, threads string }{
		{"10 x 10, one thread", small, "free", "1"},
		{"10 x 10, two threads", small, "free", "2"},
		{"10 x 10, on the plane", small, "plane", "2"},
		{"48 x 48, from a window", large, "free", "2"},
	} {
		proof := b.path("proof.drat")
		found, err := run([]int{1}, b.vida, "parent", "--world", c.world, "--threads", c.threads,
			"--proof", proof, c.target)
		if err != nil {
			return err
		}
		checked, err := run([]int{0}, b.vida, "check", "--world", c.world, c.target, proof)
		if err != nil {
			return err
		}
		line := fmt.Sprintf("proved in %.2f s, vida check %.2f s", found.seconds, checked.seconds)
		if b.hasPeer {
			cnf, err := b.cnf("--world", c.world, c.target)
			if err != nil {
				return err
			}
			r, err := run([]int{0, 1}, "drat-trim", cnf, proof)
			if err != nil {
				return err
			}
			if !strings.Contains(r.output, "s VERIFIED") {
				return fmt.Errorf("drat-trim does not accept the proof (%s): %s", c.label, r.output)
			}
			line += fmt.Sprintf(", drat-trim %.2f s", r.seconds)
		}
		row(c.label, "%s", line)
	}
	core, err := run([]int{0}, b.vida, "eden", "--core", large)
	row("48 x 48, a minimal orphan", "%.2f s", core.seconds)
	return err
}
