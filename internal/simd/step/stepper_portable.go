package step

// rowsGo replaces each word but the last two by what follows from it and the next two. Their number is even.
func (s *Stepper) rowsGo(rows []uint64, p *program) {
	if s.circuit == tableCircuit {
		for i := range len(rows) - 2 {
			rows[i] = p.lookUp(rows[i], rows[i+1], rows[i+2])
		}
		return
	}
	sum := func(row uint64) (low, high uint64) { return add3(row, row>>1, row>>2) }
	// At the top of the loop, u is the sum of row i, and m that of row i+1.
	u0, u1 := sum(rows[0])
	m0, m1 := sum(rows[1])
	for i := 0; i+3 < len(rows); i += 2 {
		// Two outputs a turn. Both see rows m and b, and their third rows are u and d.
		b0, b1 := sum(rows[i+2])
		d0, d1 := sum(rows[i+3])
		upper, lower := rows[i+1]>>1, rows[i+2]>>1 // the outputs' own cells
		if s.circuit == lifeCircuit {
			odd, stripes, oneToFour := lifePair(m0, m1, b0, b1)
			rows[i] = lifeCell(upper, u0, u1, odd, stripes, oneToFour)
			rows[i+1] = lifeCell(lower, d0, d1, odd, stripes, oneToFour)
		} else {
			rows[i] = p.evaluate(upper, u0, u1, m0, m1, b0, b1)
			rows[i+1] = p.evaluate(lower, d0, d1, m0, m1, b0, b1)
		}
		u0, u1 = b0, b1
		m0, m1 = d0, d1
	}
}

// evaluate returns the next state under a B/S rule, from three sums.
func (p *program) evaluate(self, u0, u1, m0, m1, b0, b1 uint64) uint64 {
	odd, halfIsOdd, halfIsTwo, twoHighs := classify(u0, u1, m0, m1, b0, b1)
	term := func(i int) uint64 { return p.terms[i][0][0] ^ self&p.terms[i][1][0] }
	forHalf := func(h int) uint64 { return term(2*h) ^ odd&term(2*h+1) }
	even := choose(halfIsTwo, forHalf(0)^twoHighs&forHalf(4), forHalf(2))
	return choose(halfIsOdd, even, forHalf(1)^twoHighs&forHalf(3))
}

// lookUp steps one row cell by cell. It stops where the rest is empty, and so stays empty.
func (p *program) lookUp(top, middle, bottom uint64) (row uint64) {
	hasB0 := next(&p.rule, 0) != 0
	for x := 0; x < 62 && (hasB0 || top|middle|bottom != 0); x++ {
		row |= next(&p.rule, top&7|middle&7<<3|bottom&7<<6) << x
		top, middle, bottom = top>>1, middle>>1, bottom>>1
	}
	return row
}

// windowGo advances 32 x 32 cells, two rows to a word.
// What the upper half of a word spills into the lower is stale anyway.
func (s *Stepper) windowGo(window *[32]uint32, first, second *program, generations int) {
	var rows [18]uint64
	for y := range 16 {
		rows[y] = uint64(window[y]) | uint64(window[16+y])<<32
	}
	for range generations {
		rows[16], rows[17] = rows[0]>>32, rows[1]>>32
		s.rowsGo(rows[:], first)
		first, second = second, first
	}
	for y := range 16 {
		window[y], window[16+y] = uint32(rows[y]), uint32(rows[y]>>32)
	}
}

func (s *Stepper) stripGo(dst, left, own, right []uint32, inside uint32, p *program) {
	for top := 0; top < len(dst); top += StripUnit {
		var rows [StripUnit + 2]uint64
		for i := range rows {
			y := top + i
			rows[i] = uint64(left[y]>>(StripWidth-1)&1 | (own[y]&inside)<<1 | right[y]<<(StripWidth+1))
		}
		s.rowsGo(rows[:], p)
		for i := range StripUnit {
			dst[top+i] = uint32(rows[i])
		}
	}
}

// leapGo returns the window of four leaves after some generations.
func (s *Stepper) leapGo(nw, ne, sw, se *Leaf, first, second *program, generations int) (window [32]uint32) {
	for y := range 16 {
		window[y] = uint32(nw[y]) | uint32(ne[y])<<16
		window[16+y] = uint32(sw[y]) | uint32(se[y])<<16
	}
	s.windowGo(&window, first, second, generations)
	return window
}
