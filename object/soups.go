package object

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/rule"
	"github.com/vida-life/vida/life"
)

// Soup returns Catagolue's soup of the given number: the SHA-256 of the seed and the number, as 16 x 16 cells.
func Soup(seed string, number int64) *life.Pattern {
	g := grid.New(16, 16)
	for _, p := range soupCells(nil, seed, number) {
		g.Set(p.X, p.Y, true)
	}
	return (*life.Pattern)(pattern.Hide(pattern.New(g)))
}

func soupCells(cells ash.Cells, seed string, number int64) ash.Cells {
	hash := sha256.Sum256(strconv.AppendInt(append(make([]byte, 0, 64), seed...), number, 10))
	cells, n := slices.Grow(cells[:0], 256)[:256], 0
	for i := range 256 {
		cells[n] = image.Pt(i%16, i/16)
		n += int(hash[i/8] >> (7 - i%8) & 1)
	}
	return cells[:n]
}

// SoupOptions says how to search. The zero value is the default.
type SoupOptions struct {
	Rule life.Rule
	// Resume, if set, is an earlier tally of some of the same soups. They are not run again.
	Resume *Tally
	// Checkpoint, if set, is given the tally so far every two seconds or so, on one goroutine at a time. Its error ends the search.
	Checkpoint func(*Tally) error
	// Progress, if set, is told often how many soups are done, on one goroutine at a time.
	Progress func(soups int64)
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory.
	MaxMemory int64
}

// The budget of one soup. The longest-lived soups that are known take a tenth of it.
// It is part of the census format: a change would change which soups count as unsettled.
func soupBudget() ash.Budget { return ash.Budget{Work: 5e8, Population: 100_000, DeepFrom: 16384} }

// blockSoups is how many soups a thread takes at a time.
const blockSoups = 128

// Soups takes the census of a seed's soups in a range. The result does not depend on the
// number of threads, and tallies of several ranges merge into that of the whole. Opts may be nil.
//
// If ctx ends first, Soups returns its error, and the tally of the soups that are done.
func Soups(ctx context.Context, seed string, soups Range, opts *SoupOptions) (*Tally, error) {
	s := &search{}
	if opts != nil {
		s.SoupOptions = *opts
	}
	d := pattern.Open((*pattern.Opaque)(new(life.Pattern).WithRule(s.Rule)))
	if err := ash.CheckRule(d.Rule, d.Bounds); err != nil {
		return nil, err
	}
	if soups.From < 0 || soups.To < soups.From {
		return nil, fmt.Errorf("there are no soups from %d to %d", soups.From, soups.To)
	}
	s.rule, s.total, s.todo = d.Rule, newLedger(seed, s.Rule), []Range{soups}
	if s.Resume != nil {
		if err := s.resume(soups); err != nil {
			return nil, err
		}
	}
	if err := s.checkSettles(ctx); err != nil {
		return nil, err
	}
	s.saved = time.Now()
	threads := int(min(int64(budget.Threads(s.Threads)), (soups.To-soups.From)/blockSoups+1))
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() error { return s.work(ctx, budget.Memory(budget.Memory(s.MaxMemory).Bytes()/int64(threads)+1)) })
	}
	err := group.Wait()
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
	s.todo = nil
	for _, done := range s.total.ranges {
		if done.From < soups.From || done.To > soups.To {
			return fmt.Errorf("the earlier census has %v, and this search is only of %v", done, soups)
		}
		s.todo, soups.From = append(s.todo, Range{soups.From, done.From}), done.To
	}
	s.todo = append(s.todo, soups)
	return nil
}

// checkSettles tries the seed's first soups, so that a rule in which soups explode is refused at once.
func (s *search) checkSettles(ctx context.Context) error {
	const tried, tooMany = 40, 4
	lab := ash.NewLab(ctx, s.rule, 1, budget.Memory(s.MaxMemory))
	defer lab.Close()
	for i, unsettled := int64(0), 0; i < tried && s.rule != rule.Life(); i++ {
		_, err := lab.Settle(soupCells(nil, s.total.seed, i), soupBudget())
		if err != nil && !errors.Is(err, ErrUnsettled) {
			return err
		} else if err != nil {
			unsettled++
		}
		if unsettled == tooMany {
			return fmt.Errorf("soups explode under rule %v: %d of the first %d never settled, so there is no census to take", s.Rule, tooMany, i+1)
		}
	}
	return nil
}

func (s *search) work(ctx context.Context, memory budget.Memory) error {
	lab := ash.NewLab(ctx, s.rule, 1, memory)
	defer lab.Close()
	var cells ash.Cells
	var objects []ash.Body
	for part := (*ledger)(nil); ; {
		block, err := s.exchange(part)
		if err != nil || block.From == block.To {
			return err
		}
		part = newLedger(s.total.seed, s.Rule)
		part.ranges = []Range{block}
		for i := block.From; i < block.To; i++ {
			cells = soupCells(cells, part.seed, i)
			switch fate, err := lab.Settle(cells, soupBudget()); {
			case ctx.Err() != nil:
				return ctx.Err()
			case errors.Is(err, ErrUnsettled):
				part.unsettled = append(part.unsettled, Unsettled{Soup: i})
			case err != nil:
				return err
			case fate.Growth != nil:
				part.unsettled = append(part.unsettled, Unsettled{Soup: i, Period: int64(fate.Growth.Period)})
			default:
				objects = lab.Objects(objects[:0], fate.Bodies)
				for _, b := range objects {
					part.add(b.Code(), 1, i)
				}
			}
		}
	}
}

// exchange takes a finished block, if there is one, and returns the next: an empty one at the end.
func (s *search) exchange(part *ledger) (block Range, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if part != nil {
		if err = s.total.merge(part.tally()); err == nil && s.Checkpoint != nil && time.Since(s.saved) > 2*time.Second {
			err, s.saved = s.Checkpoint(s.total.tally()), time.Now()
		}
		if s.Progress != nil {
			s.Progress(soupsIn(s.total.ranges))
		}
	}
	for ; len(s.todo) > 0; s.todo = s.todo[1:] {
		if next := &s.todo[0]; next.From < next.To {
			block = Range{next.From, next.From + min(blockSoups, next.To-next.From)}
			next.From = block.To
			break
		}
	}
	return block, err
}
