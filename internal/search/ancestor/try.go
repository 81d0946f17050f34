package ancestor

import (
	"context"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/window"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A whole is a search over a draft in one piece. It can be taken up again with all that it has learned.
type whole struct {
	draft     *draft.Draft
	circuit   *draft.Circuit
	portfolio *sat.Portfolio // nil before the first turn
	bytes     float64        // its memory, while it is paused
}

// try gives the draft with one border a turn. With Found, the draft holds the solution.
//
// With no error and no verdict, the effort ran out. That is in conflicts: for each block of a large target,
// or for all of a small one, whose next try goes on from there.
func (f *finder) try(ctx context.Context, b draft.Border, effort int64) (*draft.Draft, search.Result, error) {
	w, err := f.resume(ctx, b)
	if err != nil {
		return nil, search.Result{}, err
	}
	room := f.freeRoom().After(w.draft.Bytes())
	var result search.Result
	switch {
	case w.draft.Contradictory:
		if f.Proof != nil {
			f.Proof.Add(nil) // unit propagation alone finds the contradiction
		}
		result.Verdict = search.None
	case search.IsLarge(f.Problem):
		if err = f.startFromGuess(ctx, w.draft); err == nil {
			result, err = window.Solve(ctx, f.Within(room), w.draft, effort)
		}
	default:
		result, err = f.solveWhole(ctx, w, effort, room)
		if result.Verdict == search.Unknown && err == nil {
			f.pause(b, w)
		}
	}
	return w.draft, result, err
}

// checkRoom returns an error if a try with a border could not fit in memory, even if all else gave way.
func (f *finder) checkRoom(b draft.Border) error {
	perCell := float64(draft.BytesPerCell)
	if !search.IsLarge(f.Problem) {
		perCell += sat.BytesPerVar
	}
	return f.Room.Check(draft.Cells(f.Problem, b)*perCell, "a search over %d generations", f.Problem.Back)
}

// solveWhole gives a whole search a turn, with a room for its solvers.
func (f *finder) solveWhole(ctx context.Context, w *whole, effort int64, room budget.Room) (search.Result, error) {
	if w.portfolio != nil {
		forced := f.forced.literals(w.draft, w.circuit)
		for _, solver := range w.portfolio.Solvers {
			solver.Room = room.Share(len(w.portfolio.Solvers))
			solver.AddUnits(forced)
		}
		answer, winner := w.portfolio.Solve(ctx, effort)
		return w.conclude(ctx, answer, winner)
	}

	d := w.draft
	seats, err := search.Seat(f.Threads, d.SolverBytes(d.Size), room)
	if err != nil {
		return search.Result{}, err
	}
	storage := f.takeSpare()
	w.circuit = &storage.circuit
	if err := d.Build(ctx, w.circuit, draft.Window{Ahead: d.Area, Alone: true}); err != nil {
		return search.Result{}, err
	}
	forced := f.forced.literals(d, w.circuit)
	answer, winner, portfolio := f.Solve(ctx, storage.solver, d, w.circuit, seats, effort, forced...)
	w.portfolio = portfolio
	if answer != sat.Undecided {
		defer f.keepSpare(storage)
	}
	return w.conclude(ctx, answer, winner)
}

// conclude turns the solvers' answer into a result, and puts a solution in the draft.
func (w *whole) conclude(ctx context.Context, answer sat.Answer, winner *sat.Solver) (search.Result, error) {
	switch answer {
	case sat.Undecided:
		return search.Result{}, ctx.Err()
	case sat.Unsatisfiable:
		return search.Refuted(w.circuit, w.draft.Area), nil
	}
	w.draft.Accept(w.circuit, winner.Value)
	return search.Result{Verdict: search.Found}, nil
}

// resume returns the paused search with a border, or else a new one.
func (f *finder) resume(ctx context.Context, b draft.Border) (*whole, error) {
	if w := f.paused[b]; w != nil {
		delete(f.paused, b)
		return w, nil
	}
	// Paused searches give way, unless the new one leaves as much again for what it learns.
	bytes := draft.Cells(f.Problem, b) * (draft.BytesPerCell + sat.BytesPerVar)
	if !f.freeRoom().Fits(2 * bytes) {
		f.dropPaused()
		f.stopProbing()
	}
	d, err := draft.New(ctx, f.Problem, b, f.freeRoom())
	return &whole{draft: d}, err
}

// pause keeps a search for its next turn, if that leaves half of the room for the others.
func (f *finder) pause(b draft.Border, w *whole) {
	w.bytes = w.draft.Bytes() + w.portfolio.Bytes()
	if !f.Room.Fits(2*(f.pausedBytes()+w.bytes) + sat.LeastLearnedBytes) {
		return
	}
	if f.paused == nil {
		f.paused = map[draft.Border]*whole{}
	}
	f.paused[b] = w
}

// dropPaused makes each search start again at its next turn.
func (f *finder) dropPaused() {
	f.paused = nil
	for _, s := range f.shallow {
		s.paused = nil
	}
}

// pausedBytes returns the memory of the paused searches, with those of the shallow ones and the probes.
func (f *finder) pausedBytes() (total float64) {
	if f.natural != nil {
		total += f.natural.Bytes()
	}
	for _, s := range f.shallow {
		total += s.pausedBytes()
	}
	for _, p := range f.probes {
		total += p.bytes()
	}
	for _, w := range f.paused {
		total += w.bytes
	}
	return total
}

// freeRoom returns the room that the paused searches leave.
func (f *finder) freeRoom() budget.Room { return f.Room.After(f.pausedBytes()) }
