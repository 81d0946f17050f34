// Package code turns instructions on values into Go assembly, for any processor.
//
// A kernel asks for each vector instruction in turn, and gets a new [Value] for its result. An instruction that is
// asked for twice is emitted once, and one whose result is never used is left out. Registers are chosen afterwards.
//
// A value lasts until the next label or jump. What must last longer goes in a [Variable].
package code

import (
	"fmt"
	"slices"
)

// A Scalar is a general register by its name, or a constant as the assembler writes it.
type Scalar string

// Number returns a constant.
func Number(n int) Scalar { return Scalar(fmt.Sprint("$", n)) }

// IsNumber reports whether s is a constant.
func (s Scalar) IsNumber() bool { return s[0] == '$' }

// A Mem is an address, in bytes from a general register.
type Mem struct {
	Base   Scalar
	Offset int
}

// At returns the address in a register.
func At(base Scalar) Mem { return Mem{Base: base} }

// Plus returns the address some bytes further on.
func (m Mem) Plus(bytes int) Mem { return Mem{m.Base, m.Offset + bytes} }

// A Value is a vector that never changes.
type Value struct {
	id int
	// block is the only one in which it may be used, or nil for a constant.
	block *block
	// home is where it can be read from memory, if anywhere.
	home *Mem
}

// IsUnread reports whether a value is from [Section.Memory], and so lasts only while its memory and address do.
func (v *Value) IsUnread() bool { return v.home != nil && v.block != nil }

// An Operand is where an instruction finds a value: in memory if that is set, and else in a register.
type Operand struct {
	Register int
	Memory   *Mem
}

// A Form is one way to write an instruction. Of an instruction's forms, the one that needs the fewest moves is taken.
type Form struct {
	Args []*Value
	// Overwrites says that the result takes the place of the first argument.
	Overwrites bool
	// Apart says that the result must not share a register with an argument.
	Apart bool
	// FoldsLast says that the last argument may be in memory.
	FoldsLast bool
	// Print returns the assembly, which may have several lines.
	Print func(out int, args []Operand) string
}

// A Target is what this package needs to know of a processor.
type Target struct {
	// Vectors is the number of vector registers, and Bytes is the size of each.
	Vectors, Bytes int
	// Scalars has the general registers that a kernel may use.
	Scalars []Scalar
	// Frame is the start of a function's own stack.
	Frame Mem
	// Pool is the start of the file's constants.
	Pool Mem
	// KeepsConstants says that there are enough registers to hold a loop's constants.
	KeepsConstants bool

	Load  func(to int, from Mem) string
	Store func(from int, to Mem) string
	Copy  func(to, from int) string
}

type instruction struct {
	forms  []Form
	result *Value // nil for a store, and for all else that has only an effect
}

// A block is instructions that run one after another.
type block struct {
	instructions []instruction
	// first and last have each variable's value at the start and at the end, where the block uses or sets it.
	first, last map[Variable]*Value
	// known has the results of the block's calls of Compute, by the instruction's text and arguments.
	known map[string]*Value
	// end is the label or the jump that follows.
	end string
}

// A Variable is a register that keeps a value from one block to the next. Variables are numbered from 0 as they are
// made, and each has the register of its number.
type Variable int

// A Section is part of a function that shares no register with the rest. Control enters it only at the top.
type Section struct {
	target *Target
	pool   *Pool
	// Frame is where values go that no register is left for. A kernel may move it up by one vector at most.
	Frame Mem

	blocks    []*block
	constants []*Value
	values    int
	effects   int
	variables int
	scalars   int
}

// NewSection returns an empty section.
func NewSection(t *Target, pool *Pool) *Section {
	s := &Section{target: t, pool: pool, Frame: t.Frame}
	s.startBlock()
	return s
}

func (s *Section) startBlock() {
	b := &block{first: map[Variable]*Value{}, last: map[Variable]*Value{}, known: map[string]*Value{}}
	s.blocks = append(s.blocks, b)
}

func (s *Section) block() *block { return s.blocks[len(s.blocks)-1] }

func (s *Section) newValue() *Value {
	s.values++
	return &Value{id: s.values, block: s.block()}
}

// Bytes returns the size of a vector.
func (s *Section) Bytes() int { return s.target.Bytes }

// NewScalar returns a general register that is not yet in use.
func (s *Section) NewScalar() Scalar {
	s.scalars++
	return s.target.Scalars[s.scalars-1]
}

// Line emits an instruction that uses no vector.
func (s *Section) Line(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	s.Effect(Form{Print: func(int, []Operand) string { return text }})
}

// EndBlock emits a label or a jump.
func (s *Section) EndBlock(format string, args ...any) {
	s.block().end = fmt.Sprintf(format, args...)
	s.startBlock()
}

// Label emits a label.
func (s *Section) Label(name string) { s.EndBlock("%s:", name) }

// Effect emits an instruction that has no vector as its result.
func (s *Section) Effect(f Form) { s.add(instruction{forms: []Form{f}}) }

// Read emits an instruction whose result depends on memory or on a general register, as they are now.
func (s *Section) Read(forms ...Form) *Value {
	result := s.newValue()
	s.add(instruction{forms, result})
	return result
}

// Compute emits an instruction whose result depends only on its arguments.
func (s *Section) Compute(forms ...Form) *Value {
	var ids []Operand
	for _, arg := range forms[0].Args {
		ids = append(ids, Operand{Register: arg.id})
	}
	text := fmt.Sprint(forms[0].Print(0, ids), ids)
	known := s.block().known
	if known[text] == nil {
		known[text] = s.Read(forms...)
	}
	return known[text]
}

func (s *Section) add(in instruction) {
	for _, arg := range in.forms[0].Args {
		s.checkUse(arg)
	}
	if in.result == nil {
		s.effects++
	}
	s.block().instructions = append(s.block().instructions, in)
}

func (s *Section) checkUse(v *Value) {
	if v.block != nil && v.block != s.block() {
		panic("code: a value is used after a label or a jump")
	}
}

// Effects counts the section's instructions that have no vector as their result, such as stores and scalar arithmetic.
// While the count stays the same, so do memory and the general registers.
func (s *Section) Effects() int { return s.effects }

// Load reads a vector now.
func (s *Section) Load(from Mem) *Value {
	return s.Read(Form{Print: func(out int, _ []Operand) string { return s.target.Load(out, from) }})
}

// Memory returns a vector that is read whenever it is needed. Neither it nor its address may change until then.
func (s *Section) Memory(at Mem) *Value {
	v := s.newValue()
	v.home = &at
	return v
}

// Store writes a vector.
func (s *Section) Store(v *Value, to Mem) {
	s.Effect(Form{Args: []*Value{v}, Print: func(_ int, args []Operand) string {
		return s.target.Store(args[0].Register, to)
	}})
}

// Constant returns a vector of the given lanes of 32 bits, which are repeated to fill it.
func (s *Section) Constant(lanes ...uint32) *Value {
	at := s.target.Pool.Plus(s.pool.place(slices.Repeat(lanes, s.Bytes()/4/len(lanes))))
	for _, v := range s.constants {
		if *v.home == at {
			return v
		}
	}
	v := s.Memory(at)
	v.block = nil
	s.constants = append(s.constants, v)
	return v
}

// NewVariable returns a variable that has no value yet.
func (s *Section) NewVariable() Variable {
	s.variables++
	return Variable(s.variables - 1)
}

// Get returns a variable's present value.
func (s *Section) Get(v Variable) *Value {
	b := s.block()
	if b.last[v] == nil {
		b.first[v] = s.newValue()
		b.last[v] = b.first[v]
	}
	return b.last[v]
}

// Set gives a variable a value.
func (s *Section) Set(v Variable, value *Value) {
	s.checkUse(value)
	if value.IsUnread() { // the end of the block may be too late
		value = s.Load(*value.home)
	}
	s.block().last[v] = value
}
