package step

// stepGo is the portable twin of the assembly.
func (k *Kernel) stepGo(rows []Vector, first, stride, n int) {
	for ; n > 0; n, first = n-1, first+stride {
		up, mid, down := rows[first:][:k.K+2], rows[first+stride:], rows[first+2*stride:]
		for word := range len(Vector{}) {
			if k.life {
				lifeRow(up, mid, down, word)
			} else {
				anyRow(up, mid, down, word, &k.terms)
			}
		}
		k.Seal(up)
	}
}

// add3 returns the two bits of a+b+c.
func add3(a, b, c uint64) (low, high uint64) {
	x := a ^ c
	return x ^ b, a&c | x&b
}

// lifeRow replaces one word of each vector of up with the next generation of
// mid under B3/S23. It sums each column of three cells once, and two outputs
// side by side share the sum of the two columns that both of them see. That
// makes 17 operations a word.
func lifeRow(up, mid, down []Vector, word int) {
	mid, down, word = mid[:len(up)], down[:len(up)], word&3
	u0, u1 := add3(up[0][word], mid[0][word], down[0][word])
	m0, m1 := add3(up[1][word], mid[1][word], down[1][word])
	for i := 1; i+1 < len(up); i += 2 {
		b0, b1 := add3(up[i+1][word], mid[i+1][word], down[i+1][word])
		x0, lo, hi := lifePair(m0, m1, b0, b1)
		up[i][word] = lifeCell(mid[i][word], u0, u1, x0, lo, hi)
		if i+2 < len(up) {
			m0, m1 = add3(up[i+2][word], mid[i+2][word], down[i+2][word])
			up[i+1][word] = lifeCell(mid[i+1][word], m0, m1, x0, lo, hi)
			u0, u1 = b0, b1
		}
	}
}

// lifePair joins the sums of two columns.
func lifePair(m0, m1, b0, b1 uint64) (x0, lo, hi uint64) {
	x0, x1 := m0^b0, m1^b1
	lo = (x0 | b0) ^ x1
	return x0, lo, (lo ^ b1) | x1
}

// lifeCell joins the shared pair of columns (x0, lo, hi) with the third column (u0, u1).
func lifeCell(self, u0, u1, x0, lo, hi uint64) uint64 {
	s := x0 ^ u0
	c := u0 & s
	return (self | s) & ((u1 & c) ^ hi) &^ (c ^ lo ^ u1)
}

// total returns the four bits of the total of three sums.
func total(u0, u1, m0, m1, b0, b1 uint64) (t0, t1, t2, t3 uint64) {
	t0, carry := add3(u0, m0, b0)
	twos, fours := add3(u1, m1, b1)
	more := twos & carry
	return t0, twos ^ carry, fours ^ more, fours & more
}

// anyRow is lifeRow for any B/S rule: it finds the four bits of the 3 x 3 total and evaluates the rule's polynomial.
func anyRow(up, mid, down []Vector, word int, terms *[10]term) {
	mid, down, word = mid[:len(up)], down[:len(up)], word&3
	u0, u1 := add3(up[0][word], mid[0][word], down[0][word])
	m0, m1 := add3(up[1][word], mid[1][word], down[1][word])
	for i := 1; i+1 < len(up); i++ {
		b0, b1 := add3(up[i+1][word], mid[i+1][word], down[i+1][word])
		t0, t1, t2, t3 := total(u0, u1, m0, m1, b0, b1)
		values := [4]uint64{0, ^mid[i][word], mid[i][word], ^uint64(0)}
		pair := func(i int) uint64 { return values[terms[i]&3] ^ t0&values[terms[i+1]&3] }
		up[i][word] = pair(0) ^ t1&pair(2) ^ t2&(pair(4)^t1&pair(6)) ^ t3&pair(8)
		u0, u1, m0, m1 = m0, m1, b0, b1
	}
}

// Seal sets the ghosts of a stored row from its cells.
func (k *Kernel) Seal(row []Vector) {
	c := k.consts
	end := &row[k.K]
	var last Vector // each run's last cell
	for j := range last {
		end[j] &= c.long[j]
		last[j] = end[j] | row[k.K-1][j]&c.short[j]
	}
	first := row[1]
	for j := range last {
		after := first[j]>>1 | first[(j+1)&3]<<c.carryDown[j]
		row[0][j] = last[j]<<1 | last[(j+3)&3]>>c.carryUp[j]
		row[k.K+1][j] = after
		end[j] |= after & c.short[j]
	}
}
