package sat

// A Lit is a variable or its negation: twice the variable's number, plus 1 if it is negated.
// As a cell, a true literal is alive.
type Lit uint32

// Variable 0 is the constant.
const (
	True  Lit = 0
	False Lit = 1
)

// Var returns the literal that is true when variable v is. Variables count from 1.
func Var(v int) Lit { return Lit(v << 1) }

// Not returns the opposite literal.
func (l Lit) Not() Lit { return l ^ 1 }

// Is returns l if value is true, else its opposite.
func (l Lit) Is(value bool) Lit {
	if value {
		return l
	}
	return l ^ 1
}

// Var returns the literal's variable.
func (l Lit) Var() int { return int(l >> 1) }

// Negative reports whether the literal is a negation.
func (l Lit) Negative() bool { return l&1 != 0 }
