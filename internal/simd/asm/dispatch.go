package main

import (
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// dispatchFiles returns, by name, the Go files that send each routine of a package to its form for a set.
func dispatchFiles(pkg string, routines []routine.Routine) (map[string]string, error) {
	constraints := map[string]string{}
	var others []string
	for _, s := range sets {
		constraints[s.arch] = "!purego"
		others = append(others, "!"+s.arch)
	}
	constraints["other"] = "(" + strings.Join(slices.Compact(others), " && ") + ") || purego"

	files := map[string]string{}
	for arch, constraint := range constraints {
		var b strings.Builder
		fmt.Fprintf(&b, "//go:build %s\n\npackage %s\n\n", constraint, pkg)
		fmt.Fprint(&b, "import \"github.com/vida-life/vida/internal/simd\"\n")
		for _, r := range routines {
			writeDispatch(&b, r, slices.DeleteFunc(slices.Clone(sets), func(s set) bool { return s.arch != arch }))
		}
		source, err := format.Source([]byte(b.String()))
		if err != nil {
			return nil, fmt.Errorf("%s for %s: %w", pkg, arch, err)
		}
		files["dispatch_"+arch+".go"] = string(source)
	}
	return files, nil
}

// writeDispatch writes a switch, and not a table of functions: the arguments of an indirect call escape to the heap.
func writeDispatch(b *strings.Builder, r routine.Routine, sets []set) {
	result, returns := "", ""
	if r.Returns {
		result, returns = "int", "return"
	}
	fmt.Fprintf(b, "\n// %sAsm %s\nfunc %[1]sAsm(set simd.Set, %[3]s) %[4]s {\n", r.Name, r.Doc, r.Params, result)
	fmt.Fprint(b, "switch set {\n")
	for _, s := range sets {
		arguments := strings.Join(r.ParamNames(), ", ")
		fmt.Fprintf(b, "case simd.%s:\n%s %s%[1]s(%[4]s)\n", s.name, returns, r.Name, arguments)
	}
	fmt.Fprint(b, "default:\npanic(\"simd: this build has no assembly for that set\")\n}\n}\n")
	for _, s := range sets {
		fmt.Fprintf(b, "\n//go:noescape\nfunc %s%s(%s) %s\n", r.Name, s.name, r.Params, result)
	}
}
