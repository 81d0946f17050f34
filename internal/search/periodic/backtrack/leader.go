package backtrack

import (
	"github.com/vida-life/vida/internal/search/periodic/model"
	"github.com/vida-life/vida/internal/search/sat"
)

// A leader compares the assignment with its copies, variable by variable, as far as both have values.
// A copy that turns out greater shows that the assignment is not a lex-leader. One that turns out less is dropped.
type leader struct {
	// The comparisons that are open at the present node are stack[comparing.from:comparing.to].
	stack     []comparison
	comparing span
}

type span struct{ from, to int }

// A comparison has found the assignment and a copy equal in all variables before v.
type comparison struct {
	copy model.Copy
	v    int
}

func (l *leader) startComparing(copies []model.Copy) {
	l.stack = l.stack[:0]
	for _, c := range copies {
		l.stack = append(l.stack, comparison{c, 1})
	}
	l.comparing = span{0, len(l.stack)}
}

// backTo returns to the comparisons of an earlier node.
func (l *leader) backTo(s span) { l.comparing = s }

// mayLead takes each comparison as far as the values allow, and reports whether no copy is greater.
func (l *leader) mayLead(values []value) bool {
	open := l.stack[l.comparing.from:l.comparing.to]
	canGoOn := false
	for i := range open {
		c := &open[i]
		canGoOn = canGoOn || values[sat.Var(c.v)] != unknown && values[c.copy[c.v]] != unknown
	}
	if !canGoOn {
		return true
	}
	l.stack = l.stack[:l.comparing.to]
	for _, c := range open {
		for ; c.v < len(c.copy); c.v++ {
			own, other := values[sat.Var(c.v)], values[c.copy[c.v]]
			if own == unknown || other == unknown {
				l.stack = append(l.stack, c)
				break
			}
			if own < other {
				return false
			}
			if own > other {
				break
			}
		}
	}
	l.comparing = span{l.comparing.to, len(l.stack)}
	return true
}
