package proof

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Clauses lie end to end in the store, and are named by their offsets. Each has a header, and then its literals.
const (
	sizeField = iota // negated once the clause is deleted
	nextField        // the next clause in its bucket of the hash table, or 0
	header

	// firstClause keeps offset 0 free.
	firstClause = 1
	// wordsPerBucket is the most words of the store for each bucket: about three clauses.
	// With more, a deletion walks a long list. With fewer, the buckets take memory that clauses could have.
	wordsPerBucket = 32
	// leastCompacted is the fewest deleted words that are worth a compaction.
	// With fewer, a small proof would be compacted over and over.
	leastCompacted = 1 << 12
)

// A store holds clauses, and finds one by its literals.
type store struct {
	words   arena.Array[int32]
	end     int32 // of the words in use
	reached int32 // the most that have been in use
	deleted int32 // how many of them belong to deleted clauses
	buckets arena.Array[int32]

	// A literal is marked if its stamp is the present one.
	stamps []int
	stamp  int
}

func (s *store) free() {
	s.words.Free()
	s.buckets.Free()
}

// storeBytes leaves out the words that have never been used, since the system has not provided those yet.
func (s *store) storeBytes() int64 { return 4*int64(s.reached) + s.buckets.Bytes() }

func (s *store) isDeleted(clause int32) bool { return s.words.Items[clause+sizeField] < 0 }

func (s *store) literals(clause int32) []int32 {
	return s.words.Items[clause+header:][:s.words.Items[clause+sizeField]]
}

func (s *store) unmark() { s.stamp++ }

// mark marks a literal, and reports whether that is news.
func (s *store) mark(lit int32) bool {
	old := s.stamps[lit]
	s.stamps[lit] = s.stamp
	return old != s.stamp
}

// bucket returns the head of the list of clauses that may have these literals, in any order.
func (s *store) bucket(lits []int32) *int32 {
	const goldenRatio = 0x9e3779b97f4a7c15 // its fraction, in 64 bits
	var hash uint64                        // a sum, which the order does not change
	for _, lit := range lits {
		x := uint64(lit) * goldenRatio
		hash += (x ^ x>>29) * x // if this were linear, all clauses with the same sum of literals would collide
	}
	// The top half of the hash is taken as a fraction of the table.
	i := (hash >> 32) * uint64(len(s.buckets.Items)) >> 32
	return &s.buckets.Items[i]
}

// index puts a clause first in its bucket.
func (s *store) index(clause int32) {
	head := s.bucket(s.literals(clause))
	s.words.Items[clause+nextField] = *head
	*head = clause
}

// all yields the clauses that are not deleted, until work halts. The caller may move each one down.
func (d *database) all() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		end := d.end // clauses that are made meanwhile are left out
		for clause := int32(firstClause); clause < end && d.spend(1); {
			size := d.words.Items[clause+sizeField]
			if size > 0 && !yield(clause) {
				return
			}
			clause += header + abs(size)
		}
	}
}

// keep stores a clause of two literals or more. If one of the first two is false, it must be yet to propagate.
func (d *database) keep(lits []int32) {
	if invariant.Checked {
		invariant.Assert(len(lits) >= 2, "a clause is kept that has no two literals to watch")
	}
	clause := max(d.end, firstClause)
	end := int(clause) + header + len(lits)
	if end > len(d.words.Items) && d.err == nil {
		d.grow(end)
	}
	if d.err != nil {
		return
	}
	d.words.Items[clause+sizeField] = int32(len(lits))
	copy(d.literals(clause), lits)
	d.end = int32(end)
	d.reached = max(d.reached, d.end)
	d.index(clause)
	d.watch(clause)
}

// grow makes room for at least the given number of words.
func (d *database) grow(words int) {
	if words > math.MaxInt32 {
		d.err = fmt.Errorf("%w: the clauses of the proof pass the checker's limit of 8 GB", budget.ErrMemory)
		return
	}
	words = int(min(2*int64(words), math.MaxInt32))
	d.buckets.Free()
	d.err = d.words.Grow(words)
	if d.err == nil {
		d.err = d.buckets.Grow(words/wordsPerBucket + 1)
	}
	for clause := range d.all() {
		d.index(clause)
	}
}

// remove deletes a clause whose literals are the marked ones, if there is one. Nothing may be assumed.
func (d *database) remove(lits []int32) bool {
	if invariant.Checked {
		invariant.Assert(!d.assuming, "a clause is deleted while a lemma is denied")
	}
	if d.end == 0 || d.err != nil {
		return false
	}
	unmarked := func(lit int32) bool { return d.stamps[lit] != d.stamp }
	for link := d.bucket(lits); *link != 0 && d.spend(1); link = &d.words.Items[*link+nextField] {
		clause := *link
		if other := d.literals(clause); len(other) != len(lits) || slices.ContainsFunc(other, unmarked) {
			continue
		}
		*link = d.words.Items[clause+nextField]
		d.words.Items[clause+sizeField] *= -1
		d.deleted += header + int32(len(lits))
		// A compaction goes through all words and all lists of watchers, so it waits until the deletions pay for that.
		if int(d.deleted) > max(leastCompacted, int(d.end/4), len(d.watchers)) {
			d.compact()
		}
		return true
	}
	return false
}

// compact drops the deleted clauses, so that memory follows what a proof keeps and not its length.
func (d *database) compact() {
	for lit := range d.watchers {
		d.watchers[lit] = nil
	}
	clear(d.buckets.Items)
	d.watcherBytes = 0
	end := int32(firstClause)
	for clause := range d.all() {
		size := header + d.words.Items[clause+sizeField]
		copy(d.words.Items[end:], d.words.Items[clause:][:size])
		d.index(end)
		d.watch(end)
		end += size
	}
	d.end = end
	d.deleted = 0
}
