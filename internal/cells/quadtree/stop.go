package quadtree

// Work on a store of gigabytes takes seconds, so it can be stopped. A store that has stopped acts as a full one does.

// pollSquares is how many squares are worked on between two calls of Stopped: a few milliseconds' worth. With more,
// Ctrl-C would lag. With far fewer, asking a context would cost a share of the time. It is a multiple of batchSize.
const pollSquares = 1 << 14

// Until runs work, and makes the store's operations give up once stop returns an error, which it then returns.
// What work has made is not to be trusted in that case.
// Squares from before are, and so is the root that a collection returns.
func (s *Store) Until(stop func() error, work func()) error {
	s.stop = stop
	s.nodeTable.catchUp(s, s.Nodes, hashNodes)
	s.leafTable.catchUp(s, s.leaves, hashLeaves)
	if s.stopped == nil {
		work()
	}
	stopped := s.stopped
	if stopped != nil {
		s.err = nil // if the store is full too, the next square will show that
	}
	s.stop = nil
	s.stopped = nil
	return stopped
}

// Stopped reports whether work within Until is to give up.
func (s *Store) Stopped() bool {
	if s.stop != nil && s.stopped == nil {
		s.stopped = s.stop()
	}
	if s.stopped != nil {
		s.err = s.stopped
	}
	return s.stopped != nil
}

// catchUp finishes an index that was stopped. Until then, some squares may be made a second time, which does no harm.
func (t *table[T]) catchUp(s *Store, squares []T, hash hasher[T]) {
	if t.partial {
		t.reindex(s, squares, hash)
	}
}
