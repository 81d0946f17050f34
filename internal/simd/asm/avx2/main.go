// Command avx2 writes the AVX2 form of the routines of one package. It takes avo's flags.
//
// Operands are in the order of Go's assembler: sources first, and only the first of them may be in memory.
package main

import (
	"flag"
	"log"

	. "github.com/mmcloughlin/avo/build"

	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// bodies has the function that emits each routine.
var bodies = map[string]func(){
	"rowsLife":      func() { stepRows(&lifeRule{}) },
	"rowsCounts":    func() { stepRows(&pointedRule{}) },
	"strip":         strip,
	"leap":          leap,
	"tilesForward":  func() { stepTiles(false) },
	"tilesBackward": func() { stepTiles(true) },
	"prefetch":      prefetch,
	"probe":         probe,
	"argMax":        argMax,
	"believe":       believe,
}

func main() {
	flag.Parse()
	ConstraintExpr("!purego")
	for _, r := range routine.All {
		if r.Package != flag.Lookup("pkg").Value.String() {
			continue
		}
		body, ok := bodies[r.Name]
		if !ok {
			log.Fatalf("%s has no AVX2 form", r.Name)
		}
		name := r.Name + "AVX2"
		TEXT(name, NOSPLIT, "func"+r.Signature)
		Doc(name + " " + r.Doc)
		Pragma("noescape")
		body()
	}
	Generate()
}
