package belief

// The cooling schedule. The temperature is the power of the corner's belief that is divided out, so 1 is Kikuchi's
// approximation and 0 is plain belief propagation. It falls in a straight line over a job's iterations, and then a
// quench of a few quick ones freezes what is left.

const (
	// hot is the first temperature. A higher one spends iterations where nothing settles.
	// A lower one freezes the beliefs before evidence has crossed the window.
	hot = 1.03
	// cold is the temperature before the quench. A higher one leaves fluid beliefs to be quenched into wrong cells.
	// A lower one spends iterations where nothing moves.
	cold = 0.82

	// The quench has quenchIterations, and the temperature falls by quenchStep in each.
	// A shorter one leaves cells undecided, whose likelier states do not fit together. A longer one only takes time.
	quenchIterations = 10
	quenchStep       = 0.02
)

// temperature returns that of an iteration. The quench follows the job's own iterations.
func temperature(iteration, iterations int) float32 {
	cooled := min(iteration, iterations)
	quenched := iteration - cooled
	return hot + (cold-hot)*float32(cooled)/float32(iterations) - quenchStep*float32(quenched)
}

// fluidIterations returns the range of iterations over which the marginals are averaged.
// Before it the beliefs still hold their first noise, and after it they are freezing to 0 or 1.
func fluidIterations(iterations int) (from, to int) { return iterations / 5, iterations / 2 }
