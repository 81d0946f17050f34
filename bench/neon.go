package main

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// neon counts the instructions that each kernel and its twin take on ARM, by their benchmarks.
// An emulator's times would say nothing of a real processor.
func (b *bench) neon() error {
	if !b.hasPeer {
		return nil
	}
	for _, kernels := range [][]string{
		{"step", "Rows/life", "Rows/counts", "Strip/table", "Tiles/life", "Tiles/counts", "Tiles/table"},
		{"step", "Leap/life", "Leap/counts", "Leap/table"},
		{"argmax", "ArgMax"},
		{"messages", "Believe"},
	} {
		program := b.path("arm.test")
		build := exec.Command("go", "test", "-c", "-o", program, module+"/internal/simd/"+kernels[0])
		build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
		for _, name := range kernels[1:] {
			neon, unit, errNEON := instructionsPerUnit(program, name, "neon")
			portable, _, errPortable := instructionsPerUnit(program, name, "none")
			if err := errors.Join(errNEON, errPortable); err != nil {
				return err
			}
			row(name+", instructions a "+unit, "NEON %.2f, portable Go %.2f", neon, portable)
		}
	}
	return nil
}

// instructionsPerUnit returns what a further turn of a benchmark takes, for each of the units that it reports.
func instructionsPerUnit(program, name, set string) (_ float64, unit string, _ error) {
	two, _, errTwo := trace(program, name, set, 2)
	three, output, errThree := trace(program, name, set, 3)
	if err := errors.Join(errTwo, errThree); err != nil {
		return 0, "", err
	}
	metric := regexp.MustCompile(`([\d.]+) (cell|key)s`).FindStringSubmatch(output)
	if metric == nil {
		return 0, "", fmt.Errorf("%s reports no cells and no keys: %.200q", name, output)
	}
	units, err := strconv.ParseFloat(metric[1], 64)
	return float64(three-two) / units, metric[2], err
}

// trace runs some turns of a benchmark, and counts the instructions that lie in the packages of simd.
// The emulator logs a line for each.
func trace(program, name, set string, turns int) (instructions int, output string, err error) {
	ranges, err := kernelRanges(program)
	if err != nil {
		return 0, "", err
	}
	cmd := exec.Command("qemu-aarch64", "-d", "nochain,exec", "-dfilter", ranges, program,
		"-test.run=^$", "-test.bench="+name, fmt.Sprintf("-test.benchtime=%dx", turns))
	// The setting for one instruction at a time has had two names.
	cmd.Env = append(os.Environ(), "VIDA_SIMD="+set, "GOMAXPROCS=1", "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1")
	var log bytes.Buffer
	cmd.Stderr = &log
	stdout, err := cmd.Output()
	return bytes.Count(log.Bytes(), []byte("Trace ")), string(stdout), err
}

// kernelRanges returns the addresses of the kernels and their twins, as the emulator takes them.
func kernelRanges(program string) (string, error) {
	file, err := elf.Open(program)
	if err != nil {
		return "", err
	}
	symbols, err := file.Symbols()
	var ranges []string
	isSetUp := regexp.MustCompile(`stored|random|init|compile|renumber`)
	for _, s := range symbols {
		isKernel := strings.Contains(s.Name, "/internal/simd/") && !isSetUp.MatchString(s.Name)
		if isKernel && elf.ST_TYPE(s.Info) == elf.STT_FUNC && s.Size > 0 {
			ranges = append(ranges, fmt.Sprintf("%#x+%#x", s.Value, s.Size))
		}
	}
	return strings.Join(ranges, ","), errors.Join(err, file.Close())
}
