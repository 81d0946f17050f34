package cli

import (
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/vida-life/vida/life"
)

// A trait is a fact about a command that the code which all commands share needs to know.
type trait string

const (
	writesPatterns      trait = "-o is a pattern"
	writesCensus        trait = "-o is a census"
	takesOutputArgument trait = "the second argument stands for -o"
	givesVerdict        trait = "the answer is a verdict"
)

func addTrait(cmd *cobra.Command, t trait) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[string(t)] = "true"
}

func hasTrait(cmd *cobra.Command, t trait) bool { return cmd.Annotations[string(t)] != "" }

// complete offers a flag's values to the shell.
func complete(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist, and a test asks for each completion.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// exclusive refuses flags that do not go together. A rule such as "a:b,c" keeps --a from --b and from --c.
func exclusive(cmd *cobra.Command, rules ...string) error {
	set := func(name string) bool {
		return cmd.Flags().Changed(name) && cmd.Flags().Lookup(name).Value.String() != "false"
	}
	for _, rule := range rules {
		first, others, _ := strings.Cut(rule, ":")
		for other := range strings.SplitSeq(others, ",") {
			if set(first) && set(other) {
				return errors.New("--" + first + " and --" + other + " cannot be used together")
			}
		}
	}
	return nil
}

// A choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
	kind  string // what stands after the flag in the help
}

// longestKind is the most characters after a flag in the help. One longer list would push every description aside.
const longestKind = 24

func addChoice(cmd *cobra.Command, value *string, name, usage string, words ...string) {
	c := choice{value, words, strings.Join(words, "|")}
	if len(c.kind) > longestKind {
		usage += ": " + strings.Join(words, ", ")
		c.kind = "word"
	}
	cmd.Flags().Var(c, name, usage)
	complete(cmd, name, words...)
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return c.kind }

func (c choice) Set(s string) error {
	i := slices.IndexFunc(c.words, func(word string) bool { return strings.EqualFold(word, s) })
	if i < 0 {
		return errors.New("use one of " + strings.Join(c.words, ", "))
	}
	*c.value = c.words[i]
	return nil
}

// A worldFlag is the name of a world, or empty for the default.
type worldFlag string

func (a *app) addWorld(cmd *cobra.Command, usage string, words ...string) {
	addChoice(cmd, (*string)(&a.world), "world", usage, words...)
}

func (w worldFlag) get() life.World {
	return map[worldFlag]life.World{"plane": life.Plane, "box": life.Box, "torus": life.Torus, "free": life.Free}[w]
}

// A memoryFlag is a number of bytes, written like 2GB or 512MiB.
type memoryFlag int64

// maxMemoryFlag is the bytes from which a size is refused. Twice as many would overflow an int64.
const maxMemoryFlag = 1 << 62

func (m *memoryFlag) String() string { return strconv.FormatInt(int64(*m), 10) }
func (m *memoryFlag) Type() string   { return "size" }

// Set takes only the unit from humanize, whose own numbers have no exponent, and which reads "1,5GB" as 15 GB.
func (m *memoryFlag) Set(s string) error {
	s = strings.ToLower(strings.TrimSpace(s))
	number := strings.TrimRight(s, "kmgtib")
	unit := s[len(number):]
	if unit == "i" || unit == "ib" { // the binary mark without a prefix
		unit = "b"
	}
	count, errCount := strconv.ParseFloat(strings.TrimSpace(number), 64)
	unitBytes, errUnit := humanize.ParseBytes("1" + unit)
	bytes := count * float64(unitBytes)
	inRange := bytes >= 1 && bytes < maxMemoryFlag // false for NaN
	if errCount != nil || errUnit != nil || !inRange {
		return errors.New("give a size such as 500MB or 2GB")
	}
	*m = memoryFlag(bytes)
	return nil
}

// A countFlag is a whole number of any size, written like 1000, 1e9 or 2^100.
type countFlag struct{ *big.Int }

// maxCountBits keeps a slip such as 9^9999999999 from using all memory.
const maxCountBits = 1 << 18

func (c countFlag) Type() string { return "N" }

func (c countFlag) Set(s string) error {
	bad := errors.New("give a whole number from 0 up, such as 100, 1e9 or 2^100")
	mantissa, base, exponent := s, "1", "0"
	if before, after, ok := strings.Cut(s, "^"); ok {
		mantissa, base, exponent = "1", before, after
	} else if before, after, ok := strings.Cut(strings.ToLower(s), "e"); ok {
		mantissa, base, exponent = before, "10", after
	}
	if strings.Trim(strings.Replace(mantissa, ".", "", 1)+base, "0123456789") != "" {
		return bad
	}
	m, okM := new(big.Rat).SetString(mantissa)
	b, okB := new(big.Int).SetString(base, 10)
	e, err := strconv.ParseUint(strings.TrimPrefix(exponent, "+"), 10, 63)
	if !okM || !okB || err != nil {
		return bad
	}
	if float64(e)*float64(b.BitLen()-1) > maxCountBits {
		return errors.New("the number is above 2^" + strconv.Itoa(maxCountBits))
	}
	if m.Mul(m, new(big.Rat).SetInt(b.Exp(b, new(big.Int).SetUint64(e), nil))); !m.IsInt() {
		return bad
	}
	c.Int.Set(m.Num())
	return nil
}
