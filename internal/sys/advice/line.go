package advice

import "fmt"

// A ParseError is an error or a warning about a line of an input.
// It is life.ParseError, so its fields are kept for good.
type ParseError struct {
	// Line counts from 1.
	Line int
	// Err is the cause.
	Err error
}

// AtLine is [Errorf] for a message about a line of an input. It returns a *ParseError.
func AtLine(line int, format string, args ...any) error {
	return &ParseError{Line: max(line, 1), Err: Errorf(format, args...)}
}

// Error returns the line and the cause.
func (e *ParseError) Error() string { return fmt.Sprint(e.place(), e.Err) }

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

func (e *ParseError) place() string { return fmt.Sprintf("line %d: ", e.Line) }
