package proof

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// ErrRejected is wrapped by the error for a proof that does not show what it should.
var ErrRejected = errors.New("the proof is rejected")

// A checker reads a proof from start to end, and checks every lemma.
//
// A proof about a large target may touch only a corner of it. So the checker
// numbers the variables itself, as it comes to them, and makes their clauses only then.
type checker struct {
	*formula
	database
	numbers  map[int32]int32 // our variables, by their numbers in the CNF and the proof
	meanings []meaning       // by our variable
	made     map[site]bool   // the cells whose rule clauses are in the database
	codes    []int32
}

// A meaning is what a variable stands for.
type meaning struct {
	site
	// extra is set for a variable that the proof brings in, which has no site.
	extra bool
	// tied says that its symmetry clauses are in the database.
	tied bool
}

// Check returns nil if the DRAT proof shows that the problem has no solution. On
// the plane that means no ancestor at any margin. It reports each lemma to progress.
//
// A text proof must have come through text.NewReader, which deals with byte-order marks and UTF-16.
func Check(ctx context.Context, st *problem.Statement, proof io.Reader, memory budget.Memory, progress func()) error {
	f, err := newFormula(st, false)
	if err != nil {
		return err
	}
	c := &checker{formula: f, numbers: map[int32]int32{}, made: map[site]bool{}}
	defer c.free()
	room := memory.Room().After(st.Bytes())
	c.audit = func() error {
		if !room.Fits(c.bytes()) {
			return room.Exceeded("checking the proof")
		}
		return ctx.Err()
	}
	c.makeClauses = c.makeClausesOf
	f.number = func(s site) int32 { return c.variable(int32(f.Var(s.layer, s.Point))) }
	c.newVariable(meaning{extra: true}) // 0 has no negation
	c.makeFirstClauses()

	steps := newStepReader(proof)
	for lemmas := 0; !c.refuted && c.err == nil; {
		step, err := steps.next(c.longestClause(), room.After(c.bytes()))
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
	return perVariable*(c.vars()+len(c.meanings)) + forNewVariables
}

// bytes returns the memory that the checker takes. What lies in Go's heap counts
// twice, for its garbage: the collector does not know how much the store takes.
func (c *checker) bytes() float64 {
	const bytesPerVariable, bytesPerMade = 150, 60 // with the slack of their slices and maps
	heap := len(c.meanings)*bytesPerVariable + len(c.made)*bytesPerMade + c.watcherBytes
	return 2*float64(heap) + float64(c.storeBytes())
}

// variable returns our variable for one of the CNF or the proof.
func (c *checker) variable(number int32) int32 {
	v := c.numbers[number]
	if v != 0 {
		return v
	}
	if int(number) <= c.vars() {
		v = c.newVariable(meaning{site: c.site(int(number), c.rings)})
	} else {
		v = c.newVariable(meaning{extra: true})
	}
	c.numbers[number] = v
	return v
}

func (c *checker) newVariable(of meaning) int32 {
	c.meanings = append(c.meanings, of)
	c.addVariable()
	return int32(len(c.meanings) - 1)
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
		if number := abs(lit); int(number) > c.vars() && c.numbers[number] == 0 {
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
