package web

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/parent"
	"github.com/vida-life/vida/render"
)

// A report is one line of the answer to a step backward. The last has a state or an error.
type report struct {
	Steps   int64   `json:"steps,omitempty"`
	Done    float64 `json:"done,omitempty"`
	Verdict string  `json:"verdict,omitempty"`
	State   *state  `json:"state,omitempty"`
	Error   string  `json:"error,omitempty"`
}

// back looks for a parent, and reports as it goes. The search ends when the request does.
func (s *server) back(w http.ResponseWriter, r *http.Request, u *session) error {
	release, err := take(s.searches)
	if err != nil {
		return err
	}
	defer release()
	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(line report) {
		if json.NewEncoder(w).Encode(line) == nil {
			_ = http.NewResponseController(w).Flush() // a client that has gone cancels the search
		}
	}
	opts := parent.Options{Threads: s.threads, MaxMemory: s.memory, Progress: func(p parent.Progress) {
		send(report{Steps: p.Conflicts, Done: max(0, p.Done)})
	}}
	now := u.present()
	opts.World = now.world
	result, err := parent.Find(r.Context(), now.Pattern, &opts)
	next, verdict := now, map[parent.Verdict]string{parent.Found: "found", parent.None: "none", parent.NoneWithinMargin: "unknown"}[result.Verdict]
	switch result.Verdict {
	case parent.Found:
		next = scene{Pattern: result.Parent, world: now.world}
	case parent.None:
		send(report{Verdict: verdict})
		next.core = s.orphanIn(r, now, opts)
	}
	u.changing.Lock()
	defer u.changing.Unlock()
	if err == nil && u.present().Pattern != now.Pattern {
		err = errors.New("the pattern changed during the search")
	}
	if err != nil {
		_, why := explain(err)
		send(report{Error: why.Error})
		return nil
	}
	u.stop()
	u.set(next, result.Verdict != parent.Found, s.memory)
	if next.core != nil {
		verdict = "orphan"
	}
	send(report{Verdict: verdict, State: new(u.state(""))})
	return nil
}

// orphanIn returns a minimal orphan in a scene that has no parent, or nil. On the plane it may need the dead cells around the frame.
func (s *server) orphanIn(r *http.Request, now scene, opts parent.Options) *life.Pattern {
	opts.World, opts.Core = life.Free, true
	opts.Unmarked = parent.UnmarkedDead // as they were in the scene's own world
	for _, margin := range []int{0, problem.Padding} {
		d := contents(now.Pattern)
		d, err := d.InFrame(picture.Around(d.Frame(), margin), budget.Memory(s.memory))
		if err != nil || d.Rule.HasB0() || margin > 0 && now.bounded() {
			break
		}
		if result, _ := parent.Find(r.Context(), wrap(d), &opts); result.Core != nil { // the verdict stands without it
			return result.Core
		}
	}
	return nil
}

// findings is what the page shows of a pattern's objects.
type findings struct {
	Facts   [][2]string `json:"facts"`
	Objects []finding   `json:"objects"`
}

type finding struct {
	Apgcode   string `json:"apgcode"`
	Name      string `json:"name"`
	Count     int64  `json:"count,string"`
	Thumbnail string `json:"thumbnail,omitempty"`
}

func (s *server) census(w http.ResponseWriter, r *http.Request, u *session) error {
	release, err := take(s.searches)
	if err != nil {
		return err
	}
	defer release()
	now, opts, found := u.present(), &object.Options{Threads: s.threads, MaxMemory: s.memory}, findings{Objects: []finding{}}
	if now.bounded() {
		return errors.New("objects are studied on the plane; choose that world first")
	}
	info, err := object.Identify(r.Context(), now.Pattern, opts)
	if err != nil {
		return err
	}
	for _, fact := range [][2]string{
		{"Kind", string(info.Kind)}, {"Name", info.Name}, {"Period", fmt.Sprint(info.Period)}, {"Speed", info.Speed},
		{"Apgcode", info.Apgcode}, {"Lifespan", fmt.Sprint(info.Lifespan)},
	} {
		if fact[1] != "" && fact[1] != "<nil>" {
			found.Facts = append(found.Facts, fact)
		}
	}
	if info.Kind == object.LinearGrowth {
		return reply(w, found)
	}
	if info.Lifespan != nil {
		if c, err := collide.FirstContact(r.Context(), now.Pattern, &collide.Options{MaxMemory: s.memory}); c != nil && err == nil {
			found.Facts = append(found.Facts, [2]string{"First contact", fmt.Sprintf("generation %v", c.Generation.Add(c.Generation, now.Generation()))})
		}
	}
	left, err := object.Census(r.Context(), now.Pattern, opts)
	if err != nil {
		return err
	}
	for _, c := range left.Objects {
		f, image := finding{Apgcode: c.Apgcode, Name: c.Name, Count: c.Count}, new(bytes.Buffer)
		if cells, ok := apgcode.Decode(c.Apgcode); ok && len(found.Objects) < 200 {
			scale := max(1, 96/(2+max(cells.W, cells.H)))
			if render.Write(r.Context(), image, wrap(pattern.New(cells)), render.PNG, &render.Options{Scale: scale}) == nil {
				f.Thumbnail = "data:image/png;base64," + base64.StdEncoding.EncodeToString(image.Bytes())
			}
		}
		found.Objects = append(found.Objects, f)
	}
	return reply(w, found)
}
