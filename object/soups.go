package object

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/soup"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// Soup returns Catagolue's soup of the given number: the SHA-256 of the seed and the number, as 16 x 16 cells.
func Soup(seed string, number int64) *life.Pattern {
	g := grid.New(soup.Side, soup.Side)
	for _, p := range soup.Cells(nil, seed, number) {
		g.Set(p.X, p.Y, true)
	}
	return (*life.Pattern)(pattern.Hide(pattern.New(g)))
}

// SoupOptions says how to search. The zero value is the default.
type SoupOptions struct {
	Rule life.Rule
	// Resume, if set, is an earlier tally of some of the same soups. They are not run again.
	Resume *Tally
	// Checkpoint, if set, is given the tally of the soups that are done, every two seconds or so, on one goroutine at
	// a time. Its error ends the search.
	Checkpoint func(*Tally) error
	// Progress, if set, is told often how many soups are done, on one goroutine at a time.
	Progress func(soups int64)
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
}

const (
	// blockSoups is how many soups a thread takes at a time. With fewer, the threads would wait for the lock.
	// With more, they would finish further apart.
	blockSoups = 128
	// handInEvery is how long a thread keeps finished soups to itself, at most, before it starts another.
	// Under a slow rule, a block takes far longer than progress and checkpoints can wait.
	handInEvery = 250 * time.Millisecond
	// checkpointEvery is the time between two checkpoints: what a crash may lose. Each holds all threads up.
	checkpointEvery = 2 * time.Second
	// threadMemory is the bytes of the limit for which another thread is started. Less would not hold a large soup.
	threadMemory = 64 << 20
)

// Soups takes the census of a seed's soups in a range. The result does not depend on the
// number of threads, and tallies of several ranges merge into that of the whole. Opts may be nil.
//
// If ctx ends first, Soups returns its error, and the tally of the soups that are done, which may be none.
func Soups(ctx context.Context, seed string, soups Range, opts *SoupOptions) (*Tally, error) {
	s := &search{}
	if opts != nil {
		s.SoupOptions = *opts
	}
	d := openRule(s.Rule)
	if err := ash.CheckRule(d.Rule, d.Topology); err != nil {
		return nil, err
	}
	if err := soups.check(); err != nil {
		return nil, err
	}
	s.rule = d.Rule
	s.total = newLedger(seed, s.Rule)
	s.todo = []Range{soups}
	if s.Resume != nil {
		if err := s.resume(soups); err != nil {
			return nil, err
		}
	}
	err := meter.Run(ctx, budget.Memory(s.MaxMemory), s.checkSettles)
	if err != nil && errors.Is(err, ctx.Err()) {
		return s.total.tally(), err
	} else if err != nil {
		return nil, err
	}
	s.saved = time.Now()
	memory := budget.Memory(s.MaxMemory).Bytes()
	threads := min(int64(budget.Threads(s.Threads)), (soups.To-soups.From)/blockSoups+1, memory/threadMemory+1)
	if threads == 1 {
		err = s.work(ctx, budget.Memory(memory))
		return s.total.tally(), err
	}
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() error { return s.work(ctx, budget.Memory(memory/threads+1)) })
	}
	err = group.Wait()
	return s.total.tally(), err
}

// A search is one call of Soups.
type search struct {
	SoupOptions
	rule rule.Rule

	mutex sync.Mutex
	total *ledger
	todo  []Range
	saved time.Time
}

func (s *search) resume(soups Range) error {
	if err := s.total.merge(s.Resume); err != nil {
		return err
	}
	for _, done := range s.total.ranges {
		if done.From < soups.From || done.To > soups.To {
			return fmt.Errorf("the earlier census has %v, and this search is only of %v", done, soups)
		}
	}
	s.todo = s.total.tally().Missing(soups)
	return nil
}

// checkSettles tries the seed's first soups, so that a rule in which soups explode is refused at once.
func (s *search) checkSettles(m *meter.Meter) error {
	const tried, tooMany = 40, 4
	if s.rule == rule.Life() {
		return nil
	}
	runner := soup.NewRunner(ash.NewRecogniser(m, s.rule))
	unsettled := 0
	for i := range int64(tried) {
		if fate := runner.Run(soup.Cells(nil, s.total.seed, i)); !fate.Settled && fate.GrowthPeriod == 0 {
			unsettled++
		}
		if unsettled == tooMany {
			const text = "soups explode under rule %v: %d of the first %d never settled, so there is no census to take"
			return fmt.Errorf(text, s.Rule, tooMany, i+1)
		}
	}
	return nil
}

// A worker is one thread of a search.
type worker struct {
	*search
	recogniser *ash.Recogniser
	runner     *soup.Runner
	// part has the soups in done, which are not yet in the total.
	part     *ledger
	done     Range
	handedIn time.Time
	// These are scratch.
	cells   ash.Cells
	objects []ash.Body
	codes   []string
}

func (s *search) work(ctx context.Context, memory budget.Memory) error {
	w := &worker{search: s, part: newLedger(s.total.seed, s.Rule), handedIn: time.Now()}
	stopped := meter.Run(ctx, memory, w.runBlocks)
	return cmp.Or(stopped, w.handIn())
}

func (w *worker) runBlocks(m *meter.Meter) error {
	w.recogniser = ash.NewRecogniser(m, w.rule)
	w.runner = soup.NewRunner(w.recogniser)
	for block := w.nextBlock(); block.From < block.To; block = w.nextBlock() {
		w.done = Range{block.From, block.From}
		for w.done.To < block.To {
			w.run(w.done.To)
			w.done.To++
			if w.done.To < block.To && time.Since(w.handedIn) < handInEvery {
				continue
			}
			if err := w.handIn(); err != nil {
				return err
			}
		}
	}
	return nil
}

// run adds one soup to the part. If the meter ends the call meanwhile, nothing of the soup has been added.
func (w *worker) run(number int64) {
	w.cells = soup.Cells(w.cells, w.part.seed, number)
	fate := w.runner.Run(w.cells)
	if !fate.Settled {
		w.part.unsettled = append(w.part.unsettled, Unsettled{Soup: number, Period: int64(fate.GrowthPeriod)})
		return
	}
	w.objects = w.recogniser.Objects(w.objects[:0], fate.Bodies)
	w.codes = w.codes[:0]
	for _, b := range w.objects {
		w.codes = append(w.codes, ash.Code(w.recogniser.Meter, b.Cycle))
	}
	for _, code := range w.codes {
		w.part.add(code, 1, number)
	}
}

// handIn moves the finished soups to the total.
func (w *worker) handIn() error {
	if w.done.From == w.done.To {
		return nil
	}
	w.part.ranges = []Range{w.done}
	part := w.part.tally()
	w.part = newLedger(part.Seed, part.Rule)
	w.done.From = w.done.To
	w.handedIn = time.Now()

	w.mutex.Lock()
	defer w.mutex.Unlock()
	err := w.total.merge(part)
	if err == nil && w.Checkpoint != nil && time.Since(w.saved) > checkpointEvery {
		err = w.Checkpoint(w.total.tally())
		w.saved = time.Now()
	}
	if w.Progress != nil {
		w.Progress(soupsIn(w.total.ranges))
	}
	return err
}

// nextBlock returns the next soups to run: none at the end.
func (s *search) nextBlock() (block Range) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for ; len(s.todo) > 0; s.todo = s.todo[1:] {
		if next := &s.todo[0]; next.From < next.To {
			block = Range{next.From, next.From + min(blockSoups, next.To-next.From)}
			next.From = block.To
			break
		}
	}
	return block
}
