package main

import (
	"context"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vida-life/vida/life"
)

// collection runs each two-state pattern that ships with Golly for 100 generations, in each engine and in bgolly.
func (b *bench) collection() error {
	if !b.hasPeer {
		return nil
	}
	agreed, refused := 0, 0
	err := filepath.WalkDir(b.golly, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".rle", ".mc", ".lif", ".gz"}, filepath.Ext(path)) {
			return err
		}
		p, err := load(path)
		if err != nil && strings.Contains(err.Error(), ": rule \"") {
			refused++
			return nil
		}
		if err == nil {
			err = b.agree(path, p)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		agreed++
		return nil
	})
	row("the same cells in Vida and bgolly", "%d patterns", agreed)
	row("refused, for a rule with more states", "%d patterns", refused)
	return err
}

func (b *bench) agree(path string, p *life.Pattern) error {
	// Only HashLife's files give positions, and it cannot run B0.
	// LifeHistory needs its table, so there bgolly gets Life.
	algorithm, out := "HashLife", b.path("theirs.mc")
	name := p.Rule().String()
	if strings.HasPrefix(name, "B0") {
		algorithm, out = "QuickLife", b.path("theirs.rle")
	}
	if isHistory(path) {
		var err error
		if path, err = b.save("history.rle", p); err != nil {
			return err
		}
	}
	if _, err := run([]int{0}, "bgolly", "-q", "-q", "-a", algorithm, "-m", "100", "-o", out, path); err != nil {
		return err
	}
	want, err := load(out)
	if err != nil {
		return err
	}
	for _, engine := range []life.Engine{life.Auto, life.Hash, life.Tiles} {
		if engine == life.Tiles && p.Population().Cmp(big.NewInt(5e6)) > 0 {
			continue
		}
		got, err := life.Advance(context.Background(), p, big.NewInt(100), &life.Options{Engine: engine})
		if err != nil {
			return err
		}
		// bgolly centres a file that gives no position, and Vida puts it at the origin.
		if algorithm == "QuickLife" || p.Format() == life.RLE && !strings.Contains(name, ":") {
			from, to := want.Bounds(), got.Bounds()
			want = want.Translate(to.X.Sub(to.X, from.X), to.Y.Sub(to.Y, from.Y))
		}
		if !got.Equal(want) {
			return fmt.Errorf("bgolly and the engine %s disagree", engine)
		}
	}
	return nil
}

func isHistory(path string) bool {
	text, err := os.ReadFile(path)
	return err == nil && strings.Contains(string(text), "rule = LifeHistory")
}
