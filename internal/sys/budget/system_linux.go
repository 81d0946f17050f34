package budget

import "github.com/KimMachineGun/automemlimit/memlimit"

// systemMemory returns the machine's memory, or the least limit of the cgroups that the process is in.
// Those of a container, a systemd unit and a Slurm job are all cgroups.
func systemMemory() int64 { return memoryWithin(memlimit.FromCgroup) }

func memoryWithin(cgroupLimit func() (uint64, error)) int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		total = assumedMemory
	}
	if limit, err := cgroupLimit(); err == nil && limit > 0 { // it fails where there is no limit
		total = min(total, limit)
	}
	return int64(total)
}
