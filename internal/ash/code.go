package ash

import (
	"math/big"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/ash/meter"
)

// The largest object that has a full apgcode. Census files hold these codes, so the two must not change.
const (
	maxCodeSide  = 4096    // cells
	maxCodeCells = 500_000 // the period times the population of the first phase
)

// Code returns the apgcode. An object too large for one gets Catagolue's prefix for such objects, as in ov_p960.
func Code(m *meter.Meter, c *Cycle) string {
	if c.code != "" {
		return c.code
	}
	population := len(c.Phases[0])
	prefix := apgcode.Prefix(big.NewInt(int64(c.Period())), c.Moves(), population)
	if max(c.box.Dx(), c.box.Dy()) > maxCodeSide || c.Period()*population > maxCodeCells {
		c.code = apgcode.Oversized(prefix)
	} else {
		c.code = apgcode.Canonical(prefix, c.Phases, m.Spend)
	}
	return c.code
}
