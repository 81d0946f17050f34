package rows

import "slices"

// Most rows that fit where they stand lead nowhere, and the search is as fast as it sees that early.
//
// When a row is chosen, the choices for nearly a period of places ahead are known already. They are not independent.
// Let x be a choice, and x' one for the place that x becomes. Some row y must lie below x that makes it x'. Call the
// three a link. And if x' has a link with y' below it, then some row must lie below y that makes it y'. So links
// support links, in a chain through the generations, and a ship needs an unbroken chain.
//
// The links into one place are a layer. A layer is made once, when its place comes in sight, with a word for each link
// that says which links support it. Choosing a row then only drops links, down the chain and back: arc consistency.
// And the y of the links that are left are the choices for the place that comes in sight next.
//
// The choices for a place are always rows that fit there. All else only rules rows out, and may do so less than it
// could. That is how large layers are kept cheap.

// A link is a row y below a row x that makes it the row next.
type link struct {
	x, y, next row
	// source and target are the choices x and next. They count through all layers.
	source, target int32
	// bit stands for the link among those of its target. Past 64 links, some share one.
	// Support has the bits of those into the source that support it.
	bit     uint8
	support uint64
}

// A layer is the live links into a place: lookahead.live[from:to], in rising order of their targets and rows.
type layer struct {
	from, to int32
	// choices has all that it was made with.
	choices struct{ from, to int32 }
	// isBare says that there is just one link for each choice, which has no x and no y.
	isBare bool
}

// lookahead holds the layers. Their parts lie in stacks, which are cut back when the search returns.
type lookahead struct {
	links []link
	live  []int32 // in links
	// bits has a word for each choice. It holds bits of its links, within one call.
	bits []uint64
	// trail has what layers were before a choice changed them.
	trail []change

	// These are used within one call.
	sources    []source
	supporters []supporter
	domain, ys []row
}

type change struct {
	place int
	was   layer
}

// A mark is the length of each stack.
type mark struct{ links, live, bits, trail int }

func (l *lookahead) mark() mark { return mark{len(l.links), len(l.live), len(l.bits), len(l.trail)} }

func (w *walker) backTo(m mark) {
	for i := len(w.trail) - 1; i >= m.trail; i-- {
		w.places[w.trail[i].place].layer = w.trail[i].was
	}
	w.links = w.links[:m.links]
	w.live = w.live[:m.live]
	w.bits = w.bits[:m.bits]
	w.trail = w.trail[:m.trail]
}

// setLayer changes the layer of a place, until the search returns.
func (w *walker) setLayer(at int, l layer) {
	w.trail = append(w.trail, change{at, w.places[at].layer})
	w.places[at].layer = l
}

// isInSight reports whether a place had a layer before the row at n was chosen.
func (w *walker) isInSight(at, n int) bool { return w.places[at-w.period].next < n }

// lookAhead takes the choice of the row at n, which has been set, and has some of the links there.
// It reports whether the chains are still unbroken.
func (w *walker) lookAhead(n int, chosen layer) bool {
	if w.rise < 0 { // from the back, a place is not in sight before it is reached
		w.listChoices(n + 1)
		return true
	}
	previous := w.places[n].previous
	if chosen.isBare && w.table.joints(w.questionBelow(previous)) == 0 { // most fail here, at the least cost
		return false
	}
	if chosen != w.places[n].layer {
		w.setLayer(n, chosen)
		if !w.dropUnsupported(n) {
			return false
		}
	}

	w.domain = w.domain[:0]
	if chosen.isBare {
		w.domain = w.appendBelow(w.domain, previous, w.questionBelow(previous))
	} else {
		l := w.places[n].layer
		for _, i := range w.live[l.from:l.to] {
			if w.links[i].x == w.rows[previous] {
				w.domain = append(w.domain, w.links[i].y)
			}
		}
	}
	return len(w.domain) > 0 && w.makeLayer(previous+w.period)
}

// dropUnsupported goes down the chain from a place whose row has just been chosen, and drops the links that have lost
// their support. On the way back it drops those that support none. It reports whether each layer keeps a link.
func (w *walker) dropUnsupported(n int) bool {
	at := n
	w.gatherBits(w.places[n].layer)
	for next := w.places[at].next; w.isInSight(next, n); next = w.places[at].next {
		l := w.places[next].layer
		if l.isBare {
			return w.remake(next, n)
		}
		kept := w.supported(l)
		if kept.from == kept.to {
			return false
		}
		if kept.to-kept.from == l.to-l.from {
			break
		}
		w.setLayer(next, kept)
		at = next
	}
	for ; at > n; at = w.places[at].previous {
		previous := w.places[at].previous
		w.setLayer(previous, w.supporting(w.places[previous].layer, w.places[at].layer))
	}
	return true
}

// gatherBits sets the bits of a layer's choices to those of their live links. Other choices get none.
func (w *walker) gatherBits(l layer) {
	w.clearBits(l)
	for _, i := range w.live[l.from:l.to] {
		w.bits[w.links[i].target] |= 1 << (w.links[i].bit & 63)
	}
}

func (w *walker) clearBits(l layer) { clear(w.bits[l.choices.from:l.choices.to]) }

// supported returns the links of a layer that have support among the bits of their sources. It gathers their own bits.
func (w *walker) supported(l layer) layer {
	w.clearBits(l)
	links, bits := w.links, w.bits
	kept, count := w.roomFor(l), 0
	for _, i := range w.live[l.from:l.to] {
		k := &links[i]
		stays := isSet(bits[k.source] & k.support)
		bits[k.target] |= stays << (k.bit & 63)
		kept[count] = i
		count += int(stays)
	}
	return w.keep(l, count)
}

// supporting returns the links of a layer that support some link of the next.
func (w *walker) supporting(l, next layer) layer {
	w.clearBits(l)
	links, bits := w.links, w.bits
	for _, i := range w.live[next.from:next.to] {
		bits[links[i].source] |= links[i].support
	}
	kept, count := w.roomFor(l), 0
	for _, i := range w.live[l.from:l.to] {
		kept[count] = i
		count += int(bits[links[i].target] >> (links[i].bit & 63) & 1)
	}
	return w.keep(l, count)
}

// roomFor returns room for as many live links as a layer has, on top of the stack.
func (w *walker) roomFor(l layer) []int32 {
	size := int(l.to - l.from)
	w.trip.Work -= dropWork * size
	w.live = slices.Grow(w.live, size)
	return w.live[len(w.live):][:size]
}

// keep returns a layer with the first links of that room in place of its own.
func (w *walker) keep(l layer, count int) layer {
	l.from = int32(len(w.live))
	l.to = l.from + int32(count)
	w.live = w.live[:l.to]
	return l
}

// isSet returns 1 if a word has any bit, and else 0. Loops count with it, so that they have no branch to mispredict.
func isSet(word uint64) uint64 { return (word | -word) >> 63 }

// remake makes the layers of a chain anew, from a bare one on, now that the one before it has fewer choices.
func (w *walker) remake(at, n int) bool {
	for ; w.isInSight(at, n); at = w.places[at].next {
		l := w.places[at].layer
		w.domain = w.domain[:0]
		for _, i := range w.live[l.from:l.to] {
			w.domain = append(w.domain, w.links[i].next)
		}
		w.domain = slices.Compact(w.domain)
		if !w.makeLayer(at) {
			return false
		}
	}
	return true
}
