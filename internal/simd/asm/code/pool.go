package code

import (
	"fmt"
	"slices"
	"strings"
)

// PoolName is the symbol of a file's constants.
const PoolName = "constants<>"

// A Pool is the constants of one file.
type Pool struct{ vectors [][]uint32 }

// place returns the offset of a vector, which it adds if it is new.
func (p *Pool) place(lanes []uint32) int {
	i := slices.IndexFunc(p.vectors, func(v []uint32) bool { return slices.Equal(v, lanes) })
	if i < 0 {
		i = len(p.vectors)
		p.vectors = append(p.vectors, lanes)
	}
	return 4 * len(lanes) * i
}

// Assembly returns the definition of the constants.
func (p *Pool) Assembly() string {
	lanes := slices.Concat(p.vectors...)
	if len(lanes) == 0 {
		return ""
	}
	var b strings.Builder
	for i := 0; i < len(lanes); i += 2 {
		fmt.Fprintf(&b, "\nDATA %s+%d(SB)/8, $0x%08x%08x", PoolName, 4*i, lanes[i+1], lanes[i])
	}
	fmt.Fprintf(&b, "\nGLOBL %s(SB), RODATA|NOPTR, $%d\n", PoolName, 4*len(lanes))
	return b.String()
}
