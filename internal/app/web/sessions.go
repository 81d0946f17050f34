package web

import (
	"crypto/rand"
	"slices"
	"sync"
)

// sessions has at most maxSessions, in the order in which they were last used.
type sessions struct {
	mutex sync.Mutex
	list  []*session
}

// add starts a session. If there is no room, it drops the oldest that has no job under way, or else the oldest.
func (all *sessions) add(first scene, memory int64) *session {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if len(all.list) == maxSessions {
		i := max(0, slices.IndexFunc(all.list, (*session).isIdle))
		go all.list[i].close() // a change of it may be under way
		all.list = slices.Delete(all.list, i, i+1)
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
