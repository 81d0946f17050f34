package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A workload is a pattern to run on the plane.
type workload struct {
	name, path  string
	generations int64
	rule        string // in place of the file's, if set
}

// A lap is the best of some runs of one program on one workload.
type lap struct {
	seconds, megabytes float64
	population         string
}

const laps = 5

// race runs commands by turns, so that a busy moment slows them alike, and checks that their populations agree.
func race(commands ...[]string) ([]lap, error) {
	best := make([]lap, len(commands))
	for turn := range laps {
		for i, command := range commands {
			if turn > 0 && best[i].seconds*float64(turn) > 8 { // 8 s in all is steady enough
				continue
			}
			r, megabytes, err := peak([]int{0, 3}, command...)
			if err != nil {
				return nil, err
			}
			var answer struct{ Population string }
			if r.code == 3 { // it was stopped, far behind
				answer.Population, r.seconds = best[0].population, math.Inf(1)
			} else if json.Unmarshal([]byte(r.output), &answer) != nil { // bgolly ends with "generation: population"
				answer.Population = strings.ReplaceAll(r.output[strings.LastIndexByte(r.output, ' ')+1:], ",", "")
			}
			if turn == 0 || r.seconds < best[i].seconds {
				best[i] = lap{r.seconds, megabytes, answer.Population}
			}
			if answer.Population != best[0].population {
				return nil, fmt.Errorf("%v gives population %s, but %v gives %s",
					command, answer.Population, commands[0], best[0].population)
			}
		}
	}
	return best, nil
}

func (b *bench) vidaRun(w workload, engine string, threads int, more ...string) []string {
	if w.rule != "" {
		more = append(more, "--rule", w.rule)
	}
	command := []string{b.vida, "run", w.path, "--json", "-n", fmt.Sprint(w.generations)}
	command = append(command, "--engine", engine, "--threads", strconv.Itoa(threads))
	return append(command, more...)
}

func bgollyRun(w workload, hash bool) []string {
	command := []string{"bgolly", "-m", fmt.Sprint(w.generations), "-i", fmt.Sprint(w.generations)}
	if hash {
		command = append(command[:3], "-a", "HashLife", "-M", "8000")
	}
	if w.rule != "" {
		command = append(command, "-r", w.rule)
	}
	return append(command, w.path)
}

// shipped returns a workload on one of Golly's patterns.
func (b *bench) shipped(path string, generations int64) workload {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return workload{name: name, path: filepath.Join(b.golly, filepath.FromSlash(path)), generations: generations}
}

func (b *bench) soupLoad(side int, generations int64) (workload, error) {
	path, err := b.save(fmt.Sprint("soup", side, ".rle"), toPattern(b.soup(side, side, side, 50)))
	return workload{name: fmt.Sprintf("a %d x %d soup", side, side), path: path, generations: generations}, err
}

// A comparison gathers the ratios of several workloads. Each is another figure over Vida's on one thread.
type comparison struct {
	speed, memory []float64 // bgolly's
	earlier       []float64 // the earlier build's time
	twoThreads    []float64 // this one is the other way up
	worstAuto     float64   // its time over the better engine's
}

// compare times one engine on one thread and on two, the other engine, auto, the earlier build and bgolly.
func (b *bench) compare(engine, other string, loads ...workload) (c comparison, err error) {
	for _, w := range loads {
		if _, err := os.Stat(w.path); err != nil {
			row(w.name, "left out: Golly's patterns are not in %s (see -golly)", b.golly)
			continue
		}
		commands := [][]string{
			b.vidaRun(w, engine, 1),
			b.vidaRun(w, engine, 2),
			b.vidaRun(w, "auto", 1),
			b.vidaRun(w, other, 1, "--timeout", "5s", "--max-memory", "2GB"),
		}
		if b.earlier != "" {
			commands = append(commands, b.onEarlier(commands[0]))
		}
		if b.hasPeer {
			commands = append(commands, bgollyRun(w, engine == "hash"))
		}
		got, err := race(commands...)
		if err != nil {
			return c, err
		}
		one, two, auto, second := got[0], got[1], got[2], got[3]
		line := fmt.Sprintf("%s %.2f s %.0f MB, two threads %.2f s, auto %.2f s, %s %.2f s",
			engine, one.seconds, one.megabytes, two.seconds, auto.seconds, other, second.seconds)
		c.twoThreads = append(c.twoThreads, one.seconds/two.seconds)
		c.worstAuto = max(c.worstAuto, auto.seconds/min(one.seconds, second.seconds))
		if b.earlier != "" {
			line += fmt.Sprintf(", earlier %.2f s", got[4].seconds)
			c.earlier = append(c.earlier, got[4].seconds/one.seconds)
		}
		if b.hasPeer {
			peer := got[len(got)-1]
			line += fmt.Sprintf(", bgolly %.2f s %.0f MB", peer.seconds, peer.megabytes)
			if w.rule != "" { // the goal for other rules names no engine
				one = auto
			}
			c.speed = append(c.speed, peer.seconds/one.seconds)
			c.memory = append(c.memory, peer.megabytes/one.megabytes)
		}
		row(strings.TrimSpace(w.name+" "+w.rule), "%s", strings.ReplaceAll(line, "+Inf s", "gave up"))
	}
	atMost("auto, times the better engine, at worst", c.worstAuto, 1.5)
	return c, nil
}

// judgeEarlier prints the ratio to the earlier build, if there is one.
func (c comparison) judgeEarlier(goal float64) {
	if len(c.earlier) > 0 {
		atLeast("times the earlier build, geometric mean", geometricMean(c.earlier), goal)
	}
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

func (b *bench) tiles() error {
	small, errSmall := b.soupLoad(1024, 100_000)
	large, errLarge := b.soupLoad(4096, 5000)
	if err := errors.Join(errSmall, errLarge); err != nil {
		return err
	}
	c, err := b.compare("tiles", "hash", small, large,
		b.shipped("Life/Methuselahs/lidka-predecessor.rle", 1_000_000),
		b.shipped("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20_000))
	if err != nil {
		return err
	}
	if len(c.speed) > 0 {
		atLeast("tiles, times bgolly, geometric mean", geometricMean(c.speed), 4)
	}
	c.judgeEarlier(withAVX512(1.8, 1))
	got, err := race(
		b.vidaRun(large, "tiles", 1), b.vidaRun(large, "tiles", 2),
		b.vidaRun(large, "auto", 1), b.vidaRun(large, "auto", 2))
	if err == nil {
		atLeast(large.name+", two threads, times one", got[0].seconds/got[1].seconds, 1.6)
		atLeast("the same with auto", got[2].seconds/got[3].seconds, 1.6)
	}
	return err
}

func (b *bench) hashLife() error {
	c, err := b.compare("hash", "tiles",
		b.shipped("HashLife/gotts-dots.mc", 1<<30),
		b.shipped("HashLife/jagged.mc", 1<<22),
		b.shipped("HashLife/unlimited-novelty.mc", 1<<17),
		b.shipped("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1<<20),
		b.shipped("HashLife/metapixel-p216-gun.mc.gz", 1<<20),
		b.shipped("Life/Miscellaneous/twinprimes.rle", 1<<19))
	if len(c.speed) > 0 {
		atLeast("times bgolly, geometric mean", geometricMean(c.speed), 3)
		atLeast("times bgolly, at worst", slices.Min(c.speed), 1)
		atMost("memory, times bgolly's, geometric mean", 1/geometricMean(c.memory), 0.5)
		atMost("memory, times bgolly's, at worst", 1/slices.Min(c.memory), 0.5)
	}
	c.judgeEarlier(1)
	if len(c.twoThreads) > 0 {
		atLeast("two threads, times one, geometric mean", geometricMean(c.twoThreads), 1.5)
		atLeast("two threads, times one, at worst", slices.Min(c.twoThreads), 1)
	}
	return err
}

func (b *bench) isotropic() error {
	var loads []workload
	for _, rule := range []string{"B3/S2-i34q", "B2-a/S12", "B3-ej6e/S234i", "B2n3/S23-q"} {
		w, err := b.soupLoad(2048, 2000)
		if err != nil {
			return err
		}
		w.rule = rule
		loads = append(loads, w)
	}
	c, err := b.compare("tiles", "hash", loads...)
	if len(c.speed) > 0 {
		atLeast("auto, times bgolly, at worst", slices.Min(c.speed), withAVX512(4, 1))
	}
	c.judgeEarlier(1)
	return err
}

// files reads and writes a soup whose RLE is about 200 MB.
func (b *bench) files() error {
	w, err := b.soupLoad(16384, 0)
	if err != nil {
		return err
	}
	commands := [][]string{{b.vida, "run", "-n", "0", "--threads", "1", "--json", w.path, "-o", b.path("ours.rle")}}
	got, err := race(commands...)
	if err != nil {
		return err
	}
	row("Vida", "%.2f s, %.0f MB", got[0].seconds, got[0].megabytes)
	if !b.hasPeer {
		return nil
	}
	r, megabytes, err := peak([]int{0}, "bgolly", "-q", "-q", "-m", "0", "-o", b.path("theirs.rle"), w.path)
	if err != nil {
		return err
	}
	ours, errOurs := load(b.path("ours.rle"))
	theirs, errTheirs := load(b.path("theirs.rle"))
	if err := errors.Join(errOurs, errTheirs); err != nil || !ours.Equal(theirs) {
		return errors.Join(errors.New("bgolly and Vida wrote different cells"), err)
	}
	row("bgolly, the same cells", "%.2f s, %.0f MB", r.seconds, megabytes)
	atLeast("times bgolly", r.seconds/got[0].seconds, 5)
	return nil
}
