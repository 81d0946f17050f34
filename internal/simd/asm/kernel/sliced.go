package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/circuit"
	"github.com/vida-life/vida/internal/simd/asm/code"
)

// stepSliced returns Stepper.Sliced for one circuit. It goes down a vector's worth of columns, two rows a turn.
func stepSliced(kind circuitKind) Section {
	return func(m Machine) {
		const wordBytes = 8
		s := stepper{m, kind, param(m, "program")}
		top, corner := param(m, "dst"), param(m, "src") // of the present columns
		stride, columns := param(m, "stride"), param(m, "columns")
		dst, src, rows := m.NewScalar(), m.NewScalar(), m.NewScalar()
		keep := m.NewVariable()
		m.Set(keep, m.Repeat(code.At(param(m, "keep")), 2*wordBytes))

		// nextRow adds the cells of a row to those on either side, and moves past it.
		nextRow := func() line {
			left, self := m.Load(code.At(src)), m.Load(code.At(src).Plus(wordBytes))
			l := line{circuit.Add(m, left, m.Load(code.At(src).Plus(2*wordBytes)), self), self}
			m.Calculate(src, src, Plus, stride)
			return l
		}
		store := func(v vector) {
			m.Store(m.And(v, m.Get(keep)), code.At(dst))
			m.Calculate(dst, dst, Plus, stride)
		}
		w := &walker{Machine: m}
		for i := range w.held {
			w.held[i] = m.NewVariable()
		}

		m.Label("columns")
		m.Move(dst, top)
		m.Move(src, corner)
		m.Param(rows, "rows")
		w.before = nextRow()
		w.at = nextRow()
		w.hold()

		m.Label("rows")
		w.resume()
		a, b := w.at, nextRow()
		store(s.next(a, b, w.before, a.self))
		w.before, w.at = b, nextRow()
		store(s.next(a, b, w.at, b.self))
		w.hold()
		m.CountDown(rows, 2, "rows")

		advance(m, m.Bytes(), top, corner)
		m.CountDown(columns, m.Bytes()/wordBytes, "columns")
		m.Return()
	}
}
