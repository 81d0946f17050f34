package proof

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/vida-life/vida/internal/sys/budget"
)

// ErrRejected is wrapped by the error for a proof that does not show what it should.
var ErrRejected = errors.New("the proof is rejected")

// A checker reads a proof from start to end, and checks every lemma.
//
// A proof about a large target may touch only a corner of it. So the checker
// numbers the variables itself, as it comes to them, and may be given their clauses only then.
type checker struct {
	database
	cnfVars int
	numbers map[int32]int32 // our variables, by their numbers in the CNF and the proof
	named   []int32         // the inverse
	room    budget.Room
	// makerBytes is the memory of whatever makes the CNF's clauses.
	makerBytes int
	codes      []int32
}

// newChecker returns a checker for a CNF with some variables. It has no clauses yet, and must be freed.
func newChecker(ctx context.Context, cnfVars int, room budget.Room) *checker {
	c := &checker{cnfVars: cnfVars, numbers: map[int32]int32{}, room: room}
	c.audit = func() error {
		if !room.Fits(c.bytes()) {
			return room.Exceeded("checking the proof")
		}
		return ctx.Err()
	}
	c.makeClauses = func(int32) {}
	c.newVariable(0) // 0 has no negation
	return c
}

// check returns nil if a proof refutes the clauses. It reports each lemma to progress.
func (c *checker) check(proof io.Reader, progress func()) error {
	steps := newStepReader(proof)
	for lemmas := 0; !c.refuted && c.err == nil; {
		step, err := steps.next(c.longestClause(), c.room.After(c.bytes()))
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("%w: it ends, after %d lemmas, without a contradiction", ErrRejected, lemmas)
		}
		if err != nil {
			return err
		}
		switch {
		case step.deletes:
			c.forget(step.clause)
		case c.learn(step.clause):
			lemmas++
			progress()
		case c.err == nil:
			return steps.reject(step.line, "the lemma does not follow from the pattern and the lemmas before it")
		}
	}
	return c.err
}

// longestClause returns the most literals that a step may have. That allows for repeated and for new ones.
func (c *checker) longestClause() int {
	const perVariable, forNewVariables = 4, 1000
	return perVariable*(c.cnfVars+len(c.named)) + forNewVariables
}

// bytes returns the memory that the checker takes. What lies in Go's heap counts
// twice, for its garbage: the collector does not know how much the store takes.
func (c *checker) bytes() float64 {
	const bytesPerVariable = 150 // with the slack of their slices and maps
	heap := len(c.named)*bytesPerVariable + c.makerBytes + c.watcherBytes
	return 2*float64(heap) + float64(c.storeBytes())
}

// variable returns our variable for one of the CNF or the proof.
func (c *checker) variable(number int32) int32 {
	v := c.numbers[number]
	if v == 0 {
		v = c.newVariable(number)
		c.numbers[number] = v
	}
	return v
}

func (c *checker) newVariable(number int32) int32 {
	c.named = append(c.named, number)
	c.addVariable()
	return int32(len(c.named) - 1)
}

// abs returns the variable of a literal that is as in DIMACS.
func abs(lit int32) int32 { return max(lit, -lit) }

// encode turns a clause of the proof into codes, each once, and leaves them marked.
// The result is valid until the next call.
func (c *checker) encode(clause []int32) []int32 {
	c.codes = c.codes[:0]
	c.unmark()
	for _, lit := range clause {
		if !c.spend(1) {
			break
		}
		ours := code(c.variable(abs(lit)))
		if lit < 0 {
			ours = not(ours)
		}
		if isNew := c.mark(ours); isNew {
			c.codes = append(c.codes, ours)
		}
	}
	return c.codes
}

// learn adds a lemma, if it follows.
func (c *checker) learn(clause []int32) bool {
	lits := c.encode(clause)
	if !c.follows(lits) || c.err != nil {
		return false
	}
	c.add(lits)
	return true
}

// forget deletes a clause. One that is not there is ignored, and what it has forced stays
// forced. Both only leave more clauses to be refuted, all of which the problem allows.
func (c *checker) forget(clause []int32) {
	for _, lit := range clause {
		if number := abs(lit); int(number) > c.cnfVars && c.numbers[number] == 0 {
			return // no clause has that variable
		}
	}
	lits := c.encode(clause)
	if len(lits) < 2 || c.remove(lits) {
		return
	}
	c.introduce(variableOf(lits[0])) // it may be a clause of the CNF that is not made yet
	c.remove(lits)
}
