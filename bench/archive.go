package main

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

const (
	archivePath = "../shared/data/lifewiki.tar.gz"
	// The plain loop runs patterns of up to loopCells cells, for loopGenerations. With more it takes hours.
	loopCells, loopGenerations = 10_000, 1000
)

// archive holds identify to a plain loop of stepping and comparing, over LifeWiki's patterns, in two phases.
func (b *bench) archive() error {
	file, err := os.Open(archivePath)
	if err != nil {
		row("LifeWiki's patterns", "skipped: %v", err)
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	agreed := 0
	for entries := tar.NewReader(unpacked); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			row("recur, and are identified so in both phases", "%d patterns", agreed)
			return nil
		}
		if err != nil {
			return err
		}
		p, err := life.Read(entries)
		if err != nil || !hasObjects(p) { // the tests of the readers know which files are refused
			continue
		}
		recurs, err := identifyAgrees(p)
		if err != nil {
			return fmt.Errorf("%s: %w", header.Name, err)
		}
		if recurs {
			agreed++
		}
	}
}

func hasObjects(p *life.Pattern) bool {
	name, population := p.Rule().String(), p.Population()
	isOnPlane := strings.HasPrefix(name, "B") && !strings.HasPrefix(name, "B0") && !strings.ContainsAny(name, ":HV")
	return isOnPlane && population.Sign() > 0 && population.Cmp(big.NewInt(loopCells)) <= 0
}

// identifyAgrees reports whether the plain loop sees p recur. If so, it is an error for Identify to say otherwise.
func identifyAgrees(p *life.Pattern) (recurs bool, err error) {
	want, period, err := recurrence(p)
	if period == 0 || err != nil {
		return false, err
	}
	for _, phase := range []int64{0, (period + 1) / 3} {
		later, err := life.Advance(context.Background(), p, big.NewInt(phase), nil)
		if err != nil {
			return true, err
		}
		info, err := object.Identify(context.Background(), later, nil)
		if err != nil {
			return true, fmt.Errorf("phase %d: %w", phase, err)
		}
		got := fmt.Sprint(info.Period, info.DX, info.DY)
		if got != want || info.Growth != nil {
			return true, fmt.Errorf("phase %d: the period and the move are %s, not %s", phase, want, got)
		}
	}
	return true, nil
}

// recurrence returns the least period of p, or 0, and that period and the move as text.
func recurrence(p *life.Pattern) (text string, period int64, err error) {
	u, err := life.NewUniverse(p, &life.Options{Engine: life.Tiles, Threads: 1})
	if err != nil {
		return "", 0, err
	}
	defer u.Close()
	start, population := p.Bounds(), p.Population()
	for period = 1; period <= loopGenerations; period++ {
		if err := u.Advance(context.Background(), big.NewInt(1)); err != nil {
			return "", 0, err
		}
		now, err := u.Pattern()
		if err != nil || now.Population().Sign() == 0 {
			return "", 0, err
		}
		dx, dy := new(big.Int).Sub(now.Bounds().X, start.X), new(big.Int).Sub(now.Bounds().Y, start.Y)
		if now.Population().Cmp(population) == 0 && now.Equal(p.Translate(dx, dy)) {
			return fmt.Sprint(period, dx, dy), period, nil
		}
	}
	return "", 0, nil
}
