// Package backward takes a target back island by island, so that neither empty space nor what recurs is searched.
//
// An island is some of the target's live cells, which go back as if they were alone. One that recurs is rewound: its
// past is another of its own phases. Any other is searched in a small frame of its own. The pasts are joined, and the
// whole is run forward. Where cells come out wrong, islands have clashed: they are merged, and go back again.
// But a glider that clashes with another object is first given a detour.
//
// It is a shortcut, and may settle nothing. The caller then searches the whole frame.
//
//	scene.go     the options, the result, and what all the rest shares
//	board.go     a whole board that recurs
//	objects.go   cutting the cells into objects and the rest
//	cycle.go     whether some cells recur, and their past if they do
//	detour.go    a way back for gliders that would run into something
//	kickback.go  the collisions that such a way is made of
//	island.go    which islands are merged
//	frame.go     the problem that an island is searched as
//	search.go    searching islands, on shared threads, memory and time
//	check.go     joining the pasts, and running them forward
//	axis.go      coordinates of any size, as ints
package backward

import (
	"context"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search"
)

// Find looks for an ancestor of target, which may be sparse. The task's problem says what is asked.
// Its target, known cells and symmetry are not heeded, and unknown cells are taken as dead.
//
// With Near, once there is an ancestor, the end of ctx is no error.
func Find(ctx context.Context, target pattern.Data, task search.Task, opts Options) (Result, error) {
	st := task.Problem
	s := &scene{Options: opts, task: task, st: st, target: target.Successor(), phases: st.Phases().From(uint(st.Back))}
	if _, err := target.Surface(st.Topology.Shape); err != nil || target.Frame().Empty() {
		return Result{}, nil // no engine could check an answer, or there is nothing to take apart
	}
	err := meter.Run(ctx, opts.Memory, func(m *meter.Meter) error {
		s.m = m
		return s.find()
	})
	if s.best.Verdict != search.Unknown {
		return s.best, nil
	}
	return Result{}, err
}

func (s *scene) find() error {
	population := s.target.Population()
	isCrowded := s.isCrowded(population)
	if s.isBounded() || isCrowded {
		if err := s.rewindBoard(); err != nil || s.best.Verdict == search.Found {
			return err
		}
	}
	hasEmptySpace := !s.phases[0].HasB0()
	most := int64(mostCells)
	if isCrowded {
		most = mostShipCells
	}
	if !hasEmptySpace || population.Cmp(big.NewInt(most)) > 0 || s.isBounded() && s.isTiny() {
		return nil
	}
	bytes := bytesPerCell * int(population.Int64())
	s.m.Need(bytes, "taking the target apart")
	s.task.Room = s.task.Room.After(float64(bytes))
	s.cycles = newRecogniser(s.m, s.phases, s.st.Back, int(population.Int64()))
	if !isCrowded {
		return s.settle(s.objects(s.liveCells()))
	}
	if whole := newIsland(s.liveCells()); s.cycles.rewind(whole) {
		return s.settle([]*island{whole})
	}
	return nil
}

// settle takes islands back in rounds, and merges those that clash. It leaves its answer, if any, in best.
func (s *scene) settle(islands []*island) error {
	searchable := s.searchableArea()
	for round := 0; ; round++ {
		s.keepInside(islands)
		if s.Solve == nil && hasLoose(islands) {
			return nil
		}
		islands = s.spaceOut(islands)
		queries, area, ok := s.queries(islands)
		searchable -= area
		if !ok || searchable < 0 && !s.isWorthMore(islands, round) {
			return nil
		}
		s.showDistance(islands)
		if err := s.search(queries); err != nil {
			return err
		}

		clashes, isOver := s.judge(islands, queries)
		if isOver {
			return nil
		}
		if clashes == nil {
			var err error
			if clashes, err = s.check(islands); err != nil {
				return err
			}
		}
		merged, hasChanged := s.mergeAt(islands, clashes)
		if !hasLoose(islands) && hasLoose(merged) { // objects have clashed that are not one oscillator
			if err := s.takeDetours(islands); err != nil || s.isExact() {
				return err
			}
		}
		islands = merged
		if !hasChanged && !s.resumeNear(islands) {
			return nil
		}
	}
}

// showDistance sets the status's distance to what it is before the waiting islands have any ancestor.
func (s *scene) showDistance(islands []*island) {
	if !s.Near {
		return
	}
	distance := 0
	for _, i := range islands {
		if i.isWaiting {
			distance += len(i.cells)
		} else {
			distance += i.distance
		}
	}
	s.task.Status.Distance.Store(1 + int64(distance))
}

// isWorthMore reports whether the islands go on although they cover most of the frame.
func (s *scene) isWorthMore(islands []*island, round int) bool {
	if s.Near { // once there is a guess, to search the whole would leave that too little time
		return s.best.Verdict == search.Found
	}
	keepsObjects := slices.ContainsFunc(islands, func(i *island) bool { return i.isRewound })
	return round == 0 && keepsObjects && !s.task.Any
}

func (s *scene) isExact() bool { return s.best.Verdict == search.Found && s.best.Distance == 0 }
