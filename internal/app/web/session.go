package web

import (
	"crypto/rand"
	"math/big"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/life"
)

// A scene is all that the page shows. It never changes.
type scene struct {
	*life.Pattern
	world life.World
	// core, if set, is an orphan to light up.
	core *life.Pattern
}

func contents(p *life.Pattern) pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }

func wrap(d pattern.Data) *life.Pattern { return (*life.Pattern)(pattern.Hide(d)) }

// bytes returns about how much memory the scene holds.
func (s scene) bytes() float64 {
	d := contents(s.Pattern)
	if d.Sparse != nil {
		return 32 * float64(d.Sparse.Alive.Size())
	}
	return pattern.DenseBytes(d.Frame())
}

// A session is one page's universe.
type session struct {
	id string
	// changing is held for the whole of a change, and guards running, which is nil or at the present scene.
	changing sync.Mutex
	running  *life.Universe

	mutex   sync.Mutex
	now     scene
	history []scene
}

const longestHistory = 100

func (s *session) present() scene {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.now
}

// set makes a scene the present one. Unless it continues the last change, the old one goes into the history, within so many bytes.
func (s *session) set(next scene, continues bool, memory int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !continues {
		s.history = append(s.history, s.now)
	}
	s.now = next
	for i, bytes := len(s.history)-1, 0.0; i >= 0; i-- {
		if bytes += s.history[i].bytes(); bytes > float64(memory) || len(s.history)-i > longestHistory {
			s.history = slices.Delete(s.history, 0, i+1)
			break
		}
	}
}

// stop drops the running universe. Changing must be held.
func (s *session) stop() {
	if s.running != nil {
		s.running.Close()
		s.running = nil
	}
}

// state is what the page is told after each request.
type state struct {
	ID         string    `json:"id"`
	Name       string    `json:"name"`
	Rule       string    `json:"rule"`
	World      string    `json:"world"`
	Generation string    `json:"generation"`
	Population string    `json:"population"`
	Frame      rectState `json:"frame"`
	// Bounded says that the frame is all there is.
	Bounded bool   `json:"bounded"`
	CanUndo bool   `json:"can_undo"`
	Note    string `json:"note,omitempty"`
}

type rectState struct {
	X      string `json:"x"`
	Y      string `json:"y"`
	Width  string `json:"width"`
	Height string `json:"height"`
}

func (s scene) bounded() bool {
	return s.world == life.Box || s.world == life.Torus || contents(s.Pattern).Topology.Finite()
}

func (s *session) state(note string) state {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	p, text := s.now, (*big.Int).String
	world, frame := p.world.String(), p.Frame()
	if p.world == 0 {
		world = life.Plane.String()
	}
	return state{
		ID: s.id, Name: contents(p.Pattern).Name, Rule: p.Rule().String(), World: world, Generation: text(p.Generation()), Population: text(p.Population()),
		Frame: rectState{text(frame.X), text(frame.Y), text(frame.Width), text(frame.Height)}, Bounded: p.bounded(), CanUndo: len(s.history) > 0, Note: note,
	}
}

// sessions has the universes that were used last, the latest at the end.
type sessions struct {
	mutex sync.Mutex
	list  []*session
}

func (all *sessions) add(first scene) *session {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if len(all.list) == maxSessions {
		go func(oldest *session) {
			oldest.changing.Lock()
			defer oldest.changing.Unlock()
			oldest.stop()
		}(all.list[0])
		all.list = slices.Delete(all.list, 0, 1)
	}
	s := &session{id: rand.Text(), now: first}
	all.list = append(all.list, s)
	return s
}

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
