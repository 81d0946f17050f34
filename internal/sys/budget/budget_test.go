package budget

import (
	"math"
	"runtime"
	"testing"
)

func TestThreadsNeverPassTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for most, want := range map[int]int{-1: 3, 0: 3, 1: 1, 2: 2, 3: 3, 100_000: 3} {
		if got := Threads(most); got != want {
			t.Errorf("at most %d threads gave %d, want %d", most, got, want)
		}
	}
}

func TestSizesHaveThreeDigits(t *testing.T) {
	for bytes, want := range map[float64]string{
		0: "0 B", 999: "999 B", 1000: "1 kB", 999.7e3: "1 MB", 40e6: "40 MB", 1 << 30: "1.07 GB", 1e12: "1 TB",
		999.7e12: "1 PB", 2.5e15: "2.5 PB", 1e40: "1e+25 PB", math.Inf(1): "+Inf PB",
	} {
		if got := size(bytes); got != want {
			t.Errorf("%v bytes: got %q, want %q", bytes, got, want)
		}
	}
}
