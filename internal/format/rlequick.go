package format

// This file is the fast path of the RLE reader: runs of under 64 dead or live cells, a word of cells at a time.

// A byteClass tells shortRuns what to do with a byte. The masks are 0 or all ones.
type byteClass struct {
	value                  uint8 // of a digit, or slowClass
	isDigit, isRun, isLive int8
}

// slowClass is the least count that shortRuns leaves to the general code, and the value of the bytes that it leaves.
// It must be the bits of a word, so that one test also finds a full word, and a run never spans three.
const slowClass = 64

var byteClasses = func() (classes [256]byteClass) {
	for c := range classes {
		switch {
		case c >= '1' && c <= '9':
			classes[c] = byteClass{value: uint8(c - '0'), isDigit: -1}
		case c == 'b' || c == '.':
			classes[c] = byteClass{isRun: -1}
		case c == 'o' || c == 'A':
			classes[c] = byteClass{isRun: -1, isLive: -1}
		default:
			classes[c].value = slowClass
		}
	}
	return classes
}()

// drawShortRuns draws runs of dead and live cells until it meets anything else, and returns the bytes that it has used.
func (b *rleBody) drawShortRuns(text []byte) (used int) {
	for {
		n, word, lastRun, filled, count := shortRuns(text[used:], b.word, uint(b.x&63), uint(b.count))
		used += n
		b.count = int(count)
		b.counting = count > 0
		wordStart := b.x &^ 63
		b.x = wordStart + int(filled)
		if filled < 64 { // it stopped at a byte that it does not take
			b.word = word
			return used
		}
		// The word is full. What the last run has beyond it starts the next.
		b.alive.or(wordStart, b.y, word)
		b.word = lastRun & (1<<(filled-64) - 1)
	}
}

// shortRuns adds runs to a word, whose cells below filled are set, until that is full. Count is the digits read of the
// next run's count. It returns the new word, filled and count, and between them the last run's cell in every bit.
//
// A soup's bytes cannot be predicted, so the loop does not branch on them: every byte is treated both as a digit and as
// a run, and its masks undo what does not apply.
func shortRuns(text []byte, word uint64, filled, count uint) (used int, _, live uint64, _, _ uint) {
	for _, c := range text {
		class := &byteClasses[c]
		if uint(class.value)|count|filled >= slowClass {
			break // another kind of byte, a long run or a full word
		}
		// As a run: no count is a count of 1. A digit has length 0.
		length := (count + (count-1)>>63) & uint(class.isRun)
		// As a digit: it extends the count. A run clears that.
		count = (10*count + uint(class.value)) & uint(class.isDigit)
		// Each run sets all cells from its start on, and the next one corrects those past its end.
		live = uint64(class.isLive)
		word ^= (word ^ live) & fromCell[filled&63]
		filled += length
		used++
	}
	if filled < 64 {
		word &^= fromCell[filled] // no next run has corrected the last
	}
	return used, word, live, filled, count
}

// fromCell[i] has the bits from i up.
var fromCell = func() (masks [64]uint64) {
	for i := range masks {
		masks[i] = ^uint64(0) << i
	}
	return masks
}()
