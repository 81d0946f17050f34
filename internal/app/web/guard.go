package web

import (
	"context"
	"fmt"
	"math/big"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// The limits on what requests can ask for. docs/page.md lists them.
const (
	maxBodyBytes   = 32 << 20
	maxStrokeBytes = 1 << 20
	maxSessions    = 8
	maxRequests    = 16
	// maxSearches is how many searches, censuses and films run at once, and maxRuns how many tasks and jumps.
	maxSearches = 2
	maxRuns     = 2
	// maxPixels bounds a view. It is twice those of a 4K screen.
	maxPixels = 1 << 24
	// maxDigits bounds a coordinate or a number of generations, since parsing one takes quadratic time.
	maxDigits = 1000

	// A request has quickTime. A job has searchTime, and so has a request that steps backward.
	quickTime  = 30 * time.Second
	searchTime = 5 * time.Minute
	// longestWait is how long a request waits for its turn: enough for a cancelled search to end and give one up.
	longestWait = 2 * time.Second
)

const contentPolicy = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"

// guarded keeps other sites away.
func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !isOwnHost(r.Host):
			fail(w, refusal{http.StatusForbidden, "open the page by its numeric address, or as localhost"})
		case isFromAnotherSite(r):
			fail(w, refusal{http.StatusForbidden, "requests from other sites are refused"})
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnHost guards against DNS rebinding: any name but localhost could be another site's, pointed at this computer.
func isOwnHost(hostAndPort string) bool {
	host, _, err := net.SplitHostPort(hostAndPort)
	if err != nil {
		host = strings.Trim(hostAndPort, "[]")
	}
	_, err = netip.ParseAddr(host)
	return err == nil || strings.EqualFold(host, "localhost")
}

// isFromAnotherSite lets another site link to the page, and do no more.
func isFromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return strings.HasPrefix(r.URL.Path, "/api/") && (site == "cross-site" || site == "same-site")
}

// A semaphore has as many turns as its capacity.
type semaphore chan struct{}

func (s semaphore) acquire() error {
	select {
	case s <- struct{}{}:
		return nil
	case <-time.After(longestWait):
		return refusal{http.StatusServiceUnavailable, "the server is busy; try again in a moment"}
	}
}

func (s semaphore) release() { <-s }

// limited bounds a handler's time and body, and the number of requests at once.
func (s *server) limited(limit time.Duration, handle handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.requests.acquire(); err != nil {
			fail(w, err)
			return
		}
		defer s.requests.release()
		ctx, cancel := context.WithTimeout(r.Context(), limit)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		if err := handle(w, r.WithContext(ctx)); err != nil {
			fail(w, err)
		}
	})
}

// number reads a whole number of up to maxDigits.
func number(text string) (*big.Int, error) {
	if len(text) <= maxDigits {
		if n, ok := new(big.Int).SetString(text, 10); ok {
			return n, nil
		}
	}
	return nil, fmt.Errorf("%.20q is not a whole number of up to %d digits", text, maxDigits)
}

// numbers is number for several.
func numbers(texts ...string) ([]*big.Int, error) {
	all := make([]*big.Int, len(texts))
	for i, text := range texts {
		n, err := number(text)
		if err != nil {
			return nil, err
		}
		all[i] = n
	}
	return all, nil
}

// smallNumber reads a setting that fits 32 bits. One that is left out has its usual value.
func smallNumber(query url.Values, key string, usual int) (int, error) {
	if !query.Has(key) {
		return usual, nil
	}
	n, err := strconv.ParseInt(query.Get(key), 10, 32)
	if err != nil {
		return 0, fmt.Errorf("the %s, %.20q, must be a whole number of up to 9 digits", key, query.Get(key))
	}
	return int(n), nil
}
