package web

import "github.com/vida-life/vida/internal/sys/advice"

// hints has the page's words for the advice in the library's errors and warnings.
// Advice that has none here is left out, since the page's user has no way to follow it.
var hints = &advice.Words{}
