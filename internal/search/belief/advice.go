package belief

import (
	"math"

	"github.com/vida-life/vida/internal/simd/messages"
)

// A job may look further back than the parent. The earlier generation has beliefs of its own, which never cool.
// It takes the later generation's beliefs as what is asked of its children. In return it says, of each cell of the
// later one, which state is the easier to come by. So the parent freezes into one that has a parent itself.
// A chain of more generations does worse, since each counts the prior again.

const (
	// linkPenalty is what a child that goes against a sure belief takes from the logarithm of a weight.
	// With more, an early guess of the later generation binds the earlier one. With less, it is not heard.
	linkPenalty = 6.9
	// mostOdds is the most that an earlier generation may favour one state of a cell.
	// With more, it overrules the target.
	mostOdds = 150
	// adviceShare is how much of an earlier generation's new advice replaces its old, in each iteration.
	// With more, the generations oscillate. With less, the parent has frozen before it hears.
	adviceShare = 0.3
	// adviceFrom is the first iteration with advice. Before it, the beliefs are still noise.
	adviceFrom = 4
)

var linkFloor = float32(math.Exp(-linkPenalty))

// listen asks of a node's child what the later generation believes of that cell, less this node's own advice.
func (n *node) listen() {
	dead, alive := n.later.belief.Centre()
	alive /= n.later.advice
	chance := alive / (dead + alive)
	n.factors.Child = [2]float32{1 - chance + linkFloor, chance + linkFloor}
}

// advise tells the later generation the odds that this node's child is alive, were nothing asked of it.
func (n *node) advise() {
	var total, signed float32
	for i := range n.belief.Middle {
		total += n.belief.Middle[i]
		signed += n.belief.Signed[i]
	}
	// Solve: total = ifDead*dead + ifAlive*alive, and signed = dead - alive. Both are then scaled alike.
	ifDead, ifAlive := n.factors.Child[0], n.factors.Child[1]
	dead, alive := total+ifAlive*signed, total-ifDead*signed
	odds := min(max(alive, dead/mostOdds)/max(dead, alive/mostOdds), mostOdds)
	later := n.later
	later.advice *= messages.RoughPower(odds/later.advice, adviceShare)
	later.factors.Centre[1] = later.odds * later.advice
}
