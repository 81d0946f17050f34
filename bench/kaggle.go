package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/life"
)

// The recipe of Kaggle's "Conway's Reverse Game of Life 2020".
const (
	boardSide = 25
	warmUp    = 5 // generations
	mostDelta = 5
)

// A board is a row of the competition's table, and the answer to it.
type board struct {
	delta int
	stop  *grid.Grid
	// wrong counts the cells that the answer gets wrong.
	wrong int
}

// differences counts the cells in which two grids of one size differ.
func differences(g, h *grid.Grid) int {
	extra, missing := g.Clone(), h.Clone()
	extra.Remove(h)
	missing.Remove(g)
	return extra.Population() + missing.Population()
}

// makeBoards follows the recipe. Each board starts with the empty answer.
func (b *bench) makeBoards() (boards []*board) {
	random := rand.New(rand.NewPCG(b.seed, 0))
	for stream := 1; len(boards) < b.boards; stream++ {
		soup := b.soup(stream, boardSide, boardSide, 1+random.IntN(99))
		delta := 1 + random.IntN(mostDelta)
		if stop := onTorus(soup, warmUp+delta); stop.Population() > 0 {
			boards = append(boards, &board{delta: delta, stop: stop, wrong: stop.Population()})
		}
	}
	return boards
}

// kaggle scores fresh boards at 0.2 s and 2 s each, beside the competition's record.
func (b *bench) kaggle() error {
	boards := b.makeBoards()
	row("boards, and the score of the empty answer", "%d, %.4f", len(boards), score(boards))
	row("the first three places, in up to two hours a board", "0.00625, 0.00639, 0.01234")
	for _, timeout := range []string{"0.2s", "2s"} {
		if err := b.answer(boards, timeout); err != nil {
			return err
		}
	}
	atMost("score at 2 s, in thousandths", 1000*score(boards), 5)
	atLeast("% of boards exact at 2 s", percentExact(boards), 75)
	return nil
}

// longKaggle scores the same boards at 20 s each.
func (b *bench) longKaggle() error { return b.answer(b.makeBoards(), "20s") }

// answer has Vida take boards back, each on one thread. It runs the answers forward itself, and prints the scores.
func (b *bench) answer(boards []*board, timeout string) error {
	if err := os.WriteFile(b.path("test.csv"), []byte(table(boards)), 0o600); err != nil {
		return err
	}
	r, err := run([]int{0}, b.vida, "parent", "--each", "--near", "--world", "torus", "--timeout", timeout,
		b.path("test.csv"))
	if err != nil {
		return err
	}
	answered := 0
	for answer, err := range life.ReadAnswers(context.Background(), strings.NewReader(r.output), nil) {
		if err != nil || answered == len(boards) || answer.ID != strconv.Itoa(answered) || answer.Start == nil {
			return errors.Join(err, fmt.Errorf("row %d has no answer of its own", answered))
		}
		bd := boards[answered]
		bd.wrong = differences(onTorus(toGrid(answer.Start), bd.delta), bd.stop)
		answered++
	}
	if answered != len(boards) {
		return fmt.Errorf("%d boards got %d answers", len(boards), answered)
	}

	row(timeout+" a board: score, exact", "%.5f, %.1f%%, in %.0f s", score(boards), percentExact(boards), r.seconds)
	byDelta := map[int][]*board{}
	for _, bd := range boards {
		byDelta[bd.delta] = append(byDelta[bd.delta], bd)
	}
	for delta := 1; delta <= mostDelta; delta++ {
		row(fmt.Sprint("  delta ", delta), "%.5f, %.1f%%", score(byDelta[delta]), percentExact(byDelta[delta]))
	}
	return nil
}

// table writes boards as the competition's test.csv.
func table(boards []*board) string {
	var text strings.Builder
	text.WriteString("id,delta")
	for cell := range boardSide * boardSide {
		fmt.Fprintf(&text, ",stop_%d", cell)
	}
	for id, bd := range boards {
		fmt.Fprintf(&text, "\n%d,%d", id, bd.delta)
		for _, cell := range strings.ReplaceAll(bd.stop.String(), "\n", "") {
			fmt.Fprintf(&text, ",%c", cell)
		}
	}
	return text.String() + "\n"
}

// score returns the share of all cells that are wrong.
func score(boards []*board) float64 {
	wrong := 0
	for _, bd := range boards {
		wrong += bd.wrong
	}
	return float64(wrong) / float64(len(boards)*boardSide*boardSide)
}

func percentExact(boards []*board) float64 {
	exact := 0
	for _, bd := range boards {
		if bd.wrong == 0 {
			exact++
		}
	}
	return 100 * float64(exact) / float64(len(boards))
}
