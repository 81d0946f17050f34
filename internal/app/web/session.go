package web

import (
	"crypto/rand"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

// A session is one page's universe.
type session struct {
	id string
	// memory is the most bytes of the history.
	memory int64

	// changing is held for the whole of a change, and guards running, which is nil or at the present scene.
	changing sync.Mutex
	running  *life.Universe

	// mutex guards the scenes. It is held only for moments, so the page can look while a change is under way.
	mutex   sync.Mutex
	now     scene
	history []scene
}

// longestHistory is the most steps of undo.
const longestHistory = 100

func (s *session) present() scene {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.now
}

// set makes a scene the present one. Unless it continues the last change, the old one goes into the history.
func (s *session) set(next scene, continues bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !continues {
		s.history = append(s.history, s.now)
	}
	s.now = next

	// Keep the latest scenes that fit.
	var bytes int64
	for i, past := range slices.Backward(s.history) {
		bytes += past.pattern.MemoryUse()
		if bytes > s.memory || len(s.history)-i > longestHistory {
			s.history = slices.Delete(s.history, 0, i+1)
			break
		}
	}
}

// undo goes back to the last scene of the history, if there is one.
func (s *session) undo() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last := len(s.history) - 1; last >= 0 {
		s.now = s.history[last]
		s.history = slices.Delete(s.history, last, last+1)
	}
}

// stop drops the running universe. Changing must be held.
func (s *session) stop() {
	if s.running != nil {
		s.running.Close()
		s.running = nil
	}
}

// state returns what the page is told after each request.
func (s *session) state(note string) answer.State {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	state := answer.NewState(s.now.pattern, s.now.world)
	state.ID = s.id
	state.Bounded = s.now.isBounded()
	state.CanUndo = len(s.history) > 0
	state.Note = note
	return state
}

// sessions has the maxSessions that were used last, the latest at the end.
type sessions struct {
	mutex sync.Mutex
	list  []*session
}

func (all *sessions) add(first scene, memory int64) *session {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if len(all.list) == maxSessions {
		oldest := all.list[0]
		all.list = slices.Delete(all.list, 0, 1)
		go func() { // a change of it may be under way
			oldest.changing.Lock()
			defer oldest.changing.Unlock()
			oldest.stop()
		}()
	}
	s := &session{id: rand.Text(), memory: memory, now: first}
	all.list = append(all.list, s)
	return s
}

// get returns the session that has an id, or nil.
func (all *sessions) get(id string) *session {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	i := slices.IndexFunc(all.list, func(s *session) bool { return s.id == id })
	if i < 0 {
		return nil
	}
	s := all.list[i]
	all.list = append(slices.Delete(all.list, i, i+1), s)
	return s
}
