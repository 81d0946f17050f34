package geom

import (
	"cmp"
	"image"
)

// Compare orders cells as they are read: by row, and then by column.
func Compare(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// Precedes reports whether a is read before b.
func Precedes(a, b image.Point) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }

// GCD returns the greatest common divisor, which is not negative.
func GCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// LCM returns the least common multiple of two periods.
func LCM(a, b int) int { return a / GCD(a, b) * b }
