package ash

// Repeats reports whether the last of some evenly spaced populations has come three times, one or five counts apart.
// Most periods divide one of those lags. It only suggests that a pattern has settled.
func Repeats(populations []int) bool {
	last := len(populations) - 1
	repeats := func(lag int) bool {
		return last >= 2*lag && populations[last-lag] == populations[last] &&
			populations[last-2*lag] == populations[last]
	}
	return repeats(1) || repeats(5)
}

// FirstSettled finds, by bisection, the first generation after early that has settled. Early has not, and has the
// given cells. Late has. After returns a later generation of some cells, in storage of its own.
func FirstSettled(
	early, late int, cells Cells, after func(Cells, int) Cells, settled func(generation int, cells Cells) bool,
) int {
	for late-early > 1 {
		middle := early + (late-early)/2
		later := after(cells, middle-early)
		if settled(middle, later) {
			late = middle
		} else {
			early, cells = middle, later
		}
	}
	return late
}
