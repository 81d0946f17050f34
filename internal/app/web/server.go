// Package web is the page and its handlers. The page only shows and asks: all computing is done here.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

//go:embed page
var page embed.FS

// The limits on what requests can ask for.
const (
	maxBody     = 32 << 20
	maxSessions = 8
	maxRequests = 16
	// maxSearches is how many long jobs run at once.
	maxSearches = 2
	maxPixels   = 1 << 24
	// A request has quickTime, unless it is a search, which can be cancelled.
	quickTime, searchTime = 30 * time.Second, 5 * time.Minute
)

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
	requests, searches chan struct{}
}

// Serve serves the page until ctx ends, and returns its error.
func Serve(ctx context.Context, listener net.Listener, opts Options) error {
	s := &http.Server{
		Handler: Handler(opts), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: searchTime + time.Minute, IdleTimeout: time.Minute,
		MaxHeaderBytes: 1 << 20,
	}
	defer context.AfterFunc(ctx, func() { _ = s.Close() })() // the error to report is that of ctx
	if err := s.Serve(listener); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}

// Handler returns the page and its routes.
func Handler(opts Options) http.Handler {
	s := &server{
		threads: opts.Threads, memory: budget.Memory(opts.MaxMemory).Bytes()/(2*maxSessions+2*maxSearches) + 1,
		requests: make(chan struct{}, maxRequests), searches: make(chan struct{}, maxSearches),
	}
	files, _ := fs.Sub(page, "page") // the folder is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /api/examples/{name}", s.limited(quickTime, example))
	mux.Handle("POST /api/universes", s.limited(quickTime, s.create))
	for route, handle := range map[string]func(http.ResponseWriter, *http.Request, *session) error{
		"GET ": s.show, "PUT ": s.load, "POST /cells": s.edit, "POST /settings": s.configure, "POST /undo": s.undo,
		"POST /advance": s.advance, "GET /view": s.view, "GET /file": s.file, "POST /back": s.back, "POST /census": s.census,
	} {
		method, path, _ := strings.Cut(route, " ")
		limit := quickTime
		if path == "/back" {
			limit = searchTime
		}
		mux.Handle(method+" /api/universes/{id}"+path, s.limited(limit, func(w http.ResponseWriter, r *http.Request) error {
			found := s.sessions.get(r.PathValue("id"))
			if found == nil {
				return refusal{http.StatusNotFound, "the server no longer has this universe"}
			}
			return handle(w, r, found)
		}))
	}
	return guarded(mux)
}

// guarded keeps other sites away. A name that is not localhost could be theirs, pointed at this computer.
func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		_, notAddress := netip.ParseAddr(host)
		switch origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site"); {
		case notAddress != nil && !strings.EqualFold(host, "localhost"):
			fail(w, refusal{http.StatusForbidden, "open the page by its numeric address, or as localhost"})
		case origin != "" && origin != "http://"+r.Host, strings.HasPrefix(r.URL.Path, "/api/") && (site == "cross-site" || site == "same-site"):
			fail(w, refusal{http.StatusForbidden, "requests from other sites are refused"})
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// A refusal is an error with its status.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

// take takes one of a limited number of turns, and returns how to give it back.
func take(turns chan struct{}) (release func(), err error) {
	select {
	case turns <- struct{}{}:
		return func() { <-turns }, nil
	case <-time.After(2 * time.Second):
		return nil, refusal{http.StatusServiceUnavailable, "the server is busy; try again in a moment"}
	}
}

func (s *server) limited(limit time.Duration, handle func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		release, err := take(s.requests)
		if err == nil {
			defer release()
			ctx, cancel := context.WithTimeout(r.Context(), limit)
			defer cancel()
			r.Body = http.MaxBytesReader(w, r.Body, maxBody)
			err = handle(w, r.WithContext(ctx))
		}
		if err != nil {
			fail(w, err)
		}
	})
}

type failure struct {
	Error string `json:"error"`
}

// explain returns an error's status and its words.
func explain(err error) (int, failure) {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.status, failure{r.message}
	}
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		return http.StatusRequestEntityTooLarge, failure{fmt.Sprintf("the page takes files of up to %d MiB; the vida command takes larger ones", maxBody>>20)}
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusUnprocessableEntity, failure{"time ran out; the vida command has no such limit"}
	case errors.Is(err, life.ErrMemory):
		return http.StatusUnprocessableEntity, failure{hints.Say(err)}
	}
	return http.StatusBadRequest, failure{hints.Say(err)}
}

func fail(w http.ResponseWriter, err error) {
	status, body := explain(err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // if that fails, the client has gone
}

func reply(w http.ResponseWriter, body any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(body)
}
