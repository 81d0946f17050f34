package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/vida-life/vida"

// layers lists the packages from the top down, as docs/architecture.md does.
var layers = strings.Fields(`
	bench cmd/vida internal/app/cli internal/app/web
	collide object parent render life internal/ash internal/draw/picture internal/draw/font
	internal/search internal/search/belief internal/search/frontier internal/search/sat internal/search/proof internal/search/problem
	internal/format internal/forward internal/forward/dense internal/forward/tiles internal/forward/hashlife internal/cells/pattern internal/ash/apgcode
	internal/oracle internal/cells/quadtree internal/simd/step internal/cells/grid internal/cells/rule
	internal/sys/pool internal/sys/arena internal/sys/budget`)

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

// Since proof stands below solver and search, this also keeps the checker apart from them.
func TestImportsPointDown(t *testing.T) {
	list := goCommand(t, "../..", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(strings.ReplaceAll(list, module+"/", "./")) {
		names := strings.Fields(line)
		own := slices.Index(layers, names[0][2:])
		if own < 0 {
			t.Errorf("%s has no place among the layers", names[0])
		}
		for _, name := range names[1:] {
			if other, ours := strings.CutPrefix(name, "./"); ours && (slices.Index(layers, other) <= own || other == "internal/oracle") {
				t.Errorf("%s may not import %s", names[0], name)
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
import ("context"; "fmt"; "strings"; _ "` + module + `/collide"; "` + module + `/life"; "` + module + `/parent")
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
