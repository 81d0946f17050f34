package budget

import (
	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// systemMemory returns the machine's memory, or the least limit of the cgroups that the process is in.
// Those of a container, a systemd unit and a Slurm job are all cgroups.
func systemMemory() int64 { return memoryWithin(memlimit.FromCgroup) }

func memoryWithin(cgroupLimit func() (uint64, error)) int64 {
	total := uint64(assumedMemory)
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		total = uint64(info.Totalram) * uint64(info.Unit)
	}
	if limit, err := cgroupLimit(); err == nil && limit > 0 { // it fails where there is no limit
		total = min(total, limit)
	}
	return int64(total)
}
