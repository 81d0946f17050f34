package main

import (
	"fmt"
	"os"
	"strings"
)

// cases times eden --each on many small grids, and shows that its memory does not grow with them.
func (b *bench) cases() error {
	for _, side := range []int{3, 5, 8} {
		for _, count := range []int{10_000, 100_000} {
			var text strings.Builder
			for i := range count {
				text.WriteString(strings.ReplaceAll(b.soup(i, side, side, 50).String(), "\n", "") + "\n")
			}
			if err := os.WriteFile(b.path("cases"), []byte(text.String()), 0o600); err != nil {
				return err
			}
			r, megabytes, err := peak([]int{0}, b.vida, "eden", "--each", b.path("cases"))
			if err != nil {
				return err
			}
			if answers := len(strings.Fields(r.output)); answers != count {
				return fmt.Errorf("%d cases got %d answers", count, answers)
			}
			row(fmt.Sprintf("%d grids of %d x %d", count, side, side), "%.2f s, %.0f MB", r.seconds, megabytes)
		}
	}
	return nil
}
