package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
)

// input holds the flags that say how to read a pattern.
type input struct {
	from  string
	alive string
	rule  string
	known string // the file of --known, which is an input besides the arguments
	// image holds the options that say how an image becomes cells.
	image life.ReadOptions

	parsedRule life.Rule
	// replays, if not nil, keeps what is read from pipes, by path, so that each can be read again.
	replays map[string]*files.Replay
}

// addTextInput adds --from and --alive.
func (a *app) addTextInput(cmd *cobra.Command) {
	addChoice(cmd, &a.from, "from", "the input's format (default: told by its content)", formatNames(life.Formats())...)
	a.addAlive(cmd)
}

// addInput adds those, and the flags for images.
func (a *app) addInput(cmd *cobra.Command) {
	a.addTextInput(cmd)
	flags := cmd.Flags()
	flags.IntVar(&a.image.Width, "width", 0, "read an image as a pattern `N` cells wide")
	flags.Float64Var(&a.image.Threshold, "threshold", 0,
		"an image's pixels below this `brightness` are alive (default 0.5)")
	flags.BoolVar(&a.image.Dither, "dither", false, "dither an image, in place of a threshold")
}

func formatNames(formats []life.Format) (names []string) {
	for _, f := range formats {
		names = append(names, string(f))
	}
	return names
}

func (a *app) addAlive(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.alive, "alive", "", "the `symbol` of a grid's live cells")
}

func (a *app) addRule(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.rule, "rule", "", "a `rule` such as B36/S23 or B3/S23:T64,64, in place of the file's")
}

// takeInputFlags finishes the flags, and refuses a bad value before any input is read.
func (a *app) takeInputFlags(cmd *cobra.Command) (err error) {
	a.image.ThresholdSet = cmd.Flags().Changed("threshold")
	if utf8.RuneCountInString(a.alive) > 1 {
		return fmt.Errorf("--alive takes one symbol, not %q", a.alive)
	}
	if a.rule != "" {
		a.parsedRule, err = life.ParseRule(a.rule)
	}
	return err
}

// firstInput returns the first argument, or "-" for standard input if there is none.
func firstInput(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

// hasPipedInput reports whether standard input may hold something: whether it is neither a terminal nor the null
// device.
func (a *app) hasPipedInput() bool {
	info := files.StatStream(a.stdin)
	return a.nextStored != nil || info == nil || info.Mode()&fs.ModeCharDevice == 0
}

// checkStandardInput refuses inputs of which more than one is "-".
func checkStandardInput(paths ...string) error {
	first := slices.Index(paths, "-")
	if first >= 0 && slices.Contains(paths[first+1:], "-") {
		return errors.New("only one file can come from standard input")
	}
	return nil
}

// inFile makes an error name the input that it is about. With --each the path is empty, and the case is named instead.
func inFile(path string, err error) error {
	if err == nil || path == "" {
		return err
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return advice.Errorf("%s: %w", nameOf(path), err)
}

// nameOf returns what messages call an input.
func nameOf(path string) string {
	const longest = 60 // characters of a pattern that was given as the argument
	switch {
	case path == "-":
		return "standard input"
	case utf8.RuneCountInString(path) > longest && isAbsent(path) && life.MayBePattern(path, nil):
		return fmt.Sprintf("%.*s...", longest, path)
	}
	return path
}

// isAbsent reports whether an argument names neither a file nor standard input.
func isAbsent(argument string) bool { return argument != "-" && files.Absent(argument) }

// open calls read with a file or standard input. The end of ctx explains whatever else went wrong.
func (a *app) open(ctx context.Context, path string, read func(io.Reader) error) error {
	r, release, err := a.stream(path)
	if err != nil {
		return inFile(path, err)
	}
	defer release()
	err = read(r)
	return cmp.Or(ctx.Err(), inFile(path, err))
}

var errNoReplay = errors.New("it cannot be read a second time; give it as a file, or say --world")

// stream returns the content of a file or of standard input, and what to call when it has been read.
func (a *app) stream(path string) (r io.Reader, release func(), err error) {
	keepOpen := func() {}
	if replay := a.replays[path]; replay != nil {
		r, err = replay.FromStart()
		if err != nil {
			// It is not wrapped, since inFile would take a temporary file's error for that of the input.
			return nil, nil, fmt.Errorf("%w: %s", errNoReplay, err.Error())
		}
		return r, keepOpen, nil
	}
	r = a.stdin
	release = keepOpen
	canReopen := false
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, nil, err
		}
		r = file
		release = func() { _ = file.Close() } // it was only read
		canReopen = isRegular(file)
	}
	if a.replays == nil || canReopen {
		return r, release, nil
	}
	a.replays[path] = a.drafts.Replay(r)
	return a.replays[path], keepOpen, nil
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// read reads the pattern that an argument names, as the flags say. With --each it reads the app's case instead.
func (a *app) read(ctx context.Context, path string, opts life.ReadOptions) (*life.Pattern, error) {
	opts.Format = life.Format(a.from)
	opts.AnyRule = a.rule != ""
	opts.Width = a.image.Width
	opts.Threshold = a.image.Threshold
	opts.ThresholdSet = a.image.ThresholdSet
	opts.Dither = a.image.Dither
	p, err := a.readFile(ctx, path, opts)
	if err != nil || a.rule == "" {
		return p, err
	}
	return p.WithRule(a.parsedRule), nil
}

// readOptions adds to opts what the flags say of every input.
func (a *app) readOptions(path string, opts life.ReadOptions) life.ReadOptions {
	if a.alive != "" {
		opts.Alive, _ = utf8.DecodeRuneInString(a.alive)
	}
	opts.MaxMemory = int64(a.memory)
	opts.OnWarning = func(warning error) { a.warn(inFile(path, warning)) }
	return opts
}

// readFile reads a file. Where there is none, the path may be a name, an apgcode or the pattern itself.
func (a *app) readFile(ctx context.Context, path string, opts life.ReadOptions) (*life.Pattern, error) {
	opts = a.readOptions(path, opts)
	switch {
	case a.job != nil:
		return a.job.Read(ctx, &opts)
	case a.nextStored != nil:
		return a.nextStored()
	}
	p, err := a.readArgument(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	return p, a.keepInOrder(p)
}

func (a *app) readArgument(ctx context.Context, path string, opts life.ReadOptions) (*life.Pattern, error) {
	if isAbsent(path) {
		if p, ok := life.Named(path); ok {
			return p, nil
		}
	}
	// Only the first pattern is read, so replacing the file by the result would lose any others.
	mayHoldMore := false
	warn := opts.OnWarning
	opts.OnWarning = func(warning error) {
		mayHoldMore = mayHoldMore || advice.Gives(warning, advice.ReadEach)
		warn(warning)
	}
	var p *life.Pattern
	err := a.openArgument(ctx, path, opts, func(r io.Reader) (err error) {
		p, err = life.ReadContext(ctx, r, &opts)
		return err
	})
	if err == nil && mayHoldMore && a.isInput(a.file, path) {
		err = inFile(path, errors.New("it may hold more than one pattern, so it is not replaced; give -o another file"))
	}
	return p, err
}

// openArgument is open, but where there is no such file it takes an argument that may be a pattern as the text to read.
func (a *app) openArgument(ctx context.Context, arg string, opts life.ReadOptions, read func(io.Reader) error) error {
	if !isAbsent(arg) || !life.MayBePattern(arg, &opts) {
		return withSuggestion(arg, a.open(ctx, arg, read))
	}
	if err := read(strings.NewReader(arg)); err != nil {
		return inFile(arg, advice.Errorf("there is no such file, and it is not a pattern: %w", err))
	}
	return nil
}
