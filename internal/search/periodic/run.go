package periodic

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The shares of the time that the lanes get. A greater share makes a lane quicker where it is the best, and all other
// searches slower.
const (
	mainShare = 12
	// shipShare takes its place for a ship, where the solver is seldom quicker, and scouts need little.
	shipShare  = 30
	scoutShare = 2
	cdclShare  = 2
	// givenCDCLShare is for a problem with given cells. Backtracking meets those only row by row.
	givenCDCLShare = 24
)

const (
	// In runLanes, a lane's time slice is the work of all lanes in the stage, divided by slicesPerDoubling. It is at
	// least leastSlice and at most mostSlice, in rough nanoseconds. With shorter slices, threads wait more for each
	// other. With longer ones, a lane that would end at once waits for the others, and progress is shown late.
	leastSlice        = 500_000
	mostSlice         = 100_000_000
	slicesPerDoubling = 8
	// headStart is the work that the main lane does alone. With less, trivial problems pay for setting up the others.
	headStart = 2_000_000

	// The parts of the room. The side room is for the solver, or for the objects that have been listed.
	mainRoomShare  = 0.6
	scoutRoomShare = 0.1
	sideRoomShare  = 0.3

	// A checkpoint is saved after leastSaveInterval, or after saveCostFactor times as long as the last one took.
	leastSaveInterval = time.Second
	saveCostFactor    = 50
)

// The stages of a search. Checkpoints hold these numbers.
const (
	seekingAny = iota
	seekingGoal
	complete
)

// A run is the state of a task.
type run struct {
	Task
	tables tableCache
	title  string // of its stored form

	stage  int
	plan   plan
	main   *treeLane
	scouts *treeLane
	solver *cdclLane // may be nil

	hasFound    bool
	objects     []Object
	count       big.Int
	listed      map[Identity]bool
	listedBytes float64
	farthest    *grid.Grid
	reach       int
	// isStopped says that the caller wants no more, or that no more objects can be listed,
	// and outgrown that it is for lack of memory.
	isStopped bool
	outgrown  error

	nextSave time.Time
}

// Run works on a task until it is complete, its Yield returns false, or ctx ends.
// With an error, the outcome has what had been found by then.
func Run(ctx context.Context, task Task) (Outcome, error) {
	r := newRun(task, checkpointTitle)
	defer r.closeLanes()
	if r.Resume == nil {
		r.begin(seekingAny, plan{})
	} else if err := r.read(ctx, r.Resume); err != nil {
		return Outcome{}, err
	}
	return r.finish(ctx)
}

func newRun(task Task, title string) *run {
	r := &run{Task: task, title: title, listed: map[Identity]bool{}, nextSave: time.Now().Add(leastSaveInterval)}
	r.Threads = budget.Threads(r.Threads)
	r.Keep = max(1, r.Keep)
	return r
}

// finish goes through the stages that are left, unless the run is stopped.
func (r *run) finish(ctx context.Context) (Outcome, error) {
	var stopped error
	for r.stage != complete && !r.isStopped && stopped == nil {
		if err := r.runLanes(ctx); err != nil {
			return r.outcome(), err // a part may have lost what it found, so this is not saved
		}
		switch {
		case !r.isStageOver():
			stopped = ctx.Err()
		case r.stage == seekingAny && r.hasFound && r.Goal != Any:
			r.begin(seekingGoal, plan{})
		default:
			r.begin(complete, plan{})
		}
	}
	return r.outcome(), cmp.Or(r.save(), stopped, r.outgrown)
}

// stageGoal returns what the lanes are to search for.
func (r *run) stageGoal() Goal {
	switch {
	case r.stage == seekingAny:
		return Any
	case r.Goal == Count && r.Problem.Glide: // a pattern may be in several parts
		return tree.Each
	}
	return r.Goal
}

// begin sets up the lanes of a stage. It chooses a plan, unless one is given.
func (r *run) begin(stage int, given plan) {
	r.closeLanes()
	r.stage = stage
	p, goal := r.Problem, r.stageGoal()
	r.plan = cmp.Or(given, choosePlan(p, goal, r.only))
	r.main = &treeLane{run: r, goal: goal, room: r.roomShare(mainRoomShare), isMain: true}
	r.scouts = &treeLane{run: r, goal: goal, room: r.roomShare(scoutRoomShare)}
	r.solver = nil
	if stage == complete {
		return
	}
	r.main.parts = r.plan.parts(p)
	if r.only == "" && goal != Count && goal != tree.Each {
		r.scouts.parts = scouts(p, goal)
	}
	suitsSolver := r.only == "" && r.plan.method != byRows || r.only == byCDCL
	if suitsSolver && (goal == Any || goal == Least && r.Keep == 1) {
		r.solver = &cdclLane{run: r, goal: goal}
	}
}

func (r *run) roomShare(share float64) budget.Room { return r.Room.After((1 - share) * r.Room.Bytes()) }

func (r *run) sideRoom() budget.Room { return r.roomShare(sideRoomShare) }

func (r *run) closeLanes() {
	if r.main != nil {
		r.main.close()
		r.scouts.close()
	}
}

func (r *run) isStageOver() bool {
	isRefuted := r.solver != nil && r.solver.hasRefuted
	return r.stage == seekingAny && r.hasFound || r.main.isOver() || isRefuted
}

// scheduled is a lane, with its share of the time and the work that it has had.
type scheduled struct {
	lane
	share, had int
}

// runLanes runs the lanes until the stage is over, or the run is stopped. The next slice goes to the lane that has had
// the least for its share.
func (r *run) runLanes(ctx context.Context) error {
	lanes := []*scheduled{{r.main, mainShare, -headStart}, {r.scouts, scoutShare, 0}}
	if r.Problem.Moves() && !r.Problem.HasGiven() {
		lanes[0].share = shipShare
	}
	switch {
	case r.solver == nil:
	case r.only == byCDCL:
		lanes = []*scheduled{{r.solver, cdclShare, 0}}
	case r.Problem.HasGiven():
		lanes = append(lanes, &scheduled{r.solver, givenCDCLShare, 0})
	default:
		lanes = append(lanes, &scheduled{r.solver, cdclShare, 0})
	}
	for total := 0; !r.isStageOver() && !r.isStopped && ctx.Err() == nil; {
		lanes = slices.DeleteFunc(lanes, func(e *scheduled) bool { return e.isOver() })
		next := slices.MinFunc(lanes, func(a, b *scheduled) int { return cmp.Compare(a.had/a.share, b.had/b.share) })
		slice := min(max(total/slicesPerDoubling, leastSlice), mostSlice)
		work, err := next.advance(ctx, cmp.Or(r.sliceWork, slice))
		if err != nil {
			return err
		}
		next.had += work
		total += work
		r.report()
		if r.Save != nil && time.Now().After(r.nextSave) && !r.isStageOver() {
			if err := r.save(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) outcome() Outcome {
	o := Outcome{IsComplete: r.stage == complete, Count: &r.count, Farthest: r.farthest}
	if r.Goal != All {
		o.Objects = r.objects
	}
	return o
}

func (r *run) report() {
	if r.Report != nil {
		r.Report(Status{Outcome: r.outcome(), Done: r.main.done})
	}
}

// save gives a checkpoint to the caller, if that wants one.
func (r *run) save() error {
	if r.Save == nil {
		return nil
	}
	start := time.Now()
	err := r.Save(r.write)
	r.nextSave = time.Now().Add(max(leastSaveInterval, saveCostFactor*time.Since(start)))
	return err
}
