package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// A process's peak memory includes that of the process that started it. So a
// fresh, small copy of bench starts whatever is to be measured.
const launchFlag = "-launch"

// launch runs a program, then prints its peak memory in bytes on a line of its own.
func launch(args []string) int {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		fmt.Fprintln(os.Stderr, err)
		return 2
	}
	fmt.Printf("\n%d\n", peakBytes(cmd.ProcessState))
	return cmd.ProcessState.ExitCode()
}

// peak is run, and also returns the peak memory in MB: 0 where the system does not tell.
func peak(codes []int, args ...string) (result, float64, error) {
	self, err := os.Executable()
	if err != nil {
		return result{}, 0, err
	}
	r, err := run(codes, self, append([]string{launchFlag}, args...)...)
	if err != nil {
		return r, 0, err
	}
	cut := strings.LastIndexByte(r.output, '\n') + 1
	bytes, err := strconv.ParseFloat(r.output[cut:], 64)
	r.output = strings.TrimSpace(r.output[:cut])
	return r, bytes / 1e6, err
}
