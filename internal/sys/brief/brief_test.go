package brief

import (
	"math/big"
	"testing"
)

func TestNumber(t *testing.T) {
	cases := map[uint]string{0: "-1", 79: "-604462909807314587353088", 80: "-1.21e+24", 5000: "-1.41e+1505"}
	for shift, want := range cases {
		if got := Number(new(big.Int).Lsh(big.NewInt(-1), shift)); got != want {
			t.Errorf("-2^%d is %s, and not %s", shift, got, want)
		}
	}
}
