package format

import "math/big"

// The limits on what is read and written. They lie far beyond real files. docs/formats.md lists them.
const (
	// maxSide bounds a count or a side in RLE, in cells, so that sums of them cannot overflow.
	maxSide = 1 << 40
	// maxLiveRun bounds the cells of a live run, which are drawn one word at a time.
	maxLiveRun = 100_000_000
	// maxCoordinate bounds the coordinates of Life 1.05 and 1.06.
	maxCoordinate = 1 << 57
	// maxLevel bounds the level of a macrocell node.
	maxLevel = 300_000
	// maxDigits bounds a position or a generation, since parsing one takes quadratic time.
	maxDigits = 100_000
	// maxLineBytes bounds a line, but for those of an RLE body, which are not held.
	maxLineBytes = 20 << 20
	// maxRuleBytes bounds a rule, with its suffixes.
	maxRuleBytes = 2000
	// maxNoteBytes bounds the comments, each of which counts for noteOverhead bytes more than its text.
	maxNoteBytes = 16 << 20
	noteOverhead = 32
	// maxPixels bounds an image, and the pattern that is made from it.
	maxPixels = 1 << 26
	// A gzip file may unpack to freeUnpackedBytes, and to maxUnpackedRatio times its own size more.
	freeUnpackedBytes = 128 << 20
	maxUnpackedRatio  = 250

	// maxListedCells bounds the live cells of a quadtree that is written in a format that names each run or cell.
	maxListedCells = 1_000_000_000
	// maxDrawnCells is the most cells of a sparse frame that are written as rows.
	maxDrawnCells = 1 << 32
)

func parseInteger(text string) (*big.Int, bool) {
	if len(text) > maxDigits {
		return nil, false
	}
	return new(big.Int).SetString(text, 10)
}
