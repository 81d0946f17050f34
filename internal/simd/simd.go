// Package simd says which instruction set is in use. Each package below it does one job, in assembly and in Go.
//
// A routine there asks only whether the set is [Portable]. If so it runs its twin, which is plain Go. If not it calls
// a generated function, such as stripAsm, which goes to the set's kernel, such as stripAVX2. Assembly checks no
// bounds, so the routine checks them first: always where that is cheap, and else under the build tag invariants.
// The build tag purego leaves all assembly out.
//
// The generator is the module in asm, which has each kernel once for all sets. To add a set, give it a constant and
// a name here, detect it in a file detect_GOARCH.go, write a kernel.Machine for it, and list that in asm/main.go.
// For a new architecture, also take that out of the build constraint of detect_other.go. No kernel changes.
package simd

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C asm .

// A Set is an instruction set that every routine has a kernel for.
type Set uint8

// The sets.
const (
	// Portable is Go with no assembly.
	Portable Set = iota
	// AVX2 is x86-64 with AVX2, BMI1 and BMI2.
	AVX2
	// AVX512 is AVX2 with the extensions F, BW, DQ and VL of AVX-512.
	AVX512
	// NEON is any 64-bit ARM.
	NEON
)

var names = [...]string{Portable: "none", AVX2: "avx2", AVX512: "avx512", NEON: "neon"}

// String returns the set's name, as VIDA_SIMD takes it.
func (s Set) String() string { return names[s] }

// Words returns how many words of 64 bits the set works on at a time.
func (s Set) Words() int { return [...]int{Portable: 1, AVX2: 4, AVX512: 8, NEON: 4}[s] }

// ForTables returns the set that looks cells up in a rule's table, in place of s.
// The AVX-512 kernels need VBMI for that, which the first processors with AVX-512 lack.
func (s Set) ForTables() Set {
	if s == AVX512 && !cpu.X86.HasAVX512VBMI {
		return AVX2
	}
	return s
}

var inUse, errChoice = choose(os.Getenv("VIDA_SIMD"), Available())

// InUse returns the set that VIDA_SIMD names, or else the best that is available. It never changes.
func InUse() Set { return inUse }

// Err says why VIDA_SIMD is not obeyed, if it is not.
func Err() error { return errChoice }

// Available returns the sets that this build has and the processor runs, from the best down to Portable.
func Available() []Set { return append(detect(), Portable) }

// choose returns the set of a name. With no name, or with an error, that is the first that is available.
func choose(name string, available []Set) (Set, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	if wanted == "" {
		return available[0], nil
	}
	var choices []string
	for _, s := range available {
		if s.String() == wanted {
			return s, nil
		}
		choices = append(choices, s.String())
	}
	cause := "which Vida does not know"
	if slices.Contains(names[:], wanted) {
		cause = "which " + limitedBy + " lacks"
	}
	return available[0], fmt.Errorf("VIDA_SIMD is %q, %s; here it can be: %s", name, cause, strings.Join(choices, ", "))
}
