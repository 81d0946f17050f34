package format

import (
	"bytes"
	"strconv"

	"github.com/vida-life/vida/internal/pattern"
)

// readCoordinates reads a list of live cells.
func readCoordinates(s *source, opts Options) (pattern.Data, error) { return readLif(s, opts) }

// looksLikeCoordinates reports whether the lines are pairs of numbers, of which some after the first line cannot be cells.
func looksLikeCoordinates(text []byte) bool {
	others := 0
	for i, line := range bytes.SplitN(text, []byte{'\n'}, 50) {
		fields := bytes.Fields(line)
		if i == 49 || len(fields) == 0 {
			continue
		}
		if len(line) > 50 || len(fields) != 2 {
			return false
		}
		for _, field := range fields {
			if n, err := strconv.Atoi(string(field)); err != nil {
				return false
			} else if n < 0 || i > 0 && !isBinary(field) {
				others++
			}
		}
	}
	return others > 1 // one might be a slip in a grid
}
