package rows

import "slices"

// This lookahead serves rows of any width. It makes the links of a layer once, each with a word that says which links
// support it. Choosing a row then only drops links, down the chain and back. And the y of the links that are left are
// the choices for the place that comes in sight next.

// mostTripLinks is how many live links a trip may add to those of its stem. It bounds a walker's memory.
// With fewer, trips end before their work is spent.
const mostTripLinks = 1 << 14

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

// A layer is the live links into a place: a span of linked.live, in rising order of their targets and rows.
type layer struct {
	span
	// choices has all that it was made with.
	choices span
	// isBare says that there is just one link for each choice, which has no x and no y.
	isBare bool
}

// linked is the lookahead by links. The parts of its layers lie in stacks, which are cut back when the search returns.
type linked struct {
	*sequence
	layers trail[layer]
	links  []link
	live   []int32 // in links
	// bits has a word for each choice. It holds bits of its links, within one call.
	bits     []uint64
	marks    []mark // by call of choose
	mostLive int

	// These are used within one call.
	sources    []source
	supporters []supporter
	domain, ys []row
}

// A mark is the length of each stack.
type mark struct{ links, live, bits int }

func (w *linked) choices(n int) span    { return w.layers.at[n].span }
func (w *linked) rowOf(entry int32) row { return w.links[w.live[entry]].next }
func (w *linked) isFull() bool          { return len(w.live) > w.mostLive }

func (w *linked) begin(n int) bool {
	w.layers.reset(len(w.rows))
	w.cutBack(mark{})
	ok := w.makeLayers(n)
	w.mostLive = len(w.live) + mostTripLinks
	return ok
}

func (w *linked) undo() {
	w.layers.undo()
	w.cutBack(pop(&w.marks))
}

func (w *linked) cutBack(m mark) {
	w.links = w.links[:m.links]
	w.live = w.live[:m.live]
	w.bits = w.bits[:m.bits]
}

func (w *linked) choose(n int, entries span) bool {
	w.layers.mark()
	w.marks = append(w.marks, mark{len(w.links), len(w.live), len(w.bits)})
	l, previous := w.layers.at[n], w.places[n].previous
	if l.isBare && w.table.joints(w.questionBelow(previous)) == 0 { // most fail here, at the least cost
		return false
	}
	if entries != l.span {
		l.span = entries
		w.layers.set(n, l)
		if !w.dropUnsupported(n) {
			return false
		}
	}

	w.domain = w.domain[:0]
	if l.isBare {
		w.domain = w.appendBelow(w.domain, previous, w.questionBelow(previous))
	} else {
		l = w.layers.at[n]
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
func (w *linked) dropUnsupported(n int) bool {
	at := n
	w.gatherBits(w.layers.at[n])
	for next := w.places[at].next; w.isInSight(next, n); next = w.places[at].next {
		l := w.layers.at[next]
		if l.isBare {
			return w.remake(next, n)
		}
		kept := w.supported(l)
		if kept.from == kept.to {
			return false
		}
		if kept.len() == l.len() {
			break
		}
		w.layers.set(next, kept)
		at = next
	}
	for ; at > n; at = w.places[at].previous {
		previous := w.places[at].previous
		w.layers.set(previous, w.supporting(w.layers.at[previous], w.layers.at[at]))
	}
	return true
}

// gatherBits sets the bits of a layer's choices to those of their live links. Other choices get none.
func (w *linked) gatherBits(l layer) {
	w.clearBits(l)
	for _, i := range w.live[l.from:l.to] {
		w.bits[w.links[i].target] |= 1 << (w.links[i].bit & 63)
	}
}

func (w *linked) clearBits(l layer) { clear(w.bits[l.choices.from:l.choices.to]) }

// supported returns the links of a layer that have support among the bits of their sources. It gathers their own bits.
func (w *linked) supported(l layer) layer {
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
func (w *linked) supporting(l, next layer) layer {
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
func (w *linked) roomFor(l layer) []int32 {
	size := l.len()
	w.trip.Work -= dropWork * size
	w.live = slices.Grow(w.live, size)
	return w.live[len(w.live):][:size]
}

// keep returns a layer with the first links of that room in place of its own.
func (w *linked) keep(l layer, count int) layer {
	l.from = int32(len(w.live))
	l.to = l.from + int32(count)
	w.live = w.live[:l.to]
	return l
}

// remake makes the layers of a chain anew, from a bare one on, now that the one before it has fewer choices.
func (w *linked) remake(at, n int) bool {
	for ; w.isInSight(at, n); at = w.places[at].next {
		l := w.layers.at[at]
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
