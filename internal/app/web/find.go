package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// This file has the job that finds a still life, an oscillator or a spaceship, under the rule of the board.

// parseProblem reads a problem. Its place is "box", "strip", or "board" for the unknown cells of the scene.
func parseProblem(now scene, query url.Values) (find.Problem, error) {
	rule := withoutGrid(now.pattern.Rule())
	p := find.Problem{Rule: rule, Symmetry: parent.Symmetry(query.Get("symmetry")), Glide: query.Has("glide")}
	fields := map[string]*int{"period": &p.Period, "dx": &p.DX, "dy": &p.DY}
	switch place := cmp.Or(query.Get("place"), "box"); place {
	case "box":
		fields["width"] = &p.Width
		fields["height"] = &p.Height
	case "strip":
		fields["width"] = &p.Strip
	case "board":
		if !hasUnknown(now.pattern) {
			return p, errors.New("the board has no unknown cell; open a pattern that has ? for each cell to be found")
		}
		if world := now.shape(); world != life.Plane && world != life.Free {
			return p, errors.New("patterns are found on the plane; choose that world under Run")
		}
		p = find.Problem{Partial: now.pattern.WithRule(rule), Symmetry: p.Symmetry, Glide: p.Glide}
	default:
		return p, fmt.Errorf("place %.20q is not known; use box, strip or board", place)
	}
	for key, field := range fields {
		var err error
		*field, err = smallNumber(query, key, 0)
		if err != nil {
			return p, err
		}
	}
	return p, nil
}

// inWords returns a problem as a phrase, such as "oscillator of period 2 in a box of 3 x 3".
func inWords(p find.Problem) string {
	kind := "still life"
	switch {
	case p.DX != 0 || p.DY != 0:
		kind = fmt.Sprintf("spaceship of period %d that moves by (%d, %d)", p.Period, p.DX, p.DY)
	case p.Period > 1:
		kind = fmt.Sprintf("oscillator of period %d", p.Period)
	}
	if p.Symmetry != "" {
		kind += ", with the symmetry " + string(p.Symmetry) + ","
	}
	if p.Glide {
		kind = "glide-symmetric " + kind
	}
	switch {
	case p.Partial != nil:
		return fmt.Sprintf("%s with the board's cells, and all else dead, under %v", kind, p.Partial.Rule())
	case p.Strip > 0:
		return fmt.Sprintf("%s in a strip %d wide under %v", kind, p.Strip, p.Rule)
	}
	return fmt.Sprintf("%s in a box of %d x %d under %v", kind, p.Width, p.Height, p.Rule)
}

func (s *server) planFind(now scene, query url.Values) (work, error) {
	problem, err := parseProblem(now, query)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, report reporter) (outcome, error) {
		doing := "Looking for any " + inWords(problem)
		report(doing, unknownShare)
		opts := &find.Options{Threads: s.threads, MaxMemory: s.jobMemory}
		opts.Progress = func(p find.Progress) { report(doing, p.Done) }
		result, err := findOne(ctx, problem, query.Has("least"), opts)
		if err != nil {
			return outcome{}, err
		}
		var o outcome
		if result.Verdict == find.None {
			o.text = "There is no " + inWords(problem) + ". The search tried everything."
			if problem.Partial == nil {
				o.scope = forGood
			}
			return o, nil
		}
		name := cmp.Or(result.Name, result.Apgcode)
		o.text = "Found " + name + ", with " + counted(result.Pattern.Population(), "cell")
		if result.Optimal {
			o.text += ", the fewest there can be"
		}
		o.text += "."
		o.textMeanwhile = o.text
		o.scope = forTheRun
		o.next = new(newDrawing(result.Pattern, 0))
		o.next.edited = true
		return o, nil
	}, nil
}

// findOne returns any pattern that answers a problem, or the one with the fewest cells.
func findOne(ctx context.Context, problem find.Problem, isLeast bool, opts *find.Options) (find.Result, error) {
	if !isLeast {
		return find.Any(ctx, problem, opts)
	}
	results, err := find.Least(ctx, problem, 1, opts)
	if err != nil {
		return find.Result{}, err
	}
	return results[0], nil
}
