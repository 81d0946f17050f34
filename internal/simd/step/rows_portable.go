package step

// stepGo is the twin of the assembly for RowStepper.Step.
func (s *RowStepper) stepGo(rows []Vector, first, stride, n int) {
	for range n {
		up, mid, down := rows[first:][:s.Vectors+2], rows[first+stride:], rows[first+2*stride:]
		for word := range len(Vector{}) {
			if s.life {
				lifeRow(up, mid, down, word)
			} else {
				countsRow(up, mid, down, word, &s.terms)
			}
		}
		s.SetGhosts(up)
		first += stride
	}
}

// lifeRow replaces one word of each vector of up with the next generation of mid under B3/S23. It sums each
// column of three cells once, and two outputs side by side share the sum of the two columns that both of them
// see. That makes 17 operations a word.
func lifeRow(up, mid, down []Vector, word int) {
	// These let the compiler drop the bounds checks.
	mid, down = mid[:len(up)], down[:len(up)]
	word &= 3

	// At the top of the loop, u is the sum of column i-1, and m that of column i.
	u0, u1 := add3(up[0][word], mid[0][word], down[0][word])
	m0, m1 := add3(up[1][word], mid[1][word], down[1][word])
	for i := 1; i+1 < len(up); i += 2 {
		b0, b1 := add3(up[i+1][word], mid[i+1][word], down[i+1][word])
		odd, stripes, oneToFour := lifePair(m0, m1, b0, b1)
		up[i][word] = lifeCell(mid[i][word], u0, u1, odd, stripes, oneToFour)
		if i+2 < len(up) {
			// The second output has the same pair, and column i+2 as its third.
			m0, m1 = add3(up[i+2][word], mid[i+2][word], down[i+2][word])
			up[i+1][word] = lifeCell(mid[i+1][word], m0, m1, odd, stripes, oneToFour)
			u0, u1 = b0, b1
		}
	}
}

// countsRow is lifeRow for any B/S rule. It evaluates the rule's polynomial at the four bits of the 3 x 3 total.
func countsRow(up, mid, down []Vector, word int, terms *[10]term) {
	mid, down = mid[:len(up)], down[:len(up)]
	word &= 3

	u0, u1 := add3(up[0][word], mid[0][word], down[0][word])
	m0, m1 := add3(up[1][word], mid[1][word], down[1][word])
	for i := 1; i+1 < len(up); i++ {
		b0, b1 := add3(up[i+1][word], mid[i+1][word], down[i+1][word])
		t0, t1, t2, t3 := total(u0, u1, m0, m1, b0, b1)
		values := [4]uint64{0, ^mid[i][word], mid[i][word], ^uint64(0)} // by term
		two := func(i int) uint64 { return values[terms[i]&3] ^ t0&values[terms[i+1]&3] }
		up[i][word] = two(0) ^ t1&two(2) ^ t2&(two(4)^t1&two(6)) ^ t3&two(8)
		u0, u1 = m0, m1
		m0, m1 = b0, b1
	}
}
