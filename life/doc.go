// Package life reads, writes, combines and advances patterns of Conway's Game of Life and of other two-state rules.
//
// A [Pattern] is a rectangle of cells, its frame, with a place on the plane, a generation and a [Rule]. A [World]
// says what lies beyond the frame. X grows to the right and y downward.
//
// Patterns and rules are immutable, so calls may share them and run at the same time. Generations, populations and
// coordinates can outgrow an int64, so they are big integers; a function never keeps or changes one that it is given,
// and one that it returns belongs to the caller.
//
// # Making a pattern
//
//   - [Named] knows common names and apgcodes, and [FromWords] has a font.
//   - [FromCells] takes the places of live cells, and [New] a function of each cell of a frame.
//   - [Read] takes a file of any [Format], or an image. [ReadEach] and [Cases] take many patterns from one input.
//   - [ParseRule] and [MustParseRule] make a rule, and [Pattern.WithRule] gives it to a pattern.
//
// # Looking at it
//
//   - [Pattern.LiveCells] lists the live cells, however far apart they are.
//   - [Pattern.At] reads a cell by its place on the plane, and [Pattern.Cell] by its place in the frame.
//   - [Pattern.Population], [Pattern.Bounds] and [Pattern.Frame] measure it.
//   - [Pattern.Name], [Pattern.Author] and [Pattern.Comments] are its notes.
//   - [Write] writes a file. [Pattern.MarshalText] and [Rule.MarshalText] serve encoding/json.
//
// # Making another from it
//
//   - [Advance] runs it once. A [Universe] serves to run it again and again.
//   - [Pattern.WithCells] sets cells, and [Pattern.WithName] and [Pattern.WithComments] its notes.
//   - [Pattern.Translate], [Pattern.Transform] and [Pattern.Crop] move, turn and cut it.
//   - [Pattern.Union], [Pattern.Intersection] and [Pattern.Difference] combine two, and [Pattern.Equal] compares them.
//
// # Time, memory and errors
//
// These calls take a context: [Advance], [Universe.Advance], [Pattern.Intersection], [Pattern.Difference],
// [ReadContext], [ReadOBI], [Cases], the reading of a [Case], and [WriteContext]. The time of any other follows the
// size of its file, or of its patterns in memory: a huge pattern is a quadtree, and is never expanded.
//
// A call that would pass its memory limit returns an error that wraps [ErrMemory]. The limit is half of the system's
// memory on Linux, and else 4 GiB, unless options give another. An error about a line of an input is a [*ParseError].
//
// # The other packages
//
//   - [github.com/vida-life/vida/parent] runs Life backward.
//   - [github.com/vida-life/vida/object] says what a pattern is and what it leaves, and searches soups.
//   - [github.com/vida-life/vida/find] searches for still lifes, oscillators and spaceships.
//   - [github.com/vida-life/vida/collide] says whether, when and where patterns touch.
//   - [github.com/vida-life/vida/render] draws patterns, runs and answers.
package life
