package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// This file makes a scene from the body of a request: a file, a name, a picture or words.

const (
	// photoWidth is the cells across that an image is dithered to, if the request says that it is a photo and no more.
	photoWidth = 256
	// maxNameBytes is the longest body that is looked up as a name or an apgcode.
	maxNameBytes = 4096
)

// A reading is what a body holds.
type reading struct {
	pattern *life.Pattern
	// generations is set if it is the input of the task OBI, and is its Q.
	generations *big.Int
	warning     string
}

// readFile reads a request's body. No body is an empty pattern.
func (s *server) readFile(r *http.Request) (reading, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil || len(body) == 0 {
		return reading{pattern: new(life.Pattern)}, err
	}
	query := r.URL.Query()
	if query.Has("words") {
		p, err := s.readWords(string(body), query)
		return reading{pattern: p}, err
	}
	opts := life.ReadOptions{MaxMemory: s.memory}
	opts.MostlyDead = query.Get("task") == arrowslitTask
	opts.Square = !opts.MostlyDead
	if strings.HasPrefix(r.Header.Get("Content-Type"), "image/") && query.Has("photo") {
		opts.Dither = true
		opts.Width, err = smallNumber(query, "width", photoWidth)
		if err != nil {
			return reading{}, err
		}
	}

	// "3 3" above three rows is both a grid with its size and the input of OBI. The task says which is meant.
	readers := []reader{readPattern, readOBI, readName}
	if query.Get("task") == obiTask {
		readers = []reader{readOBI, readPattern, readName}
	}
	var first error
	for _, read := range readers {
		var result reading
		opts.OnWarning = func(warning error) { result.warning = hints.Say(warning) }
		result.pattern, result.generations, err = read(r.Context(), body, &opts)
		if err == nil {
			return result, nil
		}
		first = cmp.Or(first, err)
	}
	return reading{}, cmp.Or(refuseName(body), first)
}

// refuseName returns the error for a body that could not be read, if it is meant as a name.
func refuseName(body []byte) error {
	const longest = 40 // bytes
	if len(body) > longest {
		return nil
	}
	name := strings.TrimSpace(string(body))
	if name == "" || !utf8.ValidString(name) || strings.ContainsAny(name, "\n=,\x00") || life.MayBePattern(name, nil) {
		return nil
	}
	if similar := object.SimilarNames(name); len(similar) > 0 {
		return fmt.Errorf("no pattern has the name %q; did you mean %s?", name, strings.Join(similar, ", or "))
	}
	return fmt.Errorf("no pattern has the name %q", name)
}

// A reader returns the pattern in a body, and the generations to run it for if the body gives them.
type reader func(ctx context.Context, body []byte, opts *life.ReadOptions) (*life.Pattern, *big.Int, error)

func readPattern(ctx context.Context, body []byte, opts *life.ReadOptions) (*life.Pattern, *big.Int, error) {
	p, err := life.ReadContext(ctx, bytes.NewReader(body), opts)
	return p, nil, err
}

func readOBI(ctx context.Context, body []byte, opts *life.ReadOptions) (*life.Pattern, *big.Int, error) {
	return life.ReadOBI(ctx, bytes.NewReader(body), opts)
}

func readName(_ context.Context, body []byte, _ *life.ReadOptions) (*life.Pattern, *big.Int, error) {
	if len(body) <= maxNameBytes {
		if p, ok := life.Named(strings.TrimSpace(string(body))); ok {
			return p, nil, nil
		}
	}
	return nil, nil, errors.New("no pattern has this name")
}

// maxWordBytes is the longest text that is made a pattern.
const maxWordBytes = 1000

func (s *server) readWords(text string, query url.Values) (*life.Pattern, error) {
	if len(text) > maxWordBytes {
		return nil, fmt.Errorf("the words may have %s bytes", figure(maxWordBytes))
	}
	height, err := smallNumber(query, "size", 0)
	if err != nil {
		return nil, err
	}
	p, err := life.FromWordsWith(text, &life.WordOptions{Size: height, MaxMemory: s.memory})
	return p.WithName(text), err
}

// open returns the scene that a request's body holds, and any warning.
func (s *server) open(r *http.Request) (_ scene, warning string, err error) {
	query := r.URL.Query()
	world, err := parseWorld(query.Get("world"))
	if err != nil {
		return scene{}, "", err
	}
	wanted, err := parseTask(query)
	if err != nil {
		return scene{}, "", err
	}
	read, err := s.readFile(r)
	if err != nil {
		return scene{}, "", err
	}
	if read.generations != nil {
		wanted = task{name: obiTask, generations: read.generations}
	} else if query.Has("rule") && namesNoRule(read.pattern, query) {
		rule, err := life.ParseRule(query.Get("rule"))
		if err != nil {
			return scene{}, "", err
		}
		read.pattern = read.pattern.WithRule(withoutGrid(rule))
	}
	p, noted, err := fromFile(r.Context(), read.pattern, s.memory)
	if err != nil {
		return scene{}, "", err
	}
	if query.Get("world") == "" {
		world = noted
	}
	p, world, err = inOwnFrame(p, world, s.memory)
	if err != nil {
		return scene{}, "", err
	}
	opened := newDrawing(p, world)
	if wanted.suits(opened) || opened.shape() == life.Plane { // a file that has another world keeps it
		opened, err = opened.withTask(r.Context(), wanted, s.memory)
	}
	return opened, read.warning, err
}

// namesNoRule reports whether a pattern has been read from something that has no place for a rule.
func namesNoRule(p *life.Pattern, query url.Values) bool {
	return query.Has("words") || query.Has("photo") || p.Format().HasRows()
}

// create starts a session. The browser's copy of a drawing comes with what the file does not say.
func (s *server) create(w http.ResponseWriter, r *http.Request) error {
	first, warning, err := s.open(r)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	const maxDrawingBytes = 64
	if len(query.Get("drawing")) > maxDrawingBytes {
		return fmt.Errorf("the name of a drawing may have %d bytes", maxDrawingBytes)
	}
	first.drawing = cmp.Or(query.Get("drawing"), first.drawing)
	first.edited = query.Has("edited")
	return s.changed(w, s.sessions.add(first, s.memory), warning)
}

// load replaces the drawing. With a part, the body adds to the present drawing what the browser has kept of it: a
// later generation of its run, or the target that it is an ancestor of.
func (s *server) load(w http.ResponseWriter, r *http.Request, u *session) error {
	opened, warning, err := s.open(r)
	if err != nil {
		return err
	}
	part := r.URL.Query().Get("part")
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		switch {
		case part == "":
			return opened, warning, nil
		case opened.world != now.world || opened.pattern.Rule() != now.pattern.Rule():
			return now, "", errors.New("each part of a drawing must have the rule and the world of its start")
		case part == "later":
			return now.at(opened.moment), "", nil
		case part == "target":
			now.target = opened.pattern
			return now, "", nil
		}
		return now, "", fmt.Errorf("part %.20q is not known; use later or target", part)
	})
}
