package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/problem"
	"github.com/vida-life/vida/internal/proof"
	"github.com/vida-life/vida/internal/rule"
)

func (b *bench) eden() error {
	var ours [2]float64
	var theirs float64
	orphans := 0
	for i := range 32 {
		g := b.soup(i, 20, 20, 20+i/4*10)
		path, err := b.save("grid.rle", toPattern(g))
		if err != nil {
			return err
		}
		verdicts := map[string]bool{}
		for t := range ours {
			r, err := run([]int{0}, b.vida, "eden", "--threads", fmt.Sprint(t+1), path)
			if err != nil {
				return err
			}
			ours[t] += r.seconds
			verdicts[r.output] = true
		}
		if b.hasPeer {
			file, err := os.Create(b.path("grid.cnf"))
			if err != nil {
				return err
			}
			st := &problem.Statement{Target: problem.Cells{Alive: g}, Rule: rule.Life(), World: pattern.Free, Back: 1}
			if err := errors.Join(proof.WriteCNF(context.Background(), file, st), file.Close()); err != nil {
				return err
			}
			r, err := cadical(file.Name(), 0, "-n")
			if err != nil {
				return err
			}
			theirs += r.seconds
			verdicts[map[int]string{satisfiable: "Evolved", unsatisfiable: "Created"}[r.code]] = true
		}
		if len(verdicts) > 1 {
			return fmt.Errorf("the verdicts disagree on\n%v", g)
		}
		if verdicts["Created"] {
			orphans++
		}
	}
	row("grids, and orphans among them", "32, %d", orphans)
	row("Vida, one thread and two", "%.2f s, %.2f s", ours[0], ours[1])
	if b.hasPeer {
		row("CaDiCaL, the same verdicts", "%.2f s", theirs)
		atLeast("one thread, times CaDiCaL", theirs/ours[0], 2)
	}
	return nil
}
