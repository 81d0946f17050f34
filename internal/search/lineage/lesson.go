package lineage

import (
	"context"
	"sync"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/prior"
)

// A lesson is what has been learned of one rule. Each part is learned when it is first needed.
type lesson struct {
	phases rule.Phases
	// The thorough prior knows the children, and the quick one does not.
	quick, thorough func() *prior.Prior
	// learnThorough starts to learn that one, and returns a channel that is closed when it has.
	learnThorough func() <-chan struct{}
	models        sync.Map // of func() *belief.Model, by modelKey
}

type modelKey struct {
	power    float64
	thorough bool
}

// lessonBytes is the most memory that the thorough priors of a search take: one as it is learned, and their models.
const lessonBytes = prior.Bytes + 8*belief.ModelBytes

// recent keeps the last two lessons, since each board of a table asks for the same, and a rule that strobes has two.
var recent struct {
	sync.Mutex
	lessons [2]*lesson
}

// lessonOf returns the lesson for the generations that phases[0] takes forward.
func lessonOf(phases rule.Phases) *lesson {
	recent.Lock()
	defer recent.Unlock()
	for _, l := range recent.lessons {
		if l != nil && l.phases == phases {
			return l
		}
	}
	l := &lesson{
		phases:   phases,
		quick:    sync.OnceValue(func() *prior.Prior { return prior.Learn(phases) }),
		thorough: sync.OnceValue(func() *prior.Prior { return prior.LearnGiven(phases) }),
	}
	l.learnThorough = sync.OnceValue(func() <-chan struct{} {
		learned := make(chan struct{})
		go func() {
			l.thorough()
			close(learned)
		}()
		return learned
	})
	recent.lessons = [2]*lesson{l, recent.lessons[0]}
	return l
}

// awaitThorough returns once the thorough prior is learned, or ctx has ended. The learning then goes on for a moment.
func (l *lesson) awaitThorough(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case <-l.learnThorough():
	case <-ctx.Done():
	}
	return ctx.Err()
}

// model returns the model with one of the priors, raised to a power.
func (l *lesson) model(power float64, thorough bool) *belief.Model {
	build := sync.OnceValue(func() *belief.Model {
		if thorough {
			return belief.NewModel(l.phases[0], l.thorough(), power)
		}
		return belief.NewModel(l.phases[0], l.quick(), power)
	})
	first, _ := l.models.LoadOrStore(modelKey{power, thorough}, build)
	return first.(func() *belief.Model)()
}
