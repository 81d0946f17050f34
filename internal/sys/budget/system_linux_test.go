package budget

import (
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func TestACgroupOnlyLowersTheMemory(t *testing.T) {
	machine := memoryWithin(func() (uint64, error) { return 0, memlimit.ErrNoLimit })
	for limit, want := range map[uint64]int64{100e6: 100e6, 1 << 63: machine} {
		if got := memoryWithin(memlimit.Limit(limit)); got != want {
			t.Errorf("under a limit of %d, got %d, want %d", limit, got, want)
		}
	}
	if got := systemMemory(); got <= 0 || got > machine {
		t.Errorf("this process has %d of the machine's %d", got, machine)
	}
}
