// Package web is the page and its handlers. The page only shows and asks: all computing is done here, through the
// public packages, and all JSON has the shapes of the package answer.
//
// Each open page has a session, which the routes call a universe. It holds the scene on show and those before it.
package web

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/vida-life/vida/internal/sys/budget"
)

//go:embed page
var page embed.FS

// Options holds the server's budgets. The zero value is the default.
type Options struct {
	Threads   int
	MaxMemory int64
}

type server struct {
	threads int
	// memory is the share of one universe, of its history, or of one search.
	memory             int64
	sessions           sessions
	requests, searches semaphore
}

// Serve serves the page until ctx ends, and returns its error.
func Serve(ctx context.Context, listener net.Listener, opts Options) error {
	s := &http.Server{
		Handler:           Handler(opts),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      searchTime + time.Minute,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    1 << 20,
	}
	defer context.AfterFunc(ctx, func() { _ = s.Close() })() // the error to report is that of ctx
	err := s.Serve(listener)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Handler returns the page and its routes.
func Handler(opts Options) http.Handler {
	// A session has a share for its universe and one for its history. A search is given one, and one is kept spare.
	const shares = 2*maxSessions + 2*maxSearches
	s := &server{
		threads:  opts.Threads,
		memory:   budget.Memory(opts.MaxMemory).Bytes()/shares + 1,
		requests: make(semaphore, maxRequests),
		searches: make(semaphore, maxSearches),
	}
	files, _ := fs.Sub(page, "page") // the folder is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	route := func(pattern string, limit time.Duration, h handler) { mux.Handle(pattern, s.limited(limit, h)) }
	route("GET /api/examples/{name}", quickTime, example)
	route("POST /api/universes", quickTime, s.create)
	route("GET /api/universes/{id}", quickTime, s.inSession(s.show))
	route("PUT /api/universes/{id}", quickTime, s.inSession(s.load))
	route("POST /api/universes/{id}/cells", quickTime, s.inSession(s.paint))
	route("POST /api/universes/{id}/settings", quickTime, s.inSession(s.configure))
	route("POST /api/universes/{id}/undo", quickTime, s.inSession(s.undo))
	route("POST /api/universes/{id}/advance", quickTime, s.inSession(s.advance))
	route("GET /api/universes/{id}/view", quickTime, s.inSession(s.view))
	route("GET /api/universes/{id}/file", quickTime, s.inSession(s.file))
	route("POST /api/universes/{id}/back", searchTime, s.inSession(s.back))
	route("POST /api/universes/{id}/census", quickTime, s.inSession(s.census))
	return guarded(mux)
}

// A handler answers a request, or returns the error to answer it with.
type handler func(http.ResponseWriter, *http.Request) error

// inSession gives a handler the session that the path names.
func (s *server) inSession(handle func(http.ResponseWriter, *http.Request, *session) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		found := s.sessions.get(r.PathValue("id"))
		if found == nil {
			return refusal{http.StatusNotFound, "the server no longer has this universe"}
		}
		return handle(w, r, found)
	}
}
