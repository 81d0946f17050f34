package format

import (
	"bufio"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A macrocell file's squares seldom line up with those of the pattern. The writer cuts each one out as it comes to it,
// so it holds no second copy of the pattern, and has written something within moments.

// A lineNumber counts the lines that give squares, from 1. The empty square is 0.
type lineNumber = uint32

// A macrocellWriter remembers the squares that it has written, so that each is written once. When memory runs out it
// forgets them, which only makes the file longer.
type macrocellWriter struct {
	out    *bufio.Writer
	blocks map[uint64]lineNumber
	nodes  map[[4]lineNumber]lineNumber
	lines  lineNumber
	text   []byte
	err    error

	memory budget.Memory
	held   float64 // the bytes of the pattern and of the stack

	// These serve a sparse pattern. Each square starts (dx, dy) into four of the tree's, modulo its side.
	tree               *quadtree.Tree
	dx, dy             *big.Int
	alignedX, alignedY int // the highest levels at which those offsets are 0
	// cut gives the line of what has been cut from four squares. Forgetting that could take exponential time.
	cut map[quadtree.Kids]lineNumber
}

const (
	// bytesPerEntry is the most that an entry of the writer's maps takes, just after the map has grown.
	bytesPerEntry = 52
	// stackPerLevel is the bytes of stack for each level of a tree, counting the copy that is made as the stack grows.
	stackPerLevel = 3 * 160
	// checkEvery is how many lines or cuts pass between looks at the memory limit.
	checkEvery = 1 << 14
)

func writeMacrocell(out *bufio.Writer, d pattern.Data, memory budget.Memory) error {
	level := quadtree.LeafLevel + 1
	live := d.Live()
	for _, edge := range []*big.Int{live.X, live.EndX(), pattern.Plus(live.Y, -1), live.EndY()} {
		level = max(level, edge.BitLen()+1)
	}
	w := &macrocellWriter{out: out, memory: memory, held: patternBytes(d) + stackPerLevel*float64(level)}
	w.forget()
	if err := memory.Check(stackPerLevel*float64(level), "a quadtree of %d levels", level); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(out, "%s (vida)\n#R %v%v\n", macrocellMark, d.Rule, d.Topology)
	if d.Generation.Sign() != 0 {
		_, _ = fmt.Fprintf(out, "#G %d\n", d.Generation)
	}
	writeNotes(out, d, "#N ", "#O ", "#C ")
	x, y := macroCorner(level)
	x.Sub(x, d.X)
	y.Sub(y, d.Y)
	switch {
	case live.Empty():
		_, _ = out.WriteString("4 0 0 0 0\n") // with no node, the file would look cut short
	case d.Sparse != nil:
		w.fromTree(d.Sparse.Alive, x, y, level)
	default:
		w.fromGrid(d.Cells, x, y, level)
	}
	return w.err
}

// fromGrid writes the square of a level that starts at (x, y) in a grid, and holds all its live cells.
func (w *macrocellWriter) fromGrid(g *grid.Grid, x, y *big.Int, level int) {
	if level <= quadtree.MaxWalk {
		w.gridSquare(g, int(x.Int64()), int(y.Int64()), level)
		return
	}
	// A grid that far from the origin is rare, and goes through a tree.
	t, err := pattern.New(g).Tree(roomBeside(w.memory, w.held).half())
	w.err = err
	if err == nil {
		w.held += treeBytes(t)
		w.fromTree(t, x, y, level)
	}
}

func (w *macrocellWriter) gridSquare(g *grid.Grid, x, y, level int) lineNumber {
	if side := 1 << level; x >= g.W || y >= g.H || x+side <= 0 || y+side <= 0 || w.err != nil {
		return 0
	}
	if level == quadtree.LeafLevel {
		var leaf quadtree.Leaf
		for i := max(0, -y); i < min(16, g.H-y); i++ {
			leaf[i] = uint16(g.Row(y+i).Bits(max(x, 0), 16) << max(-x, 0))
		}
		return w.leaf(&leaf)
	}
	var kids [4]lineNumber
	for q := range kids {
		kids[q] = w.gridSquare(g, x+q&1<<(level-1), y+q>>1<<(level-1), level-1)
	}
	return w.node(level, kids)
}

// fromTree writes the square of a level that starts at (x, y), and holds all of a tree's cells.
func (w *macrocellWriter) fromTree(t *quadtree.Tree, x, y *big.Int, level int) {
	w.tree = t
	w.cut = map[quadtree.Kids]lineNumber{}
	w.dx, w.dy = new(big.Int).Sub(x, t.X), new(big.Int).Sub(y, t.Y)
	// Start from four squares so large that the corner lies in the first, and the tree in one of them.
	top := max(level, t.Level, w.dx.BitLen(), w.dy.BitLen()) + 1
	home := 0
	for axis, offset := range []*big.Int{w.dx, w.dy} {
		if offset.Sign() < 0 {
			offset.Add(offset, new(big.Int).Lsh(big.NewInt(1), uint(top)))
			home |= 1 << axis
		}
	}
	w.alignedX, w.alignedY = alignedLevel(w.dx, top), alignedLevel(w.dy, top)
	var around quadtree.Kids
	around[home] = t.Root
	for ; top > level; top-- {
		around = w.quarter(around, top, 0)
	}
	w.treeSquare(around, level)
}

func alignedLevel(offset *big.Int, top int) int {
	if offset.Sign() == 0 {
		return top
	}
	return int(offset.TrailingZeroBits())
}

// quarter takes the four squares of a level that a square is cut from, and returns the four for its child q.
// Above the tree's own level, its root stands for a square that has the root in its north-west corner.
func (w *macrocellWriter) quarter(around quadtree.Kids, level, q int) (below quadtree.Kids) {
	left, top := int(w.dx.Bit(level-1))+q&1, int(w.dy.Bit(level-1))+q>>1
	for i := range below {
		x, y := left+i&1, top+i>>1
		parent := around[y&2|x>>1]
		kid := y&1<<1 | x&1
		switch {
		case i&1 != 0 && level-1 <= w.alignedX, i&2 != 0 && level-1 <= w.alignedY: // the child does not reach it
		case level <= w.tree.Level:
			below[i] = w.tree.Nodes[parent].Kids[kid]
		case kid == 0:
			below[i] = parent
		}
	}
	return below
}

func (w *macrocellWriter) treeSquare(around quadtree.Kids, level int) lineNumber {
	if around == (quadtree.Kids{}) || w.err != nil {
		return 0
	}
	if level == quadtree.LeafLevel {
		return w.leaf(w.cutLeaf(around))
	}
	inTree := level <= w.tree.Level // where an ID tells its level
	if n, ok := w.cut[around]; ok && inTree {
		return n
	}
	var kids [4]lineNumber
	for q := range kids {
		kids[q] = w.treeSquare(w.quarter(around, level, q), level-1)
	}
	n := w.node(level, kids)
	if inTree {
		w.cut[around] = n
		if len(w.cut)%checkEvery == 0 {
			w.checkMemory()
		}
	}
	return n
}

// cutLeaf returns the leaf that starts (dx, dy) into four leaves.
func (w *macrocellWriter) cutLeaf(around quadtree.Kids) *quadtree.Leaf {
	var x, y uint
	for i := range quadtree.LeafLevel {
		x |= w.dx.Bit(i) << i
		y |= w.dy.Bit(i) << i
	}
	var rows [32]uint16
	for q, id := range around {
		for i, row := range w.tree.Leaf(id) {
			rows[q>>1*16+i] |= uint16(uint32(row) << (q & 1 * 16) >> x)
		}
	}
	leaf := quadtree.Leaf(rows[y:])
	return &leaf
}

func (w *macrocellWriter) leaf(leaf *quadtree.Leaf) lineNumber {
	var kids [4]lineNumber
	for q := range kids {
		var cells uint64
		for y, row := range leaf[q/2*8:][:8] {
			cells |= uint64(uint8(row>>(q%2*8))) << (8 * y)
		}
		kids[q] = w.block(cells)
	}
	return w.node(quadtree.LeafLevel, kids)
}

func (w *macrocellWriter) block(cells uint64) lineNumber {
	if cells == 0 {
		return 0
	}
	if n, ok := w.blocks[cells]; ok {
		return n
	}
	w.text = w.text[:0]
	for rows := cells; rows != 0; rows >>= 8 {
		for x := range bits.Len8(uint8(rows)) {
			w.text = append(w.text, ".*"[rows>>x&1])
		}
		w.text = append(w.text, '$')
	}
	n := w.emit()
	w.blocks[cells] = n
	return n
}

func (w *macrocellWriter) node(level int, kids [4]lineNumber) lineNumber {
	if n, ok := w.nodes[kids]; ok || kids == [4]lineNumber{} {
		return n
	}
	w.text = strconv.AppendInt(w.text[:0], int64(level), 10)
	for _, kid := range kids {
		w.text = strconv.AppendInt(append(w.text, ' '), int64(kid), 10)
	}
	n := w.emit()
	w.nodes[kids] = n
	return n
}

// emit writes the text as a line, and returns its number.
func (w *macrocellWriter) emit() lineNumber {
	if w.err == nil {
		w.text = append(w.text, '\n')
		_, w.err = w.out.Write(w.text)
	}
	w.lines++
	if w.lines%checkEvery == 0 {
		w.checkMemory()
	}
	return w.lines
}

func (w *macrocellWriter) forget() {
	w.blocks = map[uint64]lineNumber{}
	w.nodes = map[[4]lineNumber]lineNumber{}
}

func (w *macrocellWriter) checkMemory() {
	needed := w.held + bytesPerEntry*float64(len(w.cut))
	switch {
	case w.err != nil:
	case len(w.cut) >= checkEvery && !w.memory.Fits(needed):
		w.err = w.memory.Exceeded("the table of the macrocell file's nodes")
	case !w.memory.Fits(needed + bytesPerEntry*float64(len(w.blocks)+len(w.nodes))):
		w.forget()
	}
}
