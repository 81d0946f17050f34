package belief

// A Schedule says how a job cools.
//
// The temperature is the power of the corner's belief that is divided out, so 1 is Kikuchi's approximation and 0 is
// plain belief propagation. It falls in a straight line over a job's iterations, and then a quench of a few quick ones
// freezes what is left.
type Schedule struct {
	// Hot is the first temperature. A higher one spends iterations where nothing settles.
	// A lower one freezes the beliefs before evidence has crossed the window.
	Hot float32
	// Cold is the temperature before the quench. A higher one leaves fluid beliefs to be quenched into wrong cells.
	// A lower one spends iterations where nothing moves.
	Cold float32
	// Earlier is the temperature of the generation before, if the job has one. With a higher one, it says too little.
	// With a lower one, it freezes, and holds the parent to its own first guess.
	Earlier float32
	// The penalty is what a wrong child takes from the logarithm of a neighbourhood's weight. It moves from
	// FirstPenalty to LastPenalty. A low one leaves cells wrong that need not be. With a high one, the beliefs around
	// an orphan never settle.
	FirstPenalty, LastPenalty float64
}

// Strict is the schedule for a target that is likely to have a parent, under a prior of independent cells.
var Strict = Schedule{Hot: 1.03, Cold: 0.82, FirstPenalty: 16, LastPenalty: 16}

// quenchStep is how far the temperature falls in each iteration of the quench.
const quenchStep = 0.02

// quenchIterations returns the length of the quench that follows some iterations.
// A shorter one leaves cells undecided, whose likelier states do not fit together. A longer one only takes time.
func quenchIterations(iterations int) int { return min(10, 2+iterations/8) }

// temperature returns that of an iteration. The quench follows the job's own iterations.
func (s Schedule) temperature(iteration, iterations int) float32 {
	cooled := min(iteration, iterations)
	quenched := iteration - cooled
	return s.Hot + (s.Cold-s.Hot)*float32(cooled)/float32(iterations) - quenchStep*float32(quenched)
}

// penalty returns that of an iteration.
func (s Schedule) penalty(iteration, iterations int) float64 {
	return s.FirstPenalty + (s.LastPenalty-s.FirstPenalty)*float64(min(iteration, iterations))/float64(iterations)
}

// fluidIterations returns the range of iterations over which the marginals are averaged.
// Before it the beliefs still hold their first noise, and after it they are freezing to 0 or 1.
func fluidIterations(iterations int) (from, to int) { return iterations / 5, iterations / 2 }
