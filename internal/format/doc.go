// Package format reads and writes patterns. [Read] tells the formats apart by their content, [Cases] cuts an input
// into many patterns, and [Write] writes one. Package life makes them public.
//
// # To add a format
//
//  1. Write one file with its reader, its writer, and a test for its mark or its content. Of those here, mcell.go is
//     a short reader with a mark, and lif.go and lifwrite.go are a whole format that places cells by coordinates.
//  2. Add its row at the end of the table in formats.go, whose fields say what each function must do.
//  3. Add it to the table in docs/formats.md, and a sample to the tests.
//
// The flags --from and --to, their help and completion, the extensions of -o, the page, and life.Formats all follow
// from the row. So do the tests that write each format and read it back, in roundtrip_test.go, which list what a format
// may lose. A constant in life/format.go is optional, and is kept for good.
//
// A reader takes lines from a source, and reports a fault by errorAt. It keeps the rule and the comments in a metadata.
// It puts cells on a canvas if they count from 0, in a treeBuilder if they may lie anywhere, or through a painter if
// they are rows of two symbols. Those three keep to the memory limit. A writer that takes dense and sparse patterns
// alike goes through placedBands.
//
// # The files
//
// An input passes through the first five, in this order.
//
//	input.go, gzip.go   gzip is unpacked, and bytes become text
//	image*.go           an image is told by its first bytes, decoded, and turned into cells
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
//	case*.go            many patterns in one input, and Kaggle's board tables
//
//	metadata.go         the rule, the name and the comments
//	canvas.go, painter.go, trees.go
//	                    where readers put cells
//	bands.go            how writers go through them
//	options.go, limits.go, messages.go
package format
