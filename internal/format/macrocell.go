package format

import (
	"bytes"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A macrocell file is a quadtree, children first. A line is a square of 8 x 8
// cells, or a level and the numbers of four earlier lines, where 0 is empty. The
// last line is the root, whose south-east child starts at (0, 1). Files of rules
// with more states start from level 1, whose four numbers are states.

const (
	macrocellMark = "[M2]"
	blockLevel    = 3
)

// A macroNode is one line. Up to blockLevel it is cells, a byte for each row, and above that an ID.
type macroNode struct {
	content uint64
	level   int32
	used    bool
}

type macrocellReader struct {
	*metadata
	room  room // for the store and the list of nodes
	store *quadtree.Store
	// nodes lies in list, which grows without leaving garbage.
	nodes []macroNode
	list  arena.Array[macroNode]
	// open says that the last node is a block that does not end in "$".
	open bool
}

// isMacrocellMark reports whether a line starts as "[M2]" does.
func isMacrocellMark(line []byte) bool {
	return len(line) >= 4 && line[0] == '[' && line[1]|0x20 == 'm' && line[2] >= '0' && line[2] <= '9' && line[3] == ']'
}

func readMacrocell(s *source, opts Options) (pattern.Data, error) {
	r := &macrocellReader{metadata: newMetadata(s, opts), room: s.room(), store: quadtree.NewStore(opts.Memory)}
	defer r.store.Close()
	defer r.list.Free()
	if err := r.add(macroNode{used: true}); err != nil {
		return r.d, err
	}
	for line, ok := s.nextFilled(); ok; line, ok = s.nextFilled() {
		if len(r.nodes) > 1 && beginsPattern(line) {
			r.warnOfAnother()
			break
		}
		var err error
		switch {
		case isMacrocellMark(line):
		case line[0] == '#':
			err = r.comment(string(line[1:]))
		case line[0] >= '0' && line[0] <= '9':
			err = r.node(line)
		default:
			err = r.block(line)
		}
		if err != nil {
			return r.d, err
		}
	}
	return r.finish()
}

// add puts a node in the list. The store may take all the room that the list leaves.
func (r *macrocellReader) add(n macroNode) error {
	err := r.store.Err()
	if count := len(r.nodes); err == nil && count == len(r.list.Items) {
		const bytesEach = 16
		wanted := count + max(count/4, 64)
		r.store.Limit = r.room.bytes - bytesEach*int64(wanted) - int64(r.noteBytes)
		err = budget.ErrMemory
		if r.store.Limit > r.store.Bytes() {
			err = r.list.Grow(wanted)
			r.nodes = r.list.Items[:count]
		}
	}
	if err != nil {
		return errorAt(r.line, "%w", r.room.explain(err))
	}
	r.nodes = append(r.nodes, n)
	return nil
}

func (r *macrocellReader) comment(line string) error {
	if text, ok := cutRuleTag(line, 'R'); ok {
		return r.setRule(text)
	}
	switch kind, _ := tagged(line); {
	case kind == 'G', len(line) > 1 && line[0] == 'G' && strings.IndexByte(digits, line[1]) >= 0:
		var ok bool
		r.d.Generation, ok = parseGeneration(line[1:])
		if !ok {
			return errorAt(r.line, "the generation, %.40q, must be a whole number", strings.TrimSpace(line[1:]))
		}
		return nil
	case strings.HasPrefix(line, "FRAME ") || strings.HasPrefix(line, "FRAMES "):
		r.warnOnce("this is a timeline of several frames, and only the last is read")
		return r.frame(line)
	}
	return r.note(line)
}

// frame reads "FRAME index node". Such a node is the root of a frame, so need not be part of the last one.
func (r *macrocellReader) frame(line string) error {
	if strings.HasPrefix(line, "FRAMES") {
		return nil
	}
	var index, node int
	if _, err := fmt.Sscanf(line, "FRAME %d %d", &index, &node); err != nil || node < 0 || node >= len(r.nodes) {
		return errorAt(r.line, "%.40q must give a frame's number, and that of an earlier node", "#"+line)
	}
	r.nodes[node].used = true
	return nil
}

func (r *macrocellReader) block(line []byte) error {
	var cells uint64
	x, y := 0, 0
	for i, c := range line {
		if c == ' ' || c == '\t' {
			r.warnOnce("%.40q stands after a block, and is ignored", bytes.TrimSpace(line[i:]))
			break
		}
		switch {
		case c == '.':
			x++
		case c == '$':
			x, y = 0, y+1
		case c != '*':
			return errorAt(r.line, "%.20q is neither a node nor a block of \".\", \"*\" and \"$\"", line)
		case x >= 8 || y >= 8:
			return errorAt(r.line, "a block is larger than 8 x 8 cells")
		default:
			cells |= 1 << (8*y + x)
			x++
		}
	}
	r.open = x > 0
	return r.add(macroNode{content: cells, level: blockLevel})
}

// node reads a level and four children. Some programs add the node's future, or a remark.
func (r *macrocellReader) node(line []byte) error {
	var numbers [5]int
	count := 0
	for field := range bytes.FieldsSeq(line) {
		if count == len(numbers) {
			break
		}
		n, err := strconv.ParseUint(string(field), 10, 62)
		if err != nil {
			return errorAt(r.line, "a node must be a level and four node numbers, not %.60q", line)
		}
		numbers[count] = int(n)
		count++
	}
	r.open = false
	level := numbers[0]
	switch {
	case count < 5:
		return errorAt(r.line, "the file is cut short: a node has %s, and needs 5", plural(count, "number"))
	case level < 1 || level > maxLevel:
		return errorAt(r.line, "a node's level is %d, and must be from 1 to %d", level, maxLevel)
	}
	var kids [4]uint64
	for q, n := range numbers[1:5] {
		switch {
		case n == 0:
		case level == 1:
			alive, ok := r.state(n)
			if !ok {
				return errorAt(r.line, "state %d is not a cell of a two-state pattern", n)
			}
			if alive {
				kids[q] = 1
			}
		case n == len(r.nodes):
			return errorAt(r.line, "node %d refers to itself", n)
		case n > len(r.nodes):
			return errorAt(r.line, "node %d refers forward, to node %d", len(r.nodes), n)
		case int(r.nodes[n].level) != level-1:
			return errorAt(r.line, "node %d has level %d, but its child, node %d, has level %d",
				len(r.nodes), level, n, r.nodes[n].level)
		default:
			kids[q] = r.nodes[n].content
			r.nodes[n].used = true
		}
	}
	return r.add(r.join(level, kids))
}

// join makes a node of four children: as cells, as a leaf of the store, or as a node of it.
func (r *macrocellReader) join(level int, kids [4]uint64) macroNode {
	n := macroNode{level: int32(level)}
	switch {
	case level <= blockLevel:
		half := 1 << (level - 1)
		n.content = kids[0] | kids[1]<<half | kids[2]<<(8*half) | kids[3]<<(9*half)
	case level == quadtree.LeafLevel:
		var l quadtree.Leaf
		for y := range l {
			l[y] = uint16(uint8(kids[y/8*2]>>(y%8*8))) | uint16(uint8(kids[y/8*2+1]>>(y%8*8)))<<8
		}
		n.content = uint64(r.store.Plant(l))
	default:
		ids := quadtree.Kids{uint32(kids[0]), uint32(kids[1]), uint32(kids[2]), uint32(kids[3])}
		n.content = uint64(r.store.Join(ids))
	}
	return n
}

// macroCorner returns the top-left cell of a root.
func macroCorner(level int) (x, y *big.Int) {
	x = new(big.Int).Lsh(big.NewInt(-1), uint(level-1))
	return x, pattern.Plus(x, 1)
}

// checkWhole returns an error if the file has been cut short. Children come first, so that leaves nodes which are
// part of no other, and which are at least as large as the last one.
func (r *macrocellReader) checkWhole() error {
	if r.open {
		return errorAt(r.line, "the file is cut short: a block does not end in \"$\"")
	}
	last := len(r.nodes) - 1
	for i, n := range r.nodes[:last] {
		switch {
		case n.used:
		case n.level >= r.nodes[last].level:
			return errorAt(r.line,
				"the file is cut short: node %d is not part of the last one, which should be the root", i)
		default:
			r.warnOnce("node %d is not part of the last one, and is ignored; the file may be cut short", i)
		}
	}
	return nil
}

func (r *macrocellReader) finish() (pattern.Data, error) {
	last := len(r.nodes) - 1
	if err := r.checkWhole(); err != nil {
		return r.d, err
	}
	sq := quadtree.Empty()
	switch root := r.nodes[last]; {
	case last > 0:
		sq.X, sq.Y = macroCorner(int(root.level))
		for root.level <= quadtree.LeafLevel {
			root = r.join(int(root.level)+1, [4]uint64{root.content})
		}
		sq.Root = quadtree.ID(root.content)
		sq.Level = int(root.level)
	case r.noteBytes > 0 || r.d.Name != "":
		return r.d, errorAt(r.line, "the file is cut short: there are comments, but no nodes")
	default: // Golly writes an empty universe like this
		r.opts.warnAt(r.line, "there are no nodes, so the pattern is empty; the file may be cut short")
	}
	r.list.Free()
	t, err := r.room.export(r.store, sq)
	if err != nil {
		return r.d, errorAt(r.line, "%w", err)
	}
	return r.d.WithTree(t, t.Bounds()), nil
}
