package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/object"
)

func (a *app) soups() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "soups [--merge FILE...]",
		Short: "Take the census of many random soups",
		Long: `Take the census of many random soups: Catagolue's, from a seed, in any of its symmetries.

With -o, the census is saved every few seconds, and the same command goes on from there.
The result does not depend on the threads, nor on how the search was split into shards.
Rare finds are announced on standard error. Nothing is uploaded.`,
		Example: `  vida soups -n 10000 --seed test
  vida soups -n 1e6 --symmetry D8_1 --picture finds.png
  vida soups --symmetry D8_1 --show 392 | vida census
  vida soups -n 1e6 --seed test --shard 1/2 -o first.json
  vida soups --merge first.json second.json -o all.json
  vida soups --merge all.json --to haul`,
		Args: cobra.ArbitraryArgs,
	}
	flags := cmd.Flags()
	count := countFlag{big.NewInt(10000)}
	flags.VarP(count, "soups", "n", "how many soups, such as 10000 or 1e6")
	seed := flags.String("seed", "vida", "the `text` that the soups are made from")
	shard := flags.String("shard", "1/1", "run only part `I/N` of the soups")
	symmetry := "C1"
	addChoice(cmd, &symmetry, "symmetry", "the symmetry of the soups", object.SoupSymmetries()...)
	merge := flags.Bool("merge", false, "join the census files or hauls that are named")
	show := flags.Int64("show", 0, "print the soup of this `number` as RLE, and take no census")
	flags.StringVarP(&a.file, "output", "o", "", "save the census in this `file`; a search resumes from it")
	addChoice(cmd, &a.to, "to", "write a census file or apgsearch's log, to -o or else in place of the table",
		toCensus, toHaul)
	addTrait(cmd, writesCensus)
	a.addPicture(cmd, "the objects, each with its count,")
	a.addRule(cmd)
	flags.BoolVar(&a.json, "json", false, "print one JSON object, the same as a census file")

	return a.command(cmd, func(ctx context.Context, args []string) error {
		err := cmp.Or(
			excludes(cmd, "merge", "soups", "seed", "shard", "rule", "symmetry"),
			excludes(cmd, "show", "soups", "shard", "merge", "output", "to", "picture", "json"),
		)
		switch {
		case err != nil:
			return err
		case *merge != (len(args) > 0):
			return errors.New("--merge takes census files or hauls, and nothing else takes a file")
		case !utf8.ValidString(*seed):
			return errors.New("the seed is not UTF-8 text")
		case a.json && a.to == toHaul && a.file == "":
			return errors.New("--json and --to haul would both print the census; save the haul with -o")
		case flags.Changed("show"):
			return a.showSoup(*seed, symmetry, *show)
		}
		if err := a.lockOutput("give each its own file, and --merge them"); err != nil {
			return err
		}
		if *merge {
			return a.mergeTallies(ctx, args)
		}
		soups, err := shardOf(count.Int, *shard)
		if err != nil {
			return err
		}
		return a.searchSoups(ctx, *seed, symmetry, soups)
	})
}

// The words of --to.
const toCensus, toHaul = "census", "haul"

func (a *app) showSoup(seed, symmetry string, number int64) error {
	if number < 0 {
		return errors.New("--show takes the number of a soup, and those count from 0")
	}
	p, err := object.SymmetricSoup(seed, symmetry, number)
	if err != nil {
		return err
	}
	return a.printText(strings.TrimSpace(p.WithRule(a.parsedRule).String()))
}

// replacesFile reports whether -o is a regular file, which holds checkpoints.
// A device or a pipe is only added to: once, at the end.
func (a *app) replacesFile() bool { return a.file != "" && a.opened[a.file] == nil }

// lockOutput is lock for the file of -o.
func (a *app) lockOutput(instead string) error {
	if !a.replacesFile() {
		return nil
	}
	if a.nextStored != nil {
		instead = anotherOutput
	}
	return a.lock(a.file, instead)
}

// maxSoupBits is the most bits of -n. It leaves an int64 room for the count of their objects.
const maxSoupBits = 56

// shardOf returns the soups that --shard picks from the first count.
func shardOf(count *big.Int, shard string) (object.Range, error) {
	if count.BitLen() > maxSoupBits {
		return object.Range{}, fmt.Errorf("-n takes at most 2^%d soups", maxSoupBits)
	}
	first, second, _ := strings.Cut(shard, "/")
	i, errI := strconv.ParseInt(first, 10, 32)
	n, errN := strconv.ParseInt(second, 10, 32)
	soups, errShard := object.Range{To: count.Int64()}.Shard(int(i), int(n))
	if cmp.Or(errI, errN, errShard) != nil {
		return object.Range{}, errors.New("--shard takes I/N, such as 1/4, with I from 1 to N")
	}
	return soups, nil
}

func (a *app) searchSoups(ctx context.Context, seed, symmetry string, soups object.Range) (err error) {
	if err := a.encodeTally(&object.Tally{Seed: seed})(io.Discard); err != nil { // a haul does not take every seed
		return err
	}
	opts := &object.SoupOptions{Rule: a.parsedRule, Symmetry: symmetry, Threads: a.threads, MaxMemory: int64(a.memory)}
	opts.Found = func(s object.Sighting) {
		a.note("rare find in soup %d: %s", s.Soup, strings.TrimSpace(s.Apgcode+" "+s.Name))
	}
	opts.Progress = func(done int64) {
		a.meter.show(func() string { return fmt.Sprintf("%d of %d soups", done, soups.To-soups.From) })
	}
	if a.replacesFile() {
		opts.Resume, err = a.readCheckpoint(ctx)
		if err != nil {
			return a.cannotResume(err)
		}
		opts.Checkpoint = func(t *object.Tally) error { return a.write(a.saving, a.encodeTally(t)) }
	}
	a.hasWorkToSave.Store(true)
	search := object.Soups
	if a.remote != nil {
		search = a.remote.Soups
	}
	tally, stopped := search(ctx, seed, soups, opts)
	switch {
	case tally == nil && opts.Resume != nil && !errors.Is(stopped, ErrHandedOver):
		return a.cannotResume(advice.Errorf("%s: %w", a.file, stopped))
	case tally == nil, stopped != nil && !isCutShort(stopped):
		return stopped
	}
	if err := a.writeTally(a.saving, tally); err != nil {
		return err
	}
	switch {
	case stopped == nil:
		return nil
	case a.replacesFile():
		const format = "%s holds %d soups, and the same command goes on from there"
		return partialResult{stopped, fmt.Sprintf(format, a.file, tally.Soups())}
	}
	return partialResult{stopped, fmt.Sprintf("the census is of the %d soups that were done", tally.Soups())}
}

// anotherOutput is the advice for the result of a Remote whose file of -o cannot be written.
const anotherOutput = "give this result another file with -o"

func (a *app) cannotResume(cause error) error {
	if a.nextStored != nil {
		return advice.Errorf("cannot replace %w; %s", cause, anotherOutput)
	}
	return advice.Errorf("cannot resume from %w", cause)
}

// readCheckpoint returns the census in the file of -o, or nil if that is absent or empty.
// Unless --to is given, a haul stays one.
func (a *app) readCheckpoint(ctx context.Context) (*object.Tally, error) {
	if info := files.Stat(a.file); info == nil || info.Size() == 0 {
		return nil, nil
	}
	tally, err := a.readTally(ctx, a.file)
	if err != nil || a.to != "" {
		return tally, err
	}
	return tally, a.open(ctx, a.file, func(r io.Reader) error {
		if isHaul(r) {
			a.to = toHaul
		}
		return nil
	})
}

func (a *app) mergeTallies(ctx context.Context, paths []string) error {
	var total *object.Tally
	for _, path := range paths {
		t, err := a.readTally(ctx, path)
		if err != nil {
			return err
		}
		if total != nil {
			t, err = object.Merge(total, t)
			if err != nil {
				return inFile(path, err)
			}
		}
		total = t
	}
	if n := len(total.Ranges); n > 0 {
		for _, gap := range total.Missing(object.Range{To: total.Ranges[n-1].To}) {
			a.note("warning: no file has %v", gap)
		}
	}
	stale := 0
	for _, u := range total.Unsettled {
		if u.Stale {
			stale++
		}
	}
	if stale > 0 {
		const instead = "a search that resumes it runs them again"
		a.note("version 1 of the census file left out %d of these soups; %s", stale, instead)
	}
	return a.writeTally(ctx, total)
}

func (a *app) readTally(ctx context.Context, path string) (t *object.Tally, err error) {
	err = a.open(ctx, path, func(r io.Reader) error {
		t, err = object.ReadTallyWith(ctx, r, &object.Options{MaxMemory: int64(a.memory)})
		return err
	})
	return t, err
}
