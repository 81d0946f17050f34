// Package lineage goes back many generations, by preferring parents that look as if they had evolved.
//
// Most parents of a pattern are crowded, and have no parent themselves. But a pattern that has evolved has a parent
// that has evolved too. So each generation is the likeliest under a prior that was learned from the rule: belief
// propagation anneals it, and the solver mends the few cells that come out wrong. A beam search chooses among several
// tries at each generation, and the best history is redone in patches where it is still wrong.
//
// It is a heuristic. It finds ancestors, and near ones, but its failure shows nothing.
//
//	lineage.go   the search, its turns, and the best history
//	worker.go    one thread's passes and patches
//	plan.go      how much effort each pass gets
//	beam.go      the tries that are kept for each generation
//	try.go       one try: anneal, splice, mend and judge
//	anneal.go    a generation as jobs for package belief
//	splice.go    the best parts of two tries
//	mend.go      the solver's repair of one flaw
//	patch.go     improving the best history around a wrong cell
//	refill.go    improving a crowded parent along strips
//	strip.go     the best cells for one strip
//	climb.go     a first near ancestor, by flipping single cells
//	style.go     the settings for natural targets, and for crowded ones
//	lesson.go    the priors that are kept for a rule
//	world.go     grids in any world, and their flaws
package lineage

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Goal is what a search looks for.
type Goal int

// The goals.
const (
	// Exact asks for an ancestor. The search goes no further back from a generation that has flaws.
	Exact Goal = iota
	// Near asks for the ancestor whose outcome has the fewest wrong cells.
	Near
)

// WorkPerConflict is how much work takes about as long as one conflict of the solver.
// The unit of work is one update of one cell's belief. Work is counted and not timed, so that runs repeat.
// Only a search for a near ancestor that has a deadline looks at the clock.
const WorkPerConflict = 20

const (
	// spareRings is how many rings an ancestor on the plane may use, beside one for each generation.
	// With fewer, the margin cuts off natural ones. More only take memory.
	spareRings = 5
	// largeCells is the most active cells of a target that a beam searches well as a whole. In a larger one, each try
	// goes wrong somewhere, so most of the work goes to patches. A smaller one has no room for a patch.
	largeCells = 2000
	// mostNearLayers is the most generations over which a near ancestor is annealed.
	// Over more, one flaw spoils the whole outcome, and only the solver's corrections are of use.
	mostNearLayers = 64

	// keptGrids is how many grids of each layer are held: those in the pools, as many again that only the nodes of
	// earlier layers still use, and a few more.
	keptGrids = 2*int(styles)*poolSize + 8
	// gridBytes is the memory of a grid beside its cells.
	gridBytes = 100
	// pointerBytes is the memory for one layer of one history, and scratchBytes for each cell of a worker's layer.
	pointerBytes = 8
	scratchBytes = 16
)

// A Search looks for an ancestor, or for a near one. Each turn goes on from where the last one ended.
type Search struct {
	world
	goal    Goal
	status  *search.Status
	lessons [2]*lesson // for an even and an odd layer
	// Active counts the target's active cells.
	Active int
	// sectorSide is 0 if the search does not anneal. mayLearn and mayClimb say that there is memory for the thorough
	// priors, and for a climb.
	sectorSide int
	mayLearn   bool
	mayClimb   bool
	bytes      float64

	workers []*worker
	beams   [styles]*beam
	spent   atomic.Int64
	granted int64

	mutex sync.Mutex
	planner
	// best is the best history, which has been tried back to the layer floor. It is nil until there is one.
	floor int
	best  *node
	// reported is the distance that the status has from this search.
	reported int
}

// New returns a search that has had no turn. If Contradictory is set in it, there is no ancestor to look for.
func New(ctx context.Context, task search.Task, goal Goal) (*Search, error) {
	st := task.Problem
	border := draft.Confine(st, max(st.Back+spareRings, st.KnownMargin()))
	d, err := draft.New(ctx, st, border, task.Room)
	if err != nil {
		return nil, err
	}
	s := &Search{world: newWorld(ctx, d), goal: goal, status: task.Status, floor: st.Back}
	if err := s.seatWorkers(task); err != nil {
		return nil, err
	}
	for parity := range s.lessons {
		s.lessons[parity] = lessonOf(st.Phases().From(uint(parity)))
	}

	base := make(history, st.Back+1)
	empty := grid.New(d.Area.Dx(), d.Area.Dy())
	for layer := range base {
		base[layer] = empty
	}
	base[0], base[st.Back] = d.Known(ctx), d.Target(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.Active = Active(base[st.Back])
	s.suited = s.styleFor(base[st.Back], rect.Grow(st.Frame(), naturalReach))
	for i := range s.beams {
		s.beams[i] = newBeam(patch{ceiling: st.Back, top: d.Area}, base, goal)
	}
	if goal == Near {
		s.reported = base[st.Back].Population()
		s.offer(0, s.judge(ctx, s.beams[natural], base, 0))
	}
	return s, ctx.Err()
}

// seatWorkers shares out the memory. If it is short, there are fewer workers, and they anneal smaller sectors.
func (s *Search) seatWorkers(task search.Task) error {
	held := s.Draft.Bytes() + s.beamBytes()
	own := float64(s.Size)*scratchBytes + s.menderBytes()
	if s.goal == Near && s.Layers == 1 {
		own += 2 * fillerBytes
	}
	if err := task.Room.Claim(held+own, "a search over %d x %d cells", s.Area.Dx(), s.Area.Dy()); err != nil {
		return err
	}
	room := task.Room.After(held)
	s.mayLearn = room.Fits(2 * (lessonBytes + own))
	if s.mayLearn {
		held += lessonBytes
		room = room.After(lessonBytes)
	}
	s.mayClimb = s.goal == Near && s.Layers <= mostClimbedLayers && room.Fits(2*(own+s.climberBytes()))
	if s.mayClimb {
		own += s.climberBytes()
	}
	s.sectorSide = s.fittingSector(room.After(own))
	if s.sectorSide > 0 {
		own += annealerBytes(s.Area.Size(), s.sectorSide)
	} else if s.goal == Exact { // it has no other way
		return room.Exceeded("annealing")
	}
	for i := range search.Fitting(task.Threads, own, room) {
		s.workers = append(s.workers, newWorker(s, task, i))
	}
	s.bytes = held + own*float64(len(s.workers))
	return nil
}

// beamBytes returns the memory of the beams. Each node has a history, so that grows with the square of the layers.
func (s *Search) beamBytes() float64 {
	layers := float64(s.Layers + 1)
	perNode := gridBytes + float64(s.Size)/8
	if s.isAnnealed() {
		perNode += pointerBytes * layers
	}
	return float64(keptGrids) * layers * perNode
}

// isAnnealed reports whether the search makes passes, if it has the memory.
func (s *Search) isAnnealed() bool { return s.goal == Exact || s.Layers <= mostNearLayers }

// fittingSector returns the side of the widest sector that can be annealed in a room, or 0.
func (s *Search) fittingSector(room budget.Room) int {
	if !s.isAnnealed() {
		return 0
	}
	for side := widestSector; side >= narrowestSector; side = side * 2 / 3 {
		if room.Fits(annealerBytes(s.Area.Size(), side)) {
			return side
		}
	}
	return 0
}

// Bytes returns the most memory that the search takes.
func (s *Search) Bytes() float64 { return s.bytes }

// Active returns how many cells of a grid are active: near enough to a live one to be annealed.
func Active(g *grid.Grid) int { return dilate(g, naturalReach).Population() }

// IsCrowded reports whether the target is less likely than a random grid to have evolved. It is for before a turn.
func (s *Search) IsCrowded() bool { return s.suited == crowded }

func (s *Search) isLarge() bool { return s.Active > largeCells }

// Best returns the best ancestor in a grid over the area, or nil if the search has not yet tried layer 0.
// Wrong is 0 if that is exact. If the goal is Near, it counts the wrong cells of the outcome.
func (s *Search) Best() (ancestor *grid.Grid, wrong int) {
	floor, best := s.leader()
	if floor > 0 {
		return nil, 0
	}
	return best.history[0], best.wrong
}

// Reached returns how many generations the search has gone back with no flaw. Its goal must be Exact.
func (s *Search) Reached() int {
	floor, best := s.leader()
	return s.Layers - firstExact(floor, best)
}

// firstExact returns the earliest layer of a history that leads to the target, given the earliest that was tried.
func firstExact(floor int, n *node) int {
	if n != nil && n.wrong > 0 {
		return floor + 1
	}
	return floor
}

func (s *Search) leader() (floor int, best *node) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.floor, s.best
}

func (s *Search) isDone() bool {
	floor, best := s.leader()
	return floor == 0 && best.wrong == 0
}

// offer keeps a node of a layer as the best, if it is, and reports that.
func (s *Search) offer(layer int, n *node) bool { return s.replace(layer, nil, n) }

// replace is offer, but also keeps a node that was made from the best one, and is no worse.
func (s *Search) replace(layer int, old, n *node) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if layer > s.floor || s.goal == Near && layer > 0 {
		return false
	}
	keepsUp := old != nil && old == s.best && n.wrong <= old.wrong
	if layer == s.floor && !n.isBetter(s.best) && !keepsUp {
		return false
	}
	s.floor, s.best = layer, n
	if s.goal == Near {
		s.status.Distance.Add(int64(n.wrong - s.reported))
		s.reported = n.wrong
	} else {
		s.status.Reached.Store(int64(s.Layers - firstExact(layer, n)))
	}
	return true
}

// Run gives the search a turn of some work, which may be sat.Forever. It ends early once the ancestor is exact.
// A pass that has begun is finished, and the excess comes out of the next turn.
func (s *Search) Run(ctx context.Context, work int64) error {
	s.granted += min(work, sat.Forever-s.granted)
	turn, stop := context.WithCancel(ctx)
	defer stop()
	if s.isLarge() {
		s.runTogether(turn, stop)
	} else {
		s.runApart(turn, stop)
	}
	if s.isDone() {
		return nil
	}
	return ctx.Err()
}

// runApart has each thread make passes of its own over a small target.
// A thread does not wait for the last pass of the turn to end, but starts another. The beam keeps what is done of it.
func (s *Search) runApart(ctx context.Context, stop func()) {
	var ended atomic.Int64
	s.onAllWorkers(stop, func(w *worker) {
		for s.goesOn(ctx) {
			w.wholePass(ctx, 1)
			w.improve(ctx)
		}
		if ended.Add(1) == int64(len(s.workers)) {
			stop()
		}
		for s.sectorSide > 0 && !s.isDone() && ctx.Err() == nil {
			w.wholePass(ctx, 1)
		}
	})
}

// runTogether has all threads share each pass over a large target, and then each take patches of its own.
// The first worker plans the passes, and makes the next once its own share of the patches is done.
func (s *Search) runTogether(ctx context.Context, stop func()) {
	first := s.workers[0]
	for s.goesOn(ctx) {
		if first.patchWork <= 0 {
			first.wholePass(ctx, len(s.workers))
			share := 1 + first.patchWork/int64(len(s.workers))
			for _, w := range s.workers {
				w.patchWork = share
			}
		}
		s.onAllWorkers(stop, func(w *worker) { w.improve(ctx) })
	}
}

// onAllWorkers has each worker do something, and calls stop when one of them has found an exact ancestor.
func (s *Search) onAllWorkers(stop func(), do func(*worker)) {
	var group sync.WaitGroup
	for _, w := range s.workers {
		group.Go(func() {
			do(w)
			if s.isDone() {
				stop()
			}
		})
	}
	group.Wait()
}

func (s *Search) goesOn(ctx context.Context) bool {
	return !s.isDone() && s.spent.Load() < s.granted && ctx.Err() == nil
}
