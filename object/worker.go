package object

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/soup"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A block is soups that one thread runs.
type block struct {
	Range
	// stale says that it is one soup, which the total lists as unsettled.
	stale bool
}

// nextBlock returns the next soups to run: none at the end.
func (s *search) nextBlock() (b block) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.stale) > 0 {
		b = block{Range{s.stale[0], s.stale[0] + 1}, true}
		s.stale = s.stale[1:]
		return b
	}
	for ; len(s.todo) > 0; s.todo = s.todo[1:] {
		if next := &s.todo[0]; next.From < next.To {
			b.Range = Range{next.From, next.From + min(blockSoups, next.To-next.From)}
			next.From = b.To
			break
		}
	}
	return b
}

// A worker is one thread of a search.
type worker struct {
	*search
	// part has what the soups in done have left, which are not yet in the total.
	part     entries
	done     block
	handedIn time.Time
}

func (s *search) work(ctx context.Context, memory budget.Memory) error {
	w := &worker{search: s, part: newEntries(), handedIn: time.Now()}
	stopped := meter.Run(ctx, memory, w.runBlocks)
	return cmp.Or(stopped, w.handIn())
}

func (w *worker) runBlocks(m *meter.Meter) error {
	runner := soup.NewRunner(m, w.total.table, w.total.symmetry)
	for b := w.nextBlock(); b.From < b.To; b = w.nextBlock() {
		w.done = block{Range{b.From, b.From}, b.stale}
		for w.done.To < b.To {
			// If the meter ends the call during a soup, nothing of that has been added.
			w.add(w.done.To, runner.Run(w.total.seed, w.done.To))
			w.done.To++
			if w.done.To < b.To && time.Since(w.handedIn) < handInEvery {
				continue
			}
			if err := w.handIn(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *worker) add(number int64, result soup.Result) {
	if result.Unsettled() {
		w.part.unsettled = append(w.part.unsettled, Unsettled{Soup: number})
	}
	// A code often follows itself, as an object's mirror image does, and such a run takes one lookup.
	for codes := result.Codes; len(codes) > 0; {
		run := 1
		for run < len(codes) && codes[run] == codes[0] {
			run++
		}
		w.part.add(codes[0], int64(run), number)
		codes = codes[run:]
	}
}

// handIn moves the finished soups to the total.
func (w *worker) handIn() (err error) {
	part, done := w.part, w.done
	if done.From == done.To {
		return nil
	}
	w.part = newEntries()
	w.done.From = done.To
	w.handedIn = time.Now()

	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.addToTotal(done, part)
	if w.Checkpoint != nil && time.Since(w.saved) > checkpointEvery {
		err = w.Checkpoint(w.total.tally())
		w.saved = time.Now()
	}
	if w.Progress != nil {
		w.Progress(soupsIn(w.total.ranges))
	}
	return err
}

// addToTotal adds what some soups have left, and tells of the rare finds. The caller holds the mutex.
func (s *search) addToTotal(done block, part entries) {
	total := s.total
	if done.stale {
		total.unsettled = slices.DeleteFunc(total.unsettled, func(u Unsettled) bool { return u.Soup == done.From })
	} else {
		total.ranges, _ = joinRanges(append(total.ranges, done.Range)) // no soup is handed out twice
	}
	total.unsettled = append(total.unsettled, part.unsettled...)
	for _, code := range slices.Sorted(maps.Keys(part.objects)) {
		isNew := total.objects[code] == nil
		total.add(code, part.objects[code].count, part.objects[code].samples...)
		if isNew && s.Found != nil && isRare(code, total.table) {
			s.Found(total.sighting(code))
		}
	}
}

// isRare reports whether the first sighting of a code is worth telling of.
func isRare(code string, r rule.Rule) bool {
	commonInLife := []string{
		"xq4_153", "xq4_6frc", "xq4_27dee6", "xq4_27deee6", // the glider, and the light, middle and heavy ships
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xp15_4r4z4r4", // the pulsar and the pentadecathlon
	}
	isCommon := r == rule.Life() && slices.Contains(commonInLife, code)
	return !isCommon && !strings.HasPrefix(code, "xs") && !strings.HasPrefix(code, "xp2_")
}
