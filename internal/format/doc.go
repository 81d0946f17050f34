// Package format reads and writes patterns. [Read] tells the formats apart by their content, [Cases] cuts an input
// into many patterns, and [Write] writes one. Package life makes them public.
//
// # To add a format
//
//  1. Write one file with its reader, its writer, and a function that knows its mark (a first line such as "[M2]") or
//     its content. For a format of coordinates, copy model_test.go. For one of rows see plaintext.go, and for one
//     of runs mcell.go.
//  2. Add its row at the end of the table in formats.go, whose fields say what each function must do. A format that
//     cannot hold a pattern of any size, at any place, needs an excess from write.go.
//  3. Add its row to the first table of docs/formats.md.
//  4. Add a sample to TestOrdinaryInput, and a bad one to TestBadInputNamesCauseAndLine, in format_test.go.
//
// The flags --from and --to with their completion, the extensions of -o, --each for a format with a mark, and
// life.Formats all follow from the row in formats.go. So does TestRoundTrip, which writes random patterns in each
// format, reads them back, and expects to find whatever docs/formats.md says that the format holds.
// A constant in life/format.go is optional, and is kept for good.
//
// A reader takes lines from a source, with next or nextFilled, and reports a fault by errorAt. It keeps the rule and
// the comments in a metadata, whose field d is the pattern to be. It puts the cells in one of these, which keep to the
// memory limit:
//
//	readRagged      for rows of two symbols
//	treeBuilder     for cells at any coordinates
//	canvas          for runs or words of cells, counted from 0
//
// A writer gets dense and sparse patterns alike from liveCells, or 16 rows at a time from placedBands. One with hasRows
// in its row gets only dense ones, and needs no more than a rowStyle. writeNotes writes the name and the comments.
//
// # The files
//
// An input passes through these in order, as far as read.go.
//
//	input.go, gzip.go   gzip is unpacked, and bytes become text
//	image*.go           an image is told by its first bytes, decoded, and turned into cells
//	lineends.go         every line comes to end in LF
//	source.go           lines, with their numbers
//	start.go            titles and fences above the pattern are passed over
//	read.go             the format is recognised, and its reader is called
//	write.go            what a format cannot hold is refused, and its writer is called
//	formats.go          the table of formats
//
//	rle*.go, macrocell*.go, lif*.go, plaintext.go, mcell.go, dblife.go, picture.go, netpbm.go, obi.go
//	                    a format each
//	grid*.go            rows of two symbols, with any separators and sizes
//	array*.go           a grid as a programming language prints it
//	table*.go           a grid with a header, an index or ruled lines
//	coordinate*.go      lists of live cells
//	names.go            common names and apgcodes
//	case*.go            many patterns in one input, and Kaggle's board tables with their answers
//
//	metadata.go         the rule, the name and the comments
//	canvas.go, painter.go, trees.go
//	                    where readers put cells
//	bands.go            how writers go through them
//	options.go, limits.go, messages.go
package format
