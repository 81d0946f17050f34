package code

import (
	"math"
	"slices"
)

// Registers are chosen a block at a time, in one pass. When none is free, the value whose next use is furthest away
// gives its register up, which is Belady's rule. At the end of a block each variable's value is moved to its register.

// Assembly returns the section's lines, and the bytes of stack that they use.
func (s *Section) Assembly() (lines []string, frame int) {
	kept := map[*Value]int{}
	// Straight code is one block and the empty one after its end. Any more may be a loop.
	if len(s.blocks) > 2 && s.target.KeepsConstants {
		for i, v := range s.constants[:min(len(s.constants), s.target.Vectors/2)] {
			kept[v] = s.variables + i
			lines = append(lines, s.target.Load(kept[v], *v.home))
		}
	}
	slots := 0
	for _, b := range s.blocks {
		a := newAllocator(s, b, kept)
		a.run()
		lines = append(lines, a.lines...)
		slots = max(slots, len(a.slots))
	}
	if slots > 0 {
		slots++ // since Frame may lie up to a vector above the start of the stack
	}
	return lines, slots * s.Bytes()
}

// An allocator chooses the registers of one block.
type allocator struct {
	*Section
	b            *block
	instructions []instruction // without those whose result is never used
	now          int           // the instruction in hand

	holder []*Value // by register
	// fixed marks the registers that the block may not write: kept constants, and variables that it does not set.
	fixed []bool
	slots []*Value // the values in the frame
	// uses has the instructions that read each value, in order. The end of the block counts as one more.
	uses map[*Value][]int
	// wish has the register in which a value would save a move.
	wish  map[*Value]int
	lines []string
}

func newAllocator(s *Section, b *block, kept map[*Value]int) *allocator {
	a := &allocator{
		Section: s, b: b,
		holder: make([]*Value, s.target.Vectors), fixed: make([]bool, s.target.Vectors),
		uses: map[*Value][]int{}, wish: map[*Value]int{},
	}
	for v := range Variable(s.variables) {
		a.holder[v] = b.first[v]
		a.fixed[v] = b.last[v] == b.first[v]
	}
	for v, r := range kept {
		a.holder[r] = v
		a.fixed[r] = true
	}
	a.dropUnused()
	a.findUses()
	return a
}

func (a *allocator) dropUnused() {
	needed := map[*Value]bool{}
	for _, v := range a.b.last {
		needed[v] = true
	}
	for _, in := range slices.Backward(a.b.instructions) {
		if in.result == nil || needed[in.result] {
			a.instructions = append(a.instructions, in)
			for _, arg := range in.forms[0].Args {
				needed[arg] = true
			}
		}
	}
	slices.Reverse(a.instructions)
}

// findUses fills uses and wish.
func (a *allocator) findUses() {
	for v := range Variable(a.variables) {
		if last := a.b.last[v]; last != nil {
			a.uses[last] = []int{len(a.instructions)}
			a.wish[last] = int(v)
		}
	}
	for i, in := range slices.Backward(a.instructions) {
		// A result that overwrites an argument gets its wish only if the argument does.
		wish, wishes := a.wish[in.result]
		for _, f := range in.forms {
			if wishes && f.Overwrites && a.uses[f.Args[0]] == nil {
				a.wish[f.Args[0]] = wish
				break
			}
		}
		for _, arg := range in.forms[0].Args {
			a.uses[arg] = slices.Insert(a.uses[arg], 0, i)
		}
	}
}

// nextUse returns the first instruction from the given one on that reads a value, or math.MaxInt.
func (a *allocator) nextUse(v *Value, from int) int {
	i, _ := slices.BinarySearch(a.uses[v], from)
	if i == len(a.uses[v]) {
		return math.MaxInt
	}
	return a.uses[v][i]
}

// endsHere reports whether nothing reads a value after the instruction in hand.
func (a *allocator) endsHere(v *Value) bool { return a.nextUse(v, a.now+1) == math.MaxInt }

// registerOf returns the register that holds a value, or -1.
func (a *allocator) registerOf(v *Value) int { return slices.Index(a.holder, v) }

func (a *allocator) memoryOf(v *Value) *Mem {
	if slot := slices.Index(a.slots, v); slot >= 0 {
		at := a.Frame.Plus(slot * a.Bytes())
		return &at
	}
	return v.home
}

func (a *allocator) run() {
	for a.now = range a.instructions {
		a.emit(a.instructions[a.now])
	}
	a.now = len(a.instructions)
	a.setVariables()
	if a.b.end != "" {
		a.lines = append(a.lines, a.b.end)
	}
}

func (a *allocator) emit(in instruction) {
	f := slices.MinFunc(in.forms, func(f, g Form) int { return a.cost(f, in.result) - a.cost(g, in.result) })

	// Bring the arguments into registers.
	args := make([]Operand, len(f.Args))
	for i, arg := range f.Args {
		switch {
		case a.folds(f, i):
			args[i].Memory = a.memoryOf(arg)
			continue
		case a.registerOf(arg) < 0:
			a.bring(arg, a.take(arg, f.Args))
		}
		args[i].Register = a.registerOf(arg)
	}

	// Find a register for the result.
	out := -1
	switch {
	case in.result == nil:
	case f.Overwrites && a.mayOverwrite(f.Args[0]):
		out = args[0].Register
	case f.Overwrites:
		out = a.take(in.result, f.Args)
		a.lines = append(a.lines, a.target.Copy(out, args[0].Register))
		args[0].Register = out
	case f.Apart:
		out = a.take(in.result, f.Args)
	default:
		out = a.take(in.result, slices.DeleteFunc(slices.Clone(f.Args), a.endsHere))
	}
	a.lines = append(a.lines, f.Print(out, args))
	if in.result != nil {
		a.holder[out] = in.result
	}
}

// folds reports whether an argument is best read from memory by the instruction itself.
func (a *allocator) folds(f Form, i int) bool {
	arg := f.Args[i]
	if !f.FoldsLast || i != len(f.Args)-1 || a.registerOf(arg) >= 0 {
		return false
	}
	return a.endsHere(arg) || a.free(f.Args) < 2 // one is for the result
}

// mayOverwrite reports whether a value's register can go to the result with nothing to save.
func (a *allocator) mayOverwrite(v *Value) bool {
	if r := a.registerOf(v); r >= 0 && a.fixed[r] {
		return false
	}
	return a.endsHere(v) || a.memoryOf(v) != nil
}

// cost counts the moves that a form needs. One that is needed now counts twice, and one that may come later once.
func (a *allocator) cost(f Form, result *Value) (cost int) {
	for i, arg := range f.Args {
		if a.registerOf(arg) < 0 && !a.folds(f, i) {
			cost += 2
		}
	}
	if !f.Overwrites {
		return cost
	}
	first := f.Args[0]
	if !a.mayOverwrite(first) || !a.endsHere(first) {
		cost += 2
	}
	if wish, wishes := a.wish[result]; wishes && a.registerOf(first) != wish {
		cost++
	}
	return cost
}

// idleUntil returns when a register's value is next read, or -1 if the register cannot be had.
func (a *allocator) idleUntil(r int, inUse []*Value) int {
	if a.fixed[r] || slices.Contains(inUse, a.holder[r]) {
		return -1
	}
	return a.nextUse(a.holder[r], a.now+1)
}

// free returns the number of registers that hold nothing of use.
func (a *allocator) free(inUse []*Value) (n int) {
	for r := range a.holder {
		if a.idleUntil(r, inUse) == math.MaxInt {
			n++
		}
	}
	return n
}

// take returns a register for a value, other than those of the values in use. It saves what the register held.
func (a *allocator) take(v *Value, inUse []*Value) int {
	if wish, wishes := a.wish[v]; wishes && a.idleUntil(wish, inUse) == math.MaxInt {
		return wish
	}
	// Of equals take the highest, since the lowest are those that variables wish for.
	best := 0
	for r := range a.holder {
		if a.idleUntil(r, inUse) >= a.idleUntil(best, inUse) {
			best = r
		}
	}
	if a.idleUntil(best, inUse) < 0 {
		panic("code: there are too few registers")
	}
	if a.idleUntil(best, inUse) < math.MaxInt {
		a.spill(best)
	}
	return best
}

// spill sees that a register's value can be read from memory.
func (a *allocator) spill(r int) {
	v := a.holder[r]
	if a.memoryOf(v) != nil {
		return
	}
	slot := slices.IndexFunc(a.slots, func(old *Value) bool { return a.nextUse(old, a.now) == math.MaxInt })
	if slot < 0 {
		slot = len(a.slots)
		a.slots = append(a.slots, nil)
	}
	a.slots[slot] = v
	a.lines = append(a.lines, a.target.Store(r, *a.memoryOf(v)))
}

// bring puts a value in a register, from another or from memory.
func (a *allocator) bring(v *Value, to int) {
	if from := a.registerOf(v); from >= 0 {
		a.lines = append(a.lines, a.target.Copy(to, from))
	} else {
		a.lines = append(a.lines, a.target.Load(to, *a.memoryOf(v)))
	}
	a.holder[to] = v
}

// setVariables moves the variables' last values to their registers.
func (a *allocator) setVariables() {
	var waiting []Variable
	for v := range Variable(a.variables) {
		if last := a.b.last[v]; last != nil && a.holder[v] != last {
			waiting = append(waiting, v)
		}
	}
	isWanted := func(value *Value) bool {
		return slices.ContainsFunc(waiting, func(v Variable) bool { return a.b.last[v] == value })
	}
	for len(waiting) > 0 {
		i := slices.IndexFunc(waiting, func(v Variable) bool { return !isWanted(a.holder[v]) })
		if i < 0 { // the moves form a cycle, so one value steps aside
			i = 0
			r := int(waiting[0])
			if last := len(a.holder) - 1; a.fixed[last] || isWanted(a.holder[last]) {
				a.spill(r)
			} else {
				a.bring(a.holder[r], last)
			}
		}
		a.bring(a.b.last[waiting[i]], int(waiting[i]))
		waiting = slices.Delete(waiting, i, i+1)
	}
}
