package cli

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/vida-life/vida/life"
)

// complete offers a flag's values to the shell.
func complete(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist, and a test asks for each completion.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// PlainFlagError words the error for a number that pflag cannot parse, which would name a Go function.
func PlainFlagError(err error) error {
	invalid, isInvalid := errors.AsType[*pflag.InvalidValueError](err)
	number, isNumber := errors.AsType[*strconv.NumError](err)
	if !isInvalid || !isNumber {
		return err
	}
	fault := "it must be a whole number"
	switch {
	case errors.Is(number, strconv.ErrRange):
		fault = "it is out of range"
	case number.Func == "ParseFloat":
		fault = "it must be a number"
	case number.Func == "ParseBool":
		fault = "it must be true or false"
	}
	return fmt.Errorf("invalid argument %q for \"--%s\" flag: %s", invalid.GetValue(), invalid.GetFlag().Name, fault)
}

// excludes returns an error if a flag is given together with any of some others.
func excludes(cmd *cobra.Command, flag string, others ...string) error {
	for _, other := range others {
		if isOn(cmd, flag) && isOn(cmd, other) {
			return fmt.Errorf("--%s and --%s cannot be used together", flag, other)
		}
	}
	return nil
}

// isOn reports whether a flag is given, and is not a switch that is turned off.
func isOn(cmd *cobra.Command, name string) bool {
	value, notSwitch := cmd.Flags().GetBool(name)
	return cmd.Flags().Changed(name) && (value || notSwitch != nil)
}

// checkPositive refuses the given flags unless each is from 1 up. The library would take 0 for its default.
func checkPositive(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if n, _ := cmd.Flags().GetInt(name); n < 1 && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s takes a number from 1 up", name)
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

// longestKind is the most characters after a flag in the help. With more, one long list of words pushes every
// description aside. With fewer, the four worlds are not shown there.
const longestKind = 24

// addChoice adds a flag that sets value to one of the words, in whatever case it is typed.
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

const (
	// defaultWorld is that of a command without --world.
	defaultWorld life.World = 0
	// theRulesWorld says what that is, for the help.
	theRulesWorld = "the rule's bounded grid, else plane"
)

// addWorld adds --world, which takes the plane, a box, a torus, and any further worlds.
func addWorld(cmd *cobra.Command, byDefault string, further ...string) *worldFlag {
	var name string
	worlds := append([]string{"plane", "box", "torus"}, further...)
	addChoice(cmd, &name, "world", "what lies beyond the frame (default: "+byDefault+")", worlds...)
	return (*worldFlag)(&name)
}

func (w worldFlag) get() life.World {
	return map[worldFlag]life.World{"plane": life.Plane, "box": life.Box, "torus": life.Torus, "free": life.Free}[w]
}

// AddSize adds a flag that takes a number of bytes.
func AddSize(cmd *cobra.Command, bytes *int64, name, usage string) {
	cmd.Flags().Var((*memoryFlag)(bytes), name, usage)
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

// maxCountBits is the most bits of a power in a count. It keeps a slip such as 9^9999999999 from using all memory,
// and leaves room for any run that could finish.
const maxCountBits = 1 << 18

var errNotCount = errors.New("give a whole number from 0 up, such as 100, 1e9 or 2^100")

func (c countFlag) Type() string { return "N" }

func (c countFlag) Set(s string) error {
	mantissaText, baseText, exponentText := splitPower(s)
	// The parsers of math/big would also take signs, fractions and prefixes.
	digits := strings.Replace(mantissaText, ".", "", 1) + baseText
	if strings.Trim(digits, "0123456789") != "" {
		return errNotCount
	}
	count, isMantissa := new(big.Rat).SetString(mantissaText)
	base, isBase := new(big.Int).SetString(baseText, 10)
	exponent, err := strconv.ParseUint(strings.TrimPrefix(exponentText, "+"), 10, 63)
	if !isMantissa || !isBase || err != nil {
		return errNotCount
	}
	if float64(exponent)*float64(base.BitLen()-1) > maxCountBits {
		return fmt.Errorf("the number is above 2^%d", maxCountBits)
	}
	power := new(big.Int).Exp(base, new(big.Int).SetUint64(exponent), nil)
	count.Mul(count, new(big.Rat).SetInt(power))
	if !count.IsInt() {
		return errNotCount
	}
	c.Int.Set(count.Num())
	return nil
}

// splitPower reads each way to write a count as mantissa * base^exponent.
func splitPower(s string) (mantissa, base, exponent string) {
	if base, exponent, ok := strings.Cut(s, "^"); ok {
		return "1", base, exponent
	}
	if mantissa, exponent, ok := strings.Cut(strings.ToLower(s), "e"); ok {
		return mantissa, "10", exponent
	}
	return s, "1", "0"
}
