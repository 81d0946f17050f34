package format

import (
	"errors"
	"runtime/debug"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A quadtree is made in three steps: its cells are gathered, they are joined in a store, and the tree is copied out of
// that. Each step overlaps the next, so each gets half of the room.

// A room is the part of a memory limit that one tree may use.
type room struct {
	limit budget.Memory // which errors name
	bytes int64
}

// roomBeside returns what the bytes taken leave of a limit.
func roomBeside(limit budget.Memory, taken float64) room {
	return room{limit, max(2, limit.Bytes()-int64(taken))}
}

// smallInputRoom is the bytes that no input of less than a buffer can use up.
const smallInputRoom = 128 << 20

// room returns the room for a tree of all that is left to read. The default limit is slow to find out,
// so that is not done for a small input.
func (s *source) room() room {
	if s.memory <= 0 && len(s.peek()) < bufferSize {
		return room{s.memory, smallInputRoom}
	}
	return roomBeside(s.memory, 0)
}

func (r room) half() budget.Memory { return budget.Memory(max(1, r.bytes/2)) }

// explain makes a refusal name the whole limit, and not the part of it that ran out.
func (r room) explain(err error) error {
	if errors.Is(err, budget.ErrMemory) {
		return r.limit.Exceeded("the pattern")
	}
	return err
}

// A treeBuilder gathers cells in any order: Or(x, y, 1) adds one. A reader asks for its failure after each line,
// and ends with finish.
type treeBuilder struct {
	quadtree.Builder
	room room
}

func newTreeBuilder(r room) *treeBuilder { return &treeBuilder{quadtree.Builder{Memory: r.half()}, r} }

func (b *treeBuilder) failure() error {
	if b.Err() == nil {
		return nil
	}
	return b.room.explain(b.Err())
}

// finish uses the builder up, and returns d with its cells, in the frame that bounds them. Line is the last one read.
func (b *treeBuilder) finish(d pattern.Data, line int) (pattern.Data, error) {
	t, err := b.tree(line > manyWrites)
	if err != nil {
		return d, errorAt(line, "%w", err)
	}
	return d.WithTree(t, t.Bounds()), nil
}

// tree uses the builder up. Large says that the heap may hold much garbage.
func (b *treeBuilder) tree(large bool) (*quadtree.Tree, error) {
	if large {
		returnGarbage()
	}
	s := quadtree.NewStore(b.room.half())
	defer s.Close()
	sq := b.Build(s)
	b.Builder = quadtree.Builder{}
	return b.room.export(s, sq)
}

// returnGarbage gives the heap's unused memory back to the system. A store lies outside the heap, so the collector
// would not do that as the store grows.
func returnGarbage() { debug.FreeOSMemory() }

// largeStore is the bytes from which a store is worth a collection, which takes a few milliseconds.
const largeStore = 4 << 20

// The bytes of a square in a store, with its index, and in a tree, with its count.
const (
	storedNode, exportedNode = 25, 29
	storedLeaf, exportedLeaf = 37, 33
)

// exportStack is the bytes of stack that the copy takes for each level. A macrocell file can have 300,000.
const exportStack = 170

// export copies a square out of a store, if there is room for both.
func (r room) export(s *quadtree.Store, sq quadtree.Square) (*quadtree.Tree, error) {
	nodes := int64(len(s.Nodes))
	leaves := max(0, s.Bytes()-storedNode*nodes) / storedLeaf // at most
	if s.Bytes()+exportedNode*nodes+exportedLeaf*leaves+exportStack*int64(sq.Level) > r.bytes {
		return nil, r.explain(budget.ErrMemory)
	}
	if s.Bytes() > largeStore {
		returnGarbage()
	}
	t, err := s.Export(sq)
	return t, r.explain(err)
}

// treeBytes returns the memory that a tree takes. It may be nil.
func treeBytes(t *quadtree.Tree) float64 {
	if t == nil {
		return 0
	}
	return float64(exportedLeaf*t.Size() - (exportedLeaf-exportedNode)*len(t.Nodes))
}

// patternBytes returns the memory that a pattern's cells take.
func patternBytes(d pattern.Data) float64 {
	if d.Sparse != nil {
		return treeBytes(d.Sparse.Alive) + treeBytes(d.Sparse.Marked)
	}
	return d.Cells.Bytes() + d.Unknown.Bytes() + d.Unmarked.Bytes()
}
