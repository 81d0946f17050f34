package web

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

// A session is one page's universe.
type session struct {
	id string
	// memory is the most bytes of the history, and again of the jobs' results.
	memory int64

	// changing is held for the whole of a change, and guards universe, which is nil or at the present scene.
	changing sync.Mutex
	universe *life.Universe
	// pause cuts short the last step that was begun.
	pause atomic.Pointer[context.CancelCauseFunc]

	// mutex guards the rest, and the jobs' fields. It is held only for moments, so the page can always look.
	mutex        sync.Mutex
	now          scene
	past, future history
	// jobs has at most one of each kind, the latest at the end.
	jobs []*job
	// statesSent numbers the states, so that the page can tell one that has been overtaken.
	statesSent int64
	isClosed   bool
}

// A history is the scenes that undo or redo leads to, the next at the end.
type history []scene

// longestHistory is the most steps of undo.
const longestHistory = 100

// add appends a scene, and keeps the latest ones that fit in some bytes.
func (h *history) add(s scene, memory int64) {
	*h = append(*h, s)
	var bytes int64
	for i, kept := range slices.Backward(*h) {
		bytes += kept.memoryUse()
		if bytes > memory || len(*h)-i > longestHistory {
			*h = slices.Delete(*h, 0, i+1)
			return
		}
	}
}

func (h history) memoryUse() (bytes int64) {
	for _, s := range h {
		bytes += s.memoryUse()
	}
	return bytes
}

func (s *session) present() scene {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.now
}

// set makes a scene the present one. Unless it continues the last change, the old one goes into the past.
func (s *session) set(next scene, continues bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.setLocked(next, continues)
}

func (s *session) setLocked(next scene, continues bool) {
	if !continues {
		s.past.add(s.now, s.memory)
	}
	if !continues || next.moment != s.now.moment {
		s.future = nil
	}
	s.now = next
}

// exchange makes the last scene of one history the present one, if there is one, and adds the old one to the other.
func (s *session) exchange(from, to *history) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last := len(*from) - 1; last >= 0 {
		next := (*from)[last]
		*from = slices.Delete(*from, last, last+1)
		to.add(s.now, s.memory-from.memoryUse())
		s.now = next
	}
}

// dropUniverse frees the universe that was playing. Changing must be held.
func (s *session) dropUniverse() {
	if s.universe != nil {
		s.universe.Close()
		s.universe = nil
	}
}

// close stops the jobs, and frees the universe once any change has ended.
func (s *session) close() {
	s.mutex.Lock()
	s.isClosed = true
	s.forgetLocked(func(*job) bool { return true })
	s.mutex.Unlock()

	s.changing.Lock()
	defer s.changing.Unlock()
	s.dropUniverse()
}

// state returns what the page is told after each request.
func (s *session) state(note string) answer.State {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.statesSent++
	state := s.now.describe()
	state.ID = s.id
	state.Serial = s.statesSent
	state.CanUndo = len(s.past) > 0
	state.CanRedo = len(s.future) > 0
	state.Jobs = s.describeJobs()
	state.Note = note
	return state
}

// describe returns the part of a state that the scene gives.
func (s scene) describe() answer.State {
	state := answer.NewState(s.pattern, s.world)
	state.Bounded = s.isBounded()
	state.Revision = s.revision
	state.Start = answer.Start{Revision: s.start.revision, Figures: answer.NewFigures(s.start.pattern)}
	state.PlacedBy = s.placedBy
	state.Drawing = s.drawing
	state.Edited = s.edited
	state.Used = answer.NewRect(used(s.pattern))
	state.Task = s.task.name
	if shape := s.shape(); shape != 0 {
		state.Topology = shape.String()
	}
	if s.task.name == obiTask {
		state.TaskGenerations = s.task.generations.String()
	}
	if s.selection != nil {
		state.Selection = new(answer.NewRect(s.selection.piece.Frame()))
	}
	if s.target != nil {
		state.TargetGeneration = s.target.Generation().String()
	}
	return state
}
