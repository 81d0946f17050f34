package oracle

import "runtime"

// ManyCores lets tests have the threads that they ask for, on a machine with fewer cores. TestMain calls it.
func ManyCores() {
	const mostAsked = 4
	runtime.GOMAXPROCS(max(mostAsked, runtime.GOMAXPROCS(0)))
}
