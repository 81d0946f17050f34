package step

// stepGo is the twin of the assembly for RowStepper.Step. Its vectors are single words.
func (s *RowStepper) stepGo(rows []uint64, first, stride, n int) {
	for range n {
		up, mid, down := rows[first:][:s.Vectors+2], rows[first+stride:], rows[first+2*stride:]
		if s.life {
			lifeRow(up, mid, down)
		} else {
			countsRow(up, mid, down, &s.terms)
		}
		s.SetGhosts(up)
		first += stride
	}
}

// lifeRow replaces up with the next generation of mid under B3/S23. It sums each column of three cells once, and
// two outputs side by side share the sum of the two columns that both of them see. That makes 17 operations a word.
func lifeRow(up, mid, down []uint64) {
	mid, down = mid[:len(up)], down[:len(up)] // this lets the compiler drop the bounds checks

	// At the top of the loop, u is the sum of column i-1, and m that of column i.
	u0, u1 := add3(up[0], mid[0], down[0])
	m0, m1 := add3(up[1], mid[1], down[1])
	for i := 1; i+1 < len(up); i += 2 {
		b0, b1 := add3(up[i+1], mid[i+1], down[i+1])
		odd, stripes, oneToFour := lifePair(m0, m1, b0, b1)
		up[i] = lifeCell(mid[i], u0, u1, odd, stripes, oneToFour)
		if i+2 < len(up) {
			// The second output has the same pair, and column i+2 as its third.
			m0, m1 = add3(up[i+2], mid[i+2], down[i+2])
			up[i+1] = lifeCell(mid[i+1], m0, m1, odd, stripes, oneToFour)
			u0, u1 = b0, b1
		}
	}
}

// countsRow is lifeRow for any B/S rule.
func countsRow(up, mid, down []uint64, terms *[10]term) {
	mid, down = mid[:len(up)], down[:len(up)]

	u0, u1 := add3(up[0], mid[0], down[0])
	m0, m1 := add3(up[1], mid[1], down[1])
	for i := 1; i+1 < len(up); i++ {
		b0, b1 := add3(up[i+1], mid[i+1], down[i+1])
		odd, halfIsOdd, halfIsTwo, twoHighs := classify(u0, u1, m0, m1, b0, b1)
		values := [4]uint64{0, ^mid[i], mid[i], ^uint64(0)} // by term
		forHalf := func(h int) uint64 { return values[terms[2*h]&3] ^ odd&values[terms[2*h+1]&3] }
		even := choose(halfIsTwo, forHalf(0)^twoHighs&forHalf(4), forHalf(2))
		up[i] = choose(halfIsOdd, even, forHalf(1)^twoHighs&forHalf(3))
		u0, u1 = m0, m1
		m0, m1 = b0, b1
	}
}
