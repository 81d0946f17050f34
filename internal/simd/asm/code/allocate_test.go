package code

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// toy is a processor with few registers. Its instructions are "mix OUT A B", whose operands may be in memory,
// and "move TO FROM".
var toy = &Target{
	Vectors: 6, Bytes: 4, Frame: At("frame"), Pool: At("pool"),
	Load:  func(to int, from Mem) string { return fmt.Sprint("move r", to, " ", cellAt(from)) },
	Store: func(from int, to Mem) string { return fmt.Sprint("move ", cellAt(to), " r", from) },
	Copy:  func(to, from int) string { return fmt.Sprint("move r", to, " r", from) },
}

func cellAt(m Mem) string { return fmt.Sprint(m.Base, m.Offset) }

func mix(a, b uint64) uint64 { return (a^a>>31)*0x9e3779b97f4a7c15 + b }

func mixForm(random *rand.Rand, a, b *Value) Form {
	kind := random.IntN(4)
	f := Form{Args: []*Value{a, b}, Overwrites: kind == 0, Apart: kind == 1, FoldsLast: random.IntN(2) == 0}
	f.Print = func(out int, args []Operand) string {
		first, second := fmt.Sprint("r", args[0].Register), fmt.Sprint("r", args[1].Register)
		if args[1].Memory != nil {
			second = cellAt(*args[1].Memory)
		}
		switch {
		case f.Overwrites:
			return fmt.Sprint("mix r", out, " r", out, " ", second)
		case f.Apart: // this spoils the result's register before it reads
			return fmt.Sprint("move r", out, " junk\nmix r", out, " ", first, " ", second)
		}
		return fmt.Sprint("mix r", out, " ", first, " ", second)
	}
	return f
}

// Each program is worked out as it is written, and then its assembly is run.
func TestRandomProgramsGiveTheSameAfterRegistersAreChosen(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := NewSection(toy, new(Pool))
		cells, want := map[string]uint64{}, map[string]uint64{}
		variables := make([]uint64, 3)
		for v := range variables {
			variables[v] = random.Uint64()
			cells[fmt.Sprint("r", s.NewVariable())] = variables[v]
		}

		for block := range 3 {
			var values []*Value
			known := map[*Value]uint64{}
			add := func(v *Value, n uint64) { values, known[v] = append(values, v), n }
			pick := func() *Value { return values[random.IntN(len(values))] }
			for v, n := range variables {
				add(s.Get(Variable(v)), n)
			}
			for i := range random.IntN(40) {
				at := Mem{"data", 100*block + i}
				switch a, b := pick(), pick(); random.IntN(6) {
				case 0:
					cells[cellAt(at)] = random.Uint64()
					add(s.Memory(at), cells[cellAt(at)])
				case 1:
					s.Store(a, at)
					want[cellAt(at)] = known[a]
				default:
					add(s.Compute(mixForm(random, a, b)), mix(known[a], known[b]))
				}
			}
			for v := range variables {
				value := pick()
				s.Set(Variable(v), value)
				variables[v] = known[value]
			}
			s.EndBlock("")
		}

		lines, _ := s.Assembly()
		for line := range strings.Lines(strings.Join(lines, "\n")) {
			if f := strings.Fields(line); f[0] == "move" {
				cells[f[1]] = cells[f[2]]
			} else {
				cells[f[1]] = mix(cells[f[2]], cells[f[3]])
			}
		}
		for v, n := range variables {
			want[fmt.Sprint("r", v)] = n
		}
		for name, n := range want {
			if cells[name] != n {
				t.Fatalf("seed %d: %s is wrong after\n%s", seed, name, strings.Join(lines, "\n"))
			}
		}
	}
}
