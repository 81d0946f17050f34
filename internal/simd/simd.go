// Package simd says which instruction set is in use. Each package below it does one job, in assembly and in Go.
//
// A routine there asks only whether the set is [Portable]. If so it runs its twin, which is plain Go. If not it calls
// a generated function, such as stripAsm, which goes to the set's kernel, such as stripAVX2. Assembly checks no
// bounds, so the routine checks them first: always where that is cheap, and else under the build tag invariants.
// The build tag purego leaves all assembly out.
//
// The generator is the module in asm:
//
//	asm/routine      the routines, and the layouts of what they read
//	asm/circuit      the circuits that step cells, for any set
//	asm/avx2         the AVX2 kernel of each routine
//	asm/dispatch.go  the switch from each routine to its kernels
//
// To add a set, give it a constant here, detect it in a file inuse_GOARCH.go, write its kernels in a folder beside
// asm/avx2, list it in asm/dispatch.go, and add its lines below. For a new architecture, also take that out of the
// build constraints of inuse_other.go and of the target "other" in asm/dispatch.go. No routine changes.
package simd

//go:generate go run -C asm ./avx2 -pkg step -out ../step/avx2_amd64.s -stubs ../step/avx2_amd64.go
//go:generate go run -C asm ./avx2 -pkg probe -out ../probe/avx2_amd64.s -stubs ../probe/avx2_amd64.go
//go:generate go run -C asm ./avx2 -pkg argmax -out ../argmax/avx2_amd64.s -stubs ../argmax/avx2_amd64.go
//go:generate go run -C asm ./avx2 -pkg messages -out ../messages/avx2_amd64.s -stubs ../messages/avx2_amd64.go
//go:generate go run -C asm .

// A Set is an instruction set that every routine has a kernel for.
type Set uint8

// The sets.
const (
	// Portable is Go with no assembly.
	Portable Set = iota
	// AVX2 is x86-64 with AVX2 and BMI2.
	AVX2
)
