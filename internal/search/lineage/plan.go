package lineage

import (
	"context"
	"time"
)

// The iterations of belief propagation in a pass over the whole target. They grow from pass to pass.
const (
	// The first pass for a near ancestor gets about quickWork, which is a few hundredths of a second.
	quickWork = 100_000
	// Within that, a first pass has from leastIterations to firstIterations, and on a crowded target always the latter.
	// With fewer, it does no better than a climb. With more, an easy target waits for nothing.
	leastIterations = 20
	firstIterations = 60
	// iterationGrowth is the factor from one pass to the next. With less, much work goes to passes that are outdone.
	// With more, the answer is long the same.
	iterationGrowth = 3
	// They end at fullIterations. With fewer, most tries have flaws. Twice as many gain less than a second try does.
	fullIterations = 150
	// But a large crowded target gains nothing from a second try, and its passes go on to longestIterations.
	longestIterations = 1000
)

const (
	// learningWork is about what it takes to learn the thorough prior. A search that does less has no use for it.
	learningWork = 200_000
	// A try with under advisedIterations is too short for the generation before to be heard.
	advisedIterations = 30
	// mostNoise is the most that a try has, as belief.Job counts it.
	// With less, tries repeat. With more, they are worse.
	mostNoise = 0.1
	// A climb comes before the first pass, and on a large target before each short one until some pass beats it.
	// It gets a unit of work for each workPerClimbing of that pass.
	// With fewer, it delays the pass. With more, it gains too little.
	workPerClimbing = 3
	// A small target gets no patches toward a near ancestor after its first unpatchedPasses.
	// A patch takes about as long as a pass there, and at first gains far less.
	// With more, a few wrong cells would wait for their correction.
	unpatchedPasses = 5

	// A near ancestor with a wrong cell in each farCells active ones is far off, so the other style gets one pass in
	// otherStyleEvery. Nearer than that, the style that got there is the right one.
	farCells        = 12
	otherStyleEvery = 3
	// passTimeShare is the most of the time before a deadline that a pass is planned to take.
	// With more, it may be cut short and lost, or leave no time for patches.
	passTimeShare = 0.7
)

// A plan is how a pass anneals.
type plan struct {
	style      style
	iterations int
	// thorough takes the prior that knows the children, which must first be learned.
	thorough bool
	// advised gives the generation before each layer a say. That takes twice the work, and leaves far fewer flaws.
	advised bool
	noise   float64
	// number counts the passes before it.
	number int
	// climbing is the work of a climb that comes first, or 0.
	climbing int64
}

// A planner decides on the passes over the whole target. The search's mutex guards it.
type planner struct {
	// suited is the style that suits the target as a whole.
	suited style
	// passes counts those that have begun, and last is the plan of the last one.
	passes int
	last   plan
	// lastTook is how long the last one to end took, and gaveBest says that some pass has given the best history.
	lastTook time.Duration
	gaveBest bool
}

// nextPlan returns the plan of the next pass over the whole target. With false, at most its climb is to be made.
func (w *worker) nextPlan(ctx context.Context) (plan, bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	p := plan{style: w.nextStyle(), number: w.passes}
	p.iterations = w.fittingDeadline(ctx, w.nextIterations(p.style))
	if p.iterations == 0 {
		return p, false
	}
	work := int64(w.Active) * int64(w.Layers) * int64(p.iterations)
	isFirst := w.passes == 0
	isClimbAhead := w.isLarge() && !w.gaveBest && p.iterations < fullIterations
	if w.mayClimb && (isFirst || isClimbAhead) {
		p.climbing = 1 + work/workPerClimbing
	}
	isLaterNatural := !isFirst && p.style == natural
	isWorthLearning := w.spent.Load()+work/2 >= learningWork
	p.thorough = w.mayLearn && isWorthLearning && (w.Layers > 1 || isLaterNatural)
	p.advised = p.iterations >= advisedIterations && (!isFirst || w.isLarge())
	if isLaterNatural {
		p.noise = mostNoise * w.random.Float64()
	}
	w.passes++
	w.last = p
	return p, w.sectorSide > 0
}

func (w *worker) nextStyle() style {
	if w.goal == Exact {
		return natural
	}
	isFar := w.best.wrong*farCells > w.Active
	isLongCrowded := w.suited == crowded && w.isLarge()
	if isFar && !isLongCrowded && w.last.iterations >= fullIterations && w.passes%otherStyleEvery == 0 {
		return w.suited.other()
	}
	return w.suited
}

func (w *worker) nextIterations(s style) int {
	switch {
	case w.passes > 0 && s == crowded && w.isLarge():
		return min(iterationGrowth*w.last.iterations, longestIterations)
	case w.passes > 0:
		return min(iterationGrowth*w.last.iterations, fullIterations)
	case w.goal == Near && s == natural:
		return max(leastIterations, min(quickWork/max(1, w.Active*w.Layers), firstIterations))
	case w.goal == Exact && w.isLarge() && w.Layers > 1: // no later pass comes back to a layer that has no flaw
		return fullIterations
	}
	return firstIterations
}

// fittingDeadline returns as many of some iterations as a large target has time for, going by the last pass.
// That is 0 if they are too few to outdo that pass.
func (w *worker) fittingDeadline(ctx context.Context, iterations int) int {
	deadline, ok := ctx.Deadline()
	if !ok || w.goal == Exact || !w.isLarge() || w.lastTook == 0 {
		return iterations
	}
	fitting := passTimeShare * float64(w.last.iterations) * float64(time.Until(deadline)) / float64(w.lastTook)
	switch {
	case fitting >= float64(iterations):
		return iterations
	case fitting > float64(w.last.iterations):
		return int(fitting)
	}
	return 0
}

// endPass notes how long a pass took, and whether it has beaten the best history.
func (s *Search) endPass(p plan, took time.Duration, gaveBest bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.lastTook = took
	s.gaveBest = s.gaveBest || gaveBest
	if gaveBest && s.goal == Near {
		s.suited = p.style
	}
}

// patchShare returns how much work patches get, for each unit that a pass took.
// They get the most where passes gain the least: on a large target or a crowded parent, once the passes are long.
func (s *Search) patchShare(p plan) float64 {
	isLong := p.iterations >= fullIterations
	if p.style == crowded && s.isLarge() {
		isLong = p.iterations >= 2*fullIterations
	}
	isRefilled := p.style == crowded && s.Layers == 1
	switch {
	case p.iterations < advisedIterations:
		return 0
	case s.isLarge() && s.goal == Exact, isLong && (s.isLarge() || isRefilled):
		return 3
	case s.goal == Exact:
		return 1
	case !s.isLarge() && p.number < unpatchedPasses:
		return 0
	}
	return 0.1
}
