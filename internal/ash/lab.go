package ash

import (
	"context"
	"errors"
	"image"
	"sync"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/hashlife"
	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Lab studies patterns under one rule, and remembers the shapes that it has met.
// It serves one goroutine, within one call of Study.
type Lab struct {
	ctx     context.Context
	rule    rule.Rule
	threads int
	memory  budget.Memory
	granted int // the most bytes of the heap that the work has been allowed
	// Progress, if set, is told now and then of the generation that a run has reached.
	Progress func(generation int)

	// work counts what has been done outside the tiles, in rough nanoseconds. The context is next looked at at pollAt.
	work, pollAt int64

	shapes map[string]finding
	key    []byte
	cells  Cells // scratch
	held   int   // the cells in shapes
	fresh  int   // the cells in the cycles that were made since the pattern was last taken apart
	// steps counts the cells that have been stepped one by one. The search for a cycle stops once it passes allowed.
	steps, allowed int
	// mostLoose is the most clusters that are gathered into larger objects.
	mostLoose int
	// The engines are nil until they are needed.
	engine *tiles.Engine
	hash   *hashlife.Engine
}

// An abort is the panic that takes an error from deep in a lab's work up to Study.
type abort struct{ err error }

// Study calls work with a lab for a rule, which must be isotropic and must not have B0.
//
// If ctx ends or memory runs out, the lab's method that is running does not return: work is unwound,
// and Study returns the cause. So no caller can mistake half of a result for the whole.
func Study(ctx context.Context, r rule.Rule, threads int, memory budget.Memory, work func(*Lab) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	l := &Lab{ctx: ctx, rule: r, threads: threads, memory: memory, shapes: map[string]finding{}, mostLoose: forever}
	defer l.close()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	return work(l)
}

func (l *Lab) close() {
	if l.engine != nil {
		l.engine.Close()
	}
	if l.hash != nil {
		l.hash.Close()
	}
}

// must ends the study if there is an error.
func must(err error) {
	if err != nil {
		panic(abort{err})
	}
}

// pollEvery is the work between two looks at the context, in rough nanoseconds.
// A look takes some ten, and the estimates of work may be a hundred times too low without harm.
const pollEvery = 1_000_000

// Spend counts so many rough nanoseconds of work, and ends the study if its context has ended.
// Every loop whose length the input decides must call it.
func (l *Lab) Spend(nanoseconds int) {
	l.work += int64(nanoseconds)
	if l.work >= l.pollAt {
		l.poll()
	}
}

func (l *Lab) poll() {
	l.pollAt = l.work + pollEvery
	must(l.ctx.Err())
}

// The memory limit is shared out. Go's heap may grow to twice what is in use, and the engines lie outside it.
const (
	// bytesPerCell covers all the lists that taking a pattern apart makes, with their garbage.
	bytesPerCell = 200
	// engineShare is what the limit is divided by, to give that of the tiles.
	engineShare = 2
	// storeShare is the same for each store that outlasts a look at the pattern: of shapes, checkpoints and the like.
	storeShare = 8
)

// need ends the study unless so many bytes of the heap are within the limit, beside the engines.
func (l *Lab) need(bytes int, what string) {
	if !l.fits(bytes) {
		must(l.memory.Check(float64(bytes+l.engineBytes()), "%s", what))
	}
}

// fits reports whether need would return. If so, the engines leave those bytes to the heap from then on.
func (l *Lab) fits(bytes int) bool {
	if bytes <= l.granted {
		return true
	}
	if !l.memory.Fits(float64(bytes + l.engineBytes())) {
		return false
	}
	l.granted = bytes
	return true
}

func (l *Lab) engineBytes() (bytes int) {
	if l.engine != nil {
		bytes += int(l.engine.Bytes())
	}
	if l.hash != nil {
		bytes += int(l.hash.Bytes())
	}
	return bytes
}

// Keep ends the study unless a store of so many bytes is within its share of the limit.
func (l *Lab) Keep(bytes int, what string) {
	if !l.canKeep(bytes) {
		must(l.memory.Exceeded(what))
	}
}

// canKeep reports whether Keep would return.
func (l *Lab) canKeep(bytes int) bool { return l.memory.Fits(float64(bytes * storeShare)) }

// share returns an engine's limit: a fraction of the whole, but no more than the heap and the engines have left it.
// The default limit is half of the system's memory, which leaves room enough.
func (l *Lab) share(oneIn int, own int64) budget.Memory {
	if l.memory <= 0 {
		return l.memory
	}
	left := int64(l.memory) - int64(l.granted+l.engineBytes()) + own
	return budget.Memory(max(1, min(int64(l.memory)/int64(oneIn), left)))
}

// load puts cells into the tiles.
func (l *Lab) load(cells Cells) {
	if l.engine == nil {
		l.engine = tiles.New(tiles.Options{Stepper: stepperOf(l.rule), Threads: l.threads})
	}
	l.engine.SetLimit(l.share(engineShare, l.engine.Bytes()))
	l.mustFit(l.engine.Reset(l.ctx, cells))
}

func (l *Lab) advance(generations int) {
	_, err := l.engine.Advance(l.ctx, int64(generations))
	l.mustFit(err)
}

// mustFit is must for an engine's error. It names the whole limit, where the engine knows only its share.
func (l *Lab) mustFit(err error) {
	if errors.Is(err, budget.ErrMemory) {
		err = l.memory.Exceeded("the pattern's area")
	}
	must(err)
}

// unordered returns the cells of the tiles and of some other bodies, in storage that the next call uses again.
func (l *Lab) unordered(others []Body) []image.Point {
	l.cells = l.cells[:0]
	for cursor, more := 0, true; more; {
		before := len(l.cells)
		if before > copiedAtOnce && cap(l.cells)-before < copiedAtOnce { // append would copy them all at once
			l.cells = l.appendMoved(make(Cells, 0, before+before/2+copiedAtOnce), l.cells, image.Point{})
		}
		l.cells, cursor, more = l.engine.AppendCells(l.cells, cursor)
		l.need(bytesPerCell*len(l.cells), "taking the pattern apart")
		l.Spend(4 * (len(l.cells) - before))
	}
	for _, b := range others {
		l.cells = b.AppendAt(l.cells, 0)
	}
	return l.cells
}

// present is unordered, but in reading order.
func (l *Lab) present(others ...Body) Cells { return l.Sorted(l.unordered(others)) }

var lifeStepper = sync.OnceValue(func() *step.Stepper { return step.NewStepper(rule.Life(), rule.Life()) })

// stepperOf returns a stepper. Making one takes longer than a small pattern does to settle, so Life's is shared.
func stepperOf(r rule.Rule) *step.Stepper {
	if r == rule.Life() {
		return lifeStepper()
	}
	return step.NewStepper(r, r)
}
