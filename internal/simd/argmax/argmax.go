// Package argmax finds the greatest of many keys, for the solver's choice of a variable.
package argmax

import "github.com/vida-life/vida/internal/simd"

// Multiple divides the length of every slice given to Of.
const Multiple = 32

// Of returns the position of the first greatest key. The number of keys must be a positive multiple of Multiple.
func Of(keys []int32) int { return of(simd.InUse(), keys) }

func of(set simd.Set, keys []int32) int {
	if len(keys) == 0 || len(keys)%Multiple != 0 {
		panic("argmax: Of needs a positive multiple of Multiple keys")
	}
	if set == simd.Portable {
		return argMaxGo(keys)
	}
	return argMaxAsm(set, &keys[0], len(keys))
}

// argMaxGo is the twin of the assembly.
func argMaxGo(keys []int32) int {
	best, at := keys[0], 0
	for i, key := range keys {
		if key > best {
			best, at = key, i
		}
	}
	return at
}
