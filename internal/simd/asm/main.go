// Command asm generates the kernel's AVX2 assembly. Run it with go generate.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
)

func main() {
	ConstraintExpr("!purego")
	flag.Parse()
	switch flag.Lookup("pkg").Value.String() {
	case "step":
		stepFunction("stepLifeAVX2", "B3/S23", &lifeCircuit{})
		stepFunction("stepAnyAVX2", "the rule in consts", &anyCircuit{})
		stripFunction()
		leapFunction()
		tilesFunction("tilesForwardAVX2", false)
		tilesFunction("tilesBackwardAVX2", true)
	case "probe":
		prefetchFunction()
		probeFunction()
	case "argmax":
		argMaxFunction()
	case "messages":
		believeFunction()
	}
	Generate()
}
