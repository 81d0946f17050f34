package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

func reply(w http.ResponseWriter, body answer.Shape) error {
	w.Header().Set("Content-Type", "application/json")
	return answer.Write(w, body)
}

func fail(w http.ResponseWriter, err error) {
	r := explain(err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	_ = answer.Write(w, answer.Failure{Message: r.message}) // if that fails, the client has gone
}

// A refusal is an error with its status, in words for the page's user.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

// explain makes any error a refusal.
func explain(err error) refusal {
	if r, ok := errors.AsType[refusal](err); ok {
		return r
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		const format = "the page takes files of up to %d MiB; the vida command takes larger ones"
		return refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf(format, maxBodyBytes>>20)}
	case errors.Is(err, context.DeadlineExceeded):
		return refusal{http.StatusUnprocessableEntity, "time ran out; the vida command has no such limit"}
	case errors.Is(err, context.Canceled):
		return refusal{http.StatusUnprocessableEntity, errStopped.Error()}
	case errors.Is(err, life.ErrMemory):
		return refusal{http.StatusUnprocessableEntity, hints.Say(err)}
	}
	return refusal{http.StatusBadRequest, hints.Say(err)}
}
