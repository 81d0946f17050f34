package object

import (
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
	p, _ := SymmetricSoup(seed, "C1", number) // that is a symmetry
	return p
}

// SoupSymmetries returns Catagolue's names for the 20 ways to make a soup, such as C1, D8_1 and 1x256.
func SoupSymmetries() []string { return soup.SymmetryNames() }

// SymmetricSoup is [Soup] for one of [SoupSymmetries]. The case of its letters does not count, and none means C1.
func SymmetricSoup(seed, symmetry string, number int64) (*life.Pattern, error) {
	s, err := soup.ParseSymmetry(symmetry)
	if err != nil {
		return nil, err
	}
	return soupPattern(s, seed, number), nil
}

func soupPattern(symmetry *soup.Symmetry, seed string, number int64) *life.Pattern {
	cells, frame := symmetry.Soup(seed, number)
	g := grid.New(frame.Dx(), frame.Dy())
	for _, p := range cells {
		g.Set(p.X-frame.Min.X, p.Y-frame.Min.Y, true)
	}
	return hide(pattern.New(g))
}

// SoupOptions says how to search. The zero value is the default.
type SoupOptions struct {
	Rule life.Rule
	// Resume, if set, is an earlier tally of some of the same soups. Only those that are stale are run again.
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
	// Symmetry is that of the soups, as for [SymmetricSoup].
	Symmetry string
	// Found, if set, is told of each rare find when the census first has it, on one goroutine at a time. That is any
	// entry but a still life, an oscillator of period 2, and Life's four common ships, pulsar and pentadecathlon.
	Found func(Sighting)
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
	symmetry, err := soup.ParseSymmetry(s.Symmetry)
	if err != nil {
		return nil, err
	}
	s.total = newLedger(seed, s.Rule, symmetry)
	s.todo = []Range{soups}
	if s.Resume != nil {
		if err := s.resume(soups); err != nil {
			return nil, err
		}
	}
	err = meter.Run(ctx, budget.Memory(s.MaxMemory), s.checkSettles)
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

	mutex sync.Mutex
	total *ledger
	todo  []Range
	// stale has the soups that are to be run again. Each stays among the total's unsettled ones until that is done.
	stale []int64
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
	for _, u := range s.total.unsettled {
		if u.Stale {
			s.stale = append(s.stale, u.Soup)
		}
	}
	return nil
}

// checkSettles tries the seed's first soups, so that a rule in which soups explode is refused at once.
func (s *search) checkSettles(m *meter.Meter) error {
	const tried, tooMany = 40, 4
	if s.total.table == rule.Life() {
		return nil
	}
	runner := soup.NewRunner(m, s.total.table, s.total.symmetry)
	unsettled := 0
	for i := range int64(tried) {
		if runner.Run(s.total.seed, i).AtLimit {
			unsettled++
		}
		if unsettled == tooMany {
			const text = "soups explode under rule %v: %d of the first %d never settled, so there is no census to take"
			return fmt.Errorf(text, s.Rule, tooMany, i+1)
		}
	}
	return nil
}
