// Package brief writes numbers of any size for a message.
package brief

import "math/big"

// longestInFull is the most bits of a number that is written in full: 25 digits, which a line still has room for.
const longestInFull = 80

// Number writes a number in full, or to three digits and an exponent if it is long.
func Number(n *big.Int) string {
	if n.BitLen() <= longestInFull {
		return n.String()
	}
	return new(big.Float).SetPrec(24).SetInt(n).Text('g', 3)
}
