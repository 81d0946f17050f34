package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/vida-life/vida"

// wings lists the parts of the tree from the top down, as docs/architecture.md does. Each has the folders below it.
var wings = strings.Fields(`
	bench packaging promises cmd internal/app
	find collide object parent render life
	internal/draw internal/format internal/backward internal/ash internal/search internal/forward
	internal/oracle internal/cells internal/simd internal/sys`)

// within reports whether a package is in a folder, or below it.
func within(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

func wingOf(name string) int {
	return slices.IndexFunc(wings, func(wing string) bool { return within(name, wing) })
}

// ownPackages maps each of Vida's packages to those of them that a field of go list names: Imports or Deps.
func ownPackages(t *testing.T, field string) map[string][]string {
	t.Helper()
	packages := map[string][]string{}
	template := `{{.ImportPath}} {{join .` + field + ` " "}}`
	for line := range strings.Lines(goCommand(t, "../..", "list", "-f", template, "./...")) {
		var own []string
		for name := range strings.FieldsSeq(line) {
			if short, ours := strings.CutPrefix(name, module+"/"); ours {
				own = append(own, short)
			}
		}
		packages[own[0]] = own[1:]
	}
	return packages
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, stderr.String())
	}
	return string(out)
}

func TestImportsPointDown(t *testing.T) {
	for name, imports := range ownPackages(t, "Imports") {
		if wingOf(name) < 0 {
			t.Errorf("%s is in no wing", name)
		}
		for _, other := range imports {
			if wingOf(other) < wingOf(name) || other == "internal/oracle" {
				t.Errorf("%s may not import %s", name, other)
			}
		}
	}
}

// Whatever the command or the page can do, a Go program can.
func TestTheAppsUseOnlyThePublicLibrary(t *testing.T) {
	checked := 0
	for name, imports := range ownPackages(t, "Imports") {
		if !within(name, "internal/app") {
			continue
		}
		checked++
		for _, other := range imports {
			if within(other, "internal") && !within(other, "internal/sys") && !within(other, "internal/app") {
				t.Errorf("%s may not import %s; make public what it needs", name, other)
			}
		}
	}
	if checked == 0 {
		t.Error("there is nothing in internal/app; has it moved?")
	}
}

func TestOnlyTheClusterImportsNATS(t *testing.T) {
	users := 0
	const template = `{{.ImportPath}} {{join .Deps " "}}`
	for line := range strings.Lines(goCommand(t, "../..", "list", "-f", template, "./...")) {
		name, used, _ := strings.Cut(strings.TrimPrefix(line, module+"/"), " ")
		if !strings.Contains(used, "github.com/nats-io/") {
			continue
		}
		users++
		allowed := []string{"internal/app/cluster", "cmd/vida-cluster", "bench", "packaging"}
		if !slices.ContainsFunc(allowed, func(folder string) bool { return within(name, folder) }) {
			t.Errorf("%s may not use NATS", name)
		}
	}
	if users == 0 {
		t.Error("nothing uses NATS; has it moved?")
	}
}

// The compiler sees that answer.Write gets only shapes. This sees that there is no way around it: the command and the
// page may only read JSON, and may not make a shape of their own by embedding one.
func TestTheAppsWriteJSONOnlyInTheSharedShapes(t *testing.T) {
	const template = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	for path := range strings.Lines(goCommand(t, "../../internal/app", "list", "-f", template, "./cli", "./web")) {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, strings.TrimSpace(path), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if bypassesShapes(node) {
				place := positions.Position(node.Pos())
				t.Errorf("%v: add a shape to internal/app/answer, and call answer.Write", place)
			}
		}
	}
}

func bypassesShapes(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ImportSpec: // another encoder, or this one by another name
		isPlain := node.Path.Value == `"encoding/json"` && node.Name == nil
		return strings.Contains(node.Path.Value, "json") && !isPlain
	case *ast.SelectorExpr:
		name := types.ExprString(node)
		return name == "json.NewEncoder" || strings.HasPrefix(name, "json.Marshal")
	case *ast.StructType:
		return slices.ContainsFunc(node.Fields.List, func(field *ast.Field) bool {
			isEmbedded := len(field.Names) == 0
			return isEmbedded && strings.Contains(types.ExprString(field.Type), "answer.")
		})
	}
	return false
}

// A fault in a method of search must not be able to reach the checker of its proofs.
func TestTheProofCheckerUsesOnlyTheProblemFromSearch(t *testing.T) {
	const checker, problem = "internal/search/proof", "internal/search/problem"
	used := ownPackages(t, "Deps")[checker]
	if !slices.Contains(used, problem) {
		t.Fatalf("%s does not use %s; has either moved?", checker, problem)
	}
	for _, other := range used {
		if within(other, "internal/search") && other != problem {
			t.Errorf("%s may not use %s", checker, other)
		}
	}
}

// Tuning an engine must not be able to change a census. So a soup's fate may not follow from the work that was done,
// or from which tiles sleep.
func TestSoupsDecideNothingByWork(t *testing.T) {
	const template = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	for path := range strings.Lines(goCommand(t, "../../internal/ash/soup", "list", "-f", template)) {
		source, err := os.ReadFile(strings.TrimSpace(path))
		if err != nil {
			t.Fatal(err)
		}
		for _, barred := range []string{".Work", ".SeemsSettled(", `/classify"`, `/internal/forward`, `"time"`} {
			if strings.Contains(string(source), barred) {
				t.Errorf("%s may not use %s", strings.TrimSpace(path), barred)
			}
		}
	}
}

func TestAnotherModuleCanImportTheLibrary(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	source := `package main
import (
	"context"
	"fmt"
	"strings"

	_ "` + module + `/collide"
	"` + module + `/life"
	"` + module + `/parent"
)
func main() {
	p, _ := life.Read(strings.NewReader("010,101,010"))
	result, err := parent.Find(context.Background(), p, &parent.Options{World: life.Free})
	fmt.Print(result.Verdict, err)
}`
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	goCommand(t, dir, "mod", "init", "example.com/user")
	goCommand(t, dir, "work", "init", ".", root)
	if got := goCommand(t, dir, "run", "."); got != "found <nil>" {
		t.Errorf("it printed %q", got)
	}
}
