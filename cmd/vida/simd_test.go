package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd"
)

// A sample is a command whose output must not depend on the instruction set.
type sample struct{ args, stdin string }

func samples() []sample {
	var soup strings.Builder
	g := oracle.Soup(1, 600, 70, 40)
	for y := range g.H {
		for x := range g.W {
			soup.WriteByte('0' + byte(g.Row(y).Bits(x, 1)))
		}
		soup.WriteByte('\n')
	}
	const orphan = "0101110100,0010101001,1011100110,0101111101,1001001111," +
		"1111001001,1011111010,0110011101,1001010100,0010111010"
	all := []sample{
		{"eden " + orphan + " --proof proof", ""},
		{"eden 010,101,010", ""},
		{"arrowslit --json", "...#\n.#.#\n..##\n....\n##..\n##..\n"},
		{"obi", "4 1000000000000000001\n0100\n0010\n1110\n0000\n"},
		{"census r-pentomino", ""},
		{"soups -n 20", ""},
		{"soups -n 10 --symmetry C2_1 --rule B36/S23", ""},
		{"soups -n 10 --symmetry D2_+2 --rule B3/S2-i34q", ""},
		{"parent --back 2 gosper-gun --world box", ""},
	}
	for _, rule := range []string{"B3/S23", "B36/S125", "B2n3/S23-q"} {
		for _, how := range []string{"--world torus", "--world box", "--engine tiles", "--engine hash"} {
			all = append(all, sample{"run -n 37 --rule " + rule + " " + how, soup.String()})
		}
	}
	return all
}

// output returns what a command prints under a set, and the proof that it writes, if any.
func (s sample) output(t *testing.T, set string, program ...string) []byte {
	t.Helper()
	cmd := exec.Command(program[0], append(program[1:], strings.Fields(s.args)...)...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "VIDA_SIMD="+set, "GOMAXPROCS=1") // threads would race to an answer
	cmd.Stdin = strings.NewReader(s.stdin)
	out, err := cmd.Output()
	if len(out) == 0 {
		t.Fatalf("%s under %s: %v", cmd, set, err)
	}
	if strings.Contains(s.args, "--proof") {
		proof, err := os.ReadFile(filepath.Join(cmd.Dir, "proof"))
		if err != nil {
			t.Fatal(err)
		}
		return append(out, proof...)
	}
	return out
}

func compareSets(t *testing.T, set string, program ...string) {
	version := sample{args: "--version"}.output(t, set, program...)
	if !bytes.HasSuffix(version, []byte(" simd="+set+"\n")) {
		t.Fatalf("under %s the version is %q", set, version)
	}
	for _, s := range samples() {
		if !bytes.Equal(s.output(t, set, program...), s.output(t, "none", "vida")) {
			t.Errorf("vida %s differs under %s and none", s.args, set)
		}
	}
}

func TestResultsAreTheSameUnderEverySet(t *testing.T) {
	for _, set := range simd.Available() {
		if set != simd.Portable {
			compareSets(t, set.String(), "vida")
		}
	}
}

func TestResultsAreTheSameOnARM(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("it builds the command again, for an emulator of Linux")
	}
	qemu, program := oracle.Program(t, "qemu-aarch64"), filepath.Join(t.TempDir(), "vida")
	t.Setenv("GOARCH", "arm64")
	goCommand(t, ".", "build", "-o", program, ".")
	compareSets(t, "neon", qemu, program)

	// A fused multiply-add rounds in another way, which only a long search would show.
	// The count of memory may have one. Unlike "go tool", "go run" shares what GOFLAGS has had compiled.
	t.Setenv("GOARCH", runtime.GOARCH)
	solver := goCommand(t, ".", "run", "cmd/objdump", "-s", "internal/search/sat", program)
	for _, line := range regexp.MustCompile(`\S+\.go:.*\sFN?M(ADD|SUB)`).FindAllString(solver, -1) {
		if !strings.HasPrefix(line, "memory.go:") && !strings.HasPrefix(line, "room.go:") {
			t.Errorf("the solver has %s", line)
		}
	}
}
