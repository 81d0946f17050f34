// Package web is the page and its handlers. The page only shows and asks: all computing is done here, through the
// public packages, and all JSON has the shapes of the package answer.
//
// Each open page has a session, which the routes call a universe. It holds the scene on the board, those that undo and
// redo lead to, and its jobs. A route that changes any of them answers with the whole state.
//
//	server, guard, reply, words   the routes, their limits, and how they answer
//	sessions, session, scene      what the server holds
//	open, look                    a scene from a request; a scene as a view or a file
//	change, selection, world, run the routes that make the next scene
//	job, jobroutes                long work, which outlives its request
//	tasks, back, identify, find, film   a kind of job each
//	direct                        searches within one request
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
	// ctx ends with the server, and so do the jobs.
	ctx     context.Context
	threads int
	// memory is the bytes of one universe, of its history, or of its jobs' results. jobMemory is those of one job.
	memory, jobMemory        int64
	sessions                 sessions
	requests, searches, runs semaphore
}

// Serve serves the page until ctx ends, and returns its error.
func Serve(ctx context.Context, listener net.Listener, opts Options) error {
	s := &http.Server{
		Handler:           Handler(ctx, opts),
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

// Handler returns the page and its routes. Its jobs end with ctx.
func Handler(ctx context.Context, opts Options) http.Handler {
	// A session has a share of the memory for its universe, its history and its results. A job has two.
	const shares = 3*maxSessions + 2*(maxSearches+maxRuns)
	memory := budget.Memory(opts.MaxMemory).Bytes()/shares + 1
	s := &server{
		ctx:       ctx,
		threads:   opts.Threads,
		memory:    memory,
		jobMemory: 2 * memory,
		requests:  make(semaphore, maxRequests),
		searches:  make(semaphore, maxSearches),
		runs:      make(semaphore, maxRuns),
	}
	files, _ := fs.Sub(page, "page") // the folder is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /api/examples/{name}", s.limited(quickTime, example))
	mux.Handle("POST /api/universes", s.limited(quickTime, s.create))
	mux.Handle("POST /api/universes/{id}/back", s.limited(searchTime, s.inSession(s.back)))
	for _, r := range s.sessionRoutes() {
		mux.Handle(r.method+" /api/universes/{id}"+r.path, s.limited(quickTime, s.inSession(r.handle)))
	}
	return guarded(mux)
}

// A sessionRoute has a path below that of a universe.
type sessionRoute struct {
	method, path string
	handle       func(http.ResponseWriter, *http.Request, *session) error
}

func (s *server) sessionRoutes() []sessionRoute {
	return []sessionRoute{
		{"GET", "", s.show},
		{"GET", "/view", s.view},
		{"GET", "/file", s.file},

		{"PUT", "", s.load},
		{"POST", "/cells", s.paint},
		{"POST", "/clear", s.clear},
		{"POST", "/settings", s.configure},
		{"POST", "/task", s.setTask},
		{"POST", "/undo", s.undo},
		{"POST", "/redo", s.redo},

		{"PUT", "/selection", s.selectCells},
		{"POST", "/selection/{action}", s.editSelection},
		{"POST", "/paste", s.paste},

		{"POST", "/advance", s.advance},
		{"POST", "/pause", s.pause},
		{"POST", "/rewind", s.rewind},
		{"POST", "/census", s.census},

		{"POST", "/jobs", s.startJob},
		{"POST", "/jobs/{job}/stop", s.stopJob},
		{"POST", "/jobs/{job}/apply", s.applyJob},
		{"GET", "/jobs/{job}/file", s.jobFile},
		{"DELETE", "/jobs/{job}", s.dropJob},
	}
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
