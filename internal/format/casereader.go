package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// caseLines reads lines with look-ahead. It never waits for more input than it is asked for.
type caseLines struct {
	in    *bufio.Reader
	opts  Options
	ahead []*caseLine
	read  int // lines
	ended bool
	// skims says that a line which starts as cells do is in the body of a file, and needs no closer look.
	skims bool
	// writesZeros says that the last line with cells has a 0, so that dead cells are not left empty.
	writesZeros bool
	err         error
}

func newCaseLines(r io.Reader, opts Options) *caseLines {
	return &caseLines{in: bufio.NewReaderSize(&lineFeeds{in: r}, bufferSize), opts: opts}
}

// peek returns the line that is i lines ahead, without taking it.
func (l *caseLines) peek(i int) *caseLine {
	for len(l.ahead) <= i {
		if l.ended {
			return &caseLine{number: l.read}
		}
		l.readLine()
	}
	return l.ahead[i]
}

// hasArrived reports whether more input is at hand, without a wait.
func (l *caseLines) hasArrived() bool { return len(l.ahead) > 0 || l.in.Buffered() > 0 }

// take returns the next line.
func (l *caseLines) take() *caseLine {
	line := l.peek(0)
	if len(l.ahead) > 0 {
		l.ahead[0] = nil
		l.ahead = l.ahead[1:]
	}
	return line
}

// mostBlankLines bounds the look-ahead across blank lines, and so its memory.
const mostBlankLines = 1000

// filledFrom returns how far ahead the first line is, from i on, that is not blank.
func (l *caseLines) filledFrom(i int) int {
	for end := i + mostBlankLines; i < end && l.peek(i).kind == blankLine; {
		i++
	}
	return i
}

func (l *caseLines) skipBlanks() (skipped bool) {
	for l.peek(0).kind == blankLine {
		l.take()
		skipped = true
	}
	return skipped
}

func (l *caseLines) readLine() {
	line := &caseLine{number: l.read + 1}
	err := bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		part, err = l.in.ReadSlice('\n')
		line.tooLong = line.tooLong || checkCaseSize(len(line.raw)+len(part), l.opts) != nil
		if !line.tooLong {
			line.raw = append(line.raw, part...)
		}
	}
	l.ended = err != nil
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		l.err = err
		return
	case line.tooLong:
		line.raw = nil
		line.kind = rowLine
	case len(line.raw) == 0:
		return
	case l.skims && startsAsCells(line.raw):
		line.text = line.raw
		line.kind = rowLine
	default:
		line.raw = bytes.TrimLeftFunc(line.raw, isInvisible) // such as pasting leaves, or the joining of files
		line.classify(l.opts)
		l.noteEmptyRow(line)
	}
	l.read++
	l.ahead = append(l.ahead, line)
}

// noteEmptyRow makes a spreadsheet's empty row, such as ",,", a blank line, unless it can be a row of dead cells.
func (l *caseLines) noteEmptyRow(line *caseLine) {
	switch {
	case line.fields > 0:
		l.writesZeros = l.writesZeros && line.mayBeCells() || bytes.IndexByte(line.text, '0') >= 0
	case l.writesZeros:
		line.kind = blankLine
	}
}
