package parent

import (
	"context"
	"errors"
	"hash/crc32"
	"io"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/life"
)

// A Part is a problem with some cells fixed, for one machine of many to search. The zero Part is the whole problem.
// [Cut] makes parts, [FindIn] searches one, and [Join] shows whether those that have no parent cover the whole.
//
// It is text, and may be stored: the cells are literals of the CNF of [WriteCNF], as in "57 -103".
type Part string

// Cut cuts a part into about n parts, and at least two, by fixing the cells that a short search finds the most
// contested. Each parent in the part is in just one of them. Opts, which may be nil, states the problem.
//
// It returns none if the part has no open cell left in the frame, or if the problem has over 65,536 cells in all its
// generations.
func Cut(ctx context.Context, target *life.Pattern, part Part, n int, opts *Options) (parts []Part, err error) {
	j, err := newPlainJob(target, opts, "cutting a problem")
	if err == nil {
		err = j.takePart(part)
	}
	if err != nil {
		return nil, err
	}
	var cells []problem.Site
	err = j.search(ctx, func(ctx context.Context, task search.Task) (err error) {
		cells, err = ancestor.CellsToFix(ctx, task, proof.CellsFor(n))
		return err
	})
	if err != nil || len(cells) == 0 {
		return nil, err
	}
	numbering := proof.NewNumbering(j.problem)
	var variables []int32
	for _, cell := range cells {
		variables = append(variables, int32(numbering.Var(j.problem.Back-cell.Back, cell.Point)))
	}
	return partsOf(j.cube.Cut(variables)), nil
}

// FindIn is [Find] for one part. The verdicts None and NoneWithinMargin are about that part alone, but a parent that it
// finds may lie in any. The options Minimal, Near and Core go only with the whole.
//
// With None, Options.Proof has got a piece of a proof, which [Join] ends.
func FindIn(ctx context.Context, target *life.Pattern, part Part, opts *Options) (Result, error) {
	if part == "" {
		return Find(ctx, target, opts)
	}
	j, err := newJob(target, opts)
	if err == nil {
		err = j.takePart(part)
	}
	if err != nil {
		return Result{}, err
	}
	means, stop := j.start()
	defer stop()
	task := search.NewTask(j.problem, means)
	task.Seed = uint64(crc32.ChecksumIEEE([]byte(part))) // the natural search heeds no part, so each has its own course
	return j.findWhole(ctx, means, task)
}

// takePart fixes the cells of a part.
func (j *job) takePart(part Part) (err error) {
	if j.Minimal || j.Near || j.Core {
		return errors.New("a part does not go with the options Minimal, Near and Core")
	}
	j.cube, err = proof.ParseCube(string(part))
	if err != nil {
		return err
	}
	j.problem.Fixed, err = proof.NewNumbering(j.problem).Fixed(j.cube)
	return err
}

// Join takes parts that have no solution, and joins those that were cut from one part back into that, as far as it can.
// The parts cover the whole problem just if the result is the zero Part alone. It serves package find too.
//
// Unless drat is nil, it gets the lemmas of the joining. Written after the pieces of all the parts, in any order, they
// end a proof about the whole.
func Join(drat io.Writer, refuted []Part) ([]Part, error) {
	var cubes []proof.Cube
	for _, part := range refuted {
		cube, err := proof.ParseCube(string(part))
		if err != nil {
			return nil, err
		}
		cubes = append(cubes, cube)
	}
	if drat == nil {
		return partsOf(proof.Join(cubes, nil)), nil
	}
	lemmas := proof.NewLemmas(drat, nil, func() {})
	joined := proof.Join(cubes, lemmas)
	return partsOf(joined), lemmas.Flush()
}

func partsOf(cubes []proof.Cube) (parts []Part) {
	for _, cube := range cubes {
		parts = append(parts, Part(cube.String()))
	}
	return parts
}
