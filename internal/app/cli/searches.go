package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/render"
)

// A sceneSearch is what sweep and catalysts share: the flags of the filter, the warning of a large search, progress,
// and the sheet of results.
type sceneSearch struct {
	*app
	wanted         []string
	only, survives bool

	progress collide.Progress
	// sheet has the first results, and leftOut counts the others.
	sheet   []render.SheetItem
	leftOut int
}

// addSceneSearch adds the shared flags. The survivor is what --survives is about.
func (a *app) addSceneSearch(cmd *cobra.Command, survivor string) *sceneSearch {
	s := &sceneSearch{app: a}
	flags := cmd.Flags()
	flags.StringArrayVar(&s.wanted, "want", nil,
		"keep the results that leave this `object`: a name, an apgcode, a file, or \"nothing\"")
	flags.BoolVar(&s.only, "only", false, "keep those that leave just the wanted objects, and no more")
	flags.BoolVar(&s.survives, "survives", false, "keep those that leave "+survivor+" as and where it was")
	_ = cmd.RegisterFlagCompletionFunc("want", completeWanted) // as in complete
	a.addPicture(cmd, "a sheet of the results")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)
	return s
}

// noObjects is the word that --want takes for a result that leaves no object.
const noObjects = "nothing"

func completeWanted(cmd *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
	offers, directive := completePattern(cmd, args, start)
	if strings.HasPrefix(noObjects, start) {
		offers = append(offers, noObjects)
	}
	return offers, directive
}

// readFilter returns the filter that the flags state.
func (s *sceneSearch) readFilter(ctx context.Context, rule life.Rule) (collide.Filter, error) {
	filter := collide.Filter{Only: s.only, Survives: s.survives}
	for _, path := range s.wanted {
		switch {
		case path == "":
		case path != noObjects || !isAbsent(path):
			objects, err := s.readWanted(ctx, path, rule)
			if err != nil {
				return filter, advice.Errorf("--want: %w", err)
			}
			filter.Want = append(filter.Want, objects...)
		case len(s.wanted) > 1:
			return filter, errors.New("--want nothing cannot go with another --want")
		default:
			filter.Only = true
		}
	}
	return filter, nil
}

// readWanted returns the objects in a pattern of --want.
func (a *app) readWanted(ctx context.Context, path string, rule life.Rule) ([]object.Count, error) {
	p, err := a.read(ctx, path, life.ReadOptions{})
	if err != nil {
		return nil, err
	}
	left, err := object.Census(ctx, p.WithRule(rule), a.objectOptions())
	if err != nil {
		return nil, err
	}
	if len(left.Objects) == 0 || left.Lifespan.Sign() > 0 {
		return nil, errors.New("it is not a still life, an oscillator or a spaceship")
	}
	return left.Objects, nil
}

const (
	// longSearch is the time from which the size of a search is said before it starts.
	longSearch = 10 * time.Second
	// endlessSearch is that from which it needs --timeout, since it is more likely a slip than a wish.
	endlessSearch = 24 * time.Hour
)

// announce says how large a long search is, and refuses one that is too large. Narrower names the flags that help.
func (s *sceneSearch) announce(size collide.Size, narrower string) error {
	const digits = 2 // an estimate has no more
	scenes, _ := strconv.ParseFloat(strconv.FormatFloat(size.Scenes, 'g', digits, 64), 64)
	duration := strings.TrimSpace(humanize.RelTime(time.Time{}, time.Time{}.Add(size.Time), "", ""))
	text := fmt.Sprintf("this search has about %s scenes to try, and may take %s", humanize.Commaf(scenes), duration)
	switch {
	case size.Time > endlessSearch && s.timeout == 0:
		return fmt.Errorf("%s; narrow it with %s, or give --timeout to take what it finds by then", text, narrower)
	case size.Time > longSearch || s.timeout > 0 && size.Time > s.timeout:
		s.note("%s", text)
	}
	s.hasWorkToSave.Store(true)
	s.progress = collide.Progress{} // that of the plan is over
	return nil
}

func (s *sceneSearch) showProgress(p collide.Progress) {
	s.progress = p
	s.meter.show(func() string {
		if p.Done == 0 && p.Results == 0 {
			return humanize.Comma(p.Scenes) + " scenes"
		}
		const format = "%.1f%% done, %s scenes tried, %s kept"
		return fmt.Sprintf(format, 100*p.Done, humanize.Comma(p.Scenes), humanize.Comma(p.Results))
	})
}

// extent returns how far the search has come. Stopped is what cut it short, if anything did.
func (s *sceneSearch) extent(stopped error) answer.Search {
	return answer.Search{Tried: s.progress.Scenes, Complete: stopped == nil}
}

// maxSheetResults is the most results that are drawn. Many more would be slow to open, and to save at a time-out.
const maxSheetResults = 400

// addToSheet adds a result to the picture, if one is wanted and has room.
func (s *sceneSearch) addToSheet(scene *life.Pattern, captions ...string) {
	if len(s.sheet) < maxSheetResults {
		s.sheet = append(s.sheet, render.SheetItem{Pattern: scene, Captions: captions})
	} else {
		s.leftOut++
	}
}

// finish draws the sheet, if one is wanted, and returns the error of a search that has kept some results.
func (s *sceneSearch) finish(results int, stopped error) error {
	if stopped != nil && !isCutShort(stopped) {
		return stopped
	}
	switch {
	case len(s.sheet) == 0:
		s.sheet = []render.SheetItem{{Captions: []string{"no results"}}}
	case s.leftOut > 0:
		s.sheet = append(s.sheet, omission(s.leftOut))
		s.note("%s shows the first %d, and leaves out %d", s.picture, maxSheetResults, s.leftOut)
	}
	err := s.writePicture(func(w io.Writer, f render.Format, opts *render.Options) error {
		return render.WriteSheet(s.saving, w, s.sheet, f, opts)
	})
	if err != nil || stopped == nil {
		return err
	}
	const format = "the list ends after %d, with %.1f%% of the search done"
	return partialResult{stopped, fmt.Sprintf(format, results, 100*s.progress.Done)}
}
