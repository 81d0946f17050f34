package rows

import "slices"

const (
	// mostPairs is the most pairs of an x and an x' for which a layer has links. Beyond it the layer is bare until the
	// one before has fewer choices. With fewer, many rows that lead nowhere are tried after nearly empty ones.
	// With more, layers cost more than they rule out.
	mostPairs = 500
	// mostSupporters is the most links that are asked whether they support one: as many as have a bit of their own.
	// Beyond it they are taken to.
	mostSupporters = 64
)

// The work of each step, in rough nanoseconds.
const (
	layerWork   = 100
	pairWork    = 5
	linkWork    = 15
	supportWork = 2
	dropWork    = 5
)

// A source is a live choice of the layer before, as the x of new links.
type source struct {
	row      row
	choice   int32
	from, to int32 // in linked.supporters
	question question
}

// A supporter is a live link of the layer before.
type supporter struct {
	question question
	bit      uint64
}

// questionBelow asks for the rows below a place, whose own row and next generation are known.
func (w *linked) questionBelow(n int) question {
	return w.table.ask(w.rows[n-w.period], w.rows[n]) | w.becoming(w.places[n].next)[w.rows[w.places[n].next]]
}

// becoming returns, by the row at some place, the part of a question that says what the previous row becomes.
func (w *linked) becoming(n int) []question {
	if w.places[n].generation == 0 {
		return w.table.nextLap
	}
	return w.table.next
}

// appendBelow is table.appendBelow for the rows below some place, which may lie past the end of the box.
func (w *linked) appendBelow(list []row, n int, q question) []row {
	before := len(list)
	list = w.table.appendBelow(list, q)
	w.trip.Work -= linkWork * (len(list) - before)
	if !w.isLastRow(n) {
		return list
	}
	if len(list) > before && list[before] == 0 {
		return list[:before+1]
	}
	return list[:before]
}

// makeLayers makes the layers of the places from n on that are in sight, and reports whether each has a choice.
func (w *linked) makeLayers(n int) bool {
	first := w.firstInChains(n)
	for at := first; at < n+w.period; at++ {
		switch {
		case at < n:
			w.domain = append(w.domain[:0], w.rows[at])
		case w.isInSight(at, n):
			w.domain = w.appendBelow(w.domain[:0], at-w.period, w.questionBelow(at-w.period))
		default:
			continue
		}
		if w.places[at].previous < first {
			w.makeBareLayer(at)
		} else if !w.makeLayer(at) {
			return false
		}
	}
	return true
}

// makeBareLayer makes a bare layer whose choices are the domain.
func (w *linked) makeBareLayer(at int) {
	firstLink := len(w.links)
	for i, r := range w.domain {
		w.links = append(w.links, link{next: r, target: int32(len(w.bits) + i)})
	}
	w.addLayer(at, firstLink, true)
}

// addLayer gives a place the layer of the last links, whose choices are the domain.
func (w *linked) addLayer(at, firstLink int, isBare bool) {
	l := layer{span: span{from: int32(len(w.live))}, isBare: isBare}
	for i := firstLink; i < len(w.links); i++ {
		w.live = append(w.live, int32(i))
	}
	l.to = int32(len(w.live))
	l.choices.from = int32(len(w.bits))
	l.choices.to = l.choices.from + int32(len(w.domain))
	w.bits = slices.Grow(w.bits, len(w.domain))[:l.choices.to]
	w.layers.set(at, l)
	w.trip.Work -= layerWork + dropWork*l.len()
}

// makeLayer makes the layer of a place from the domain, and reports whether it has a link.
func (w *linked) makeLayer(at int) bool {
	previous := w.places[at].previous
	w.findSources(previous)
	pairs := len(w.sources) * len(w.domain)
	if pairs > mostPairs {
		w.makeBareLayer(at)
		// A long chain of these takes seconds in wide rows.
		if w.trip.Context.Err() != nil {
			w.trip.Work = 0
			return false
		}
		return true
	}
	w.trip.Work -= pairWork * pairs
	firstLink, becoming := len(w.links), w.becoming(at)
	t, hasTwo := w.table, w.table.hasTwoChunks()
	for i, r := range w.domain {
		own := len(w.links)
		for j := range w.sources {
			q := w.sources[j].question | becoming[r]
			if hasTwo && t.endJoints(q) != 0 || !hasTwo && t.joints(q) != 0 {
				w.ys = w.appendBelow(w.ys[:0], previous, q)
				w.addLinks(previous, &w.sources[j], r, int32(len(w.bits)+i), own)
			}
		}
	}
	if len(w.links) == firstLink {
		return false
	}
	w.addLayer(at, firstLink, false)
	return true
}

// findSources sets the sources and their supporters, from the layer of a place.
func (w *linked) findSources(at int) {
	l, above := w.layers.at[at], w.rows[at-w.period]
	live, t := w.live[l.from:l.to], w.table
	w.sources = w.sources[:0]
	w.supporters = slices.Grow(w.supporters[:0], len(live))[:len(live)]
	last := int32(-1)
	for j, i := range live {
		k := &w.links[i]
		if k.target != last {
			w.sources = append(w.sources, source{})
			s := &w.sources[len(w.sources)-1]
			s.row, s.choice, s.from, s.question = k.next, k.target, int32(j), t.ask(above, k.next)
			last = k.target
		}
		w.sources[len(w.sources)-1].to = int32(j + 1)
		w.supporters[j] = supporter{t.ask(k.x, k.y), 1 << (k.bit & 63)}
	}
	w.trip.Work -= dropWork * len(live)
}

// addLinks adds a link for each of the ys that has support, from a source at some place to a choice.
// The links of that choice start at own.
func (w *linked) addLinks(at int, s *source, next row, target int32, own int) {
	supporters := w.supporters[s.from:s.to]
	asks := len(supporters) <= mostSupporters && !w.layers.at[at].isBare
	becoming := w.becoming(at) // y is of the same generation as x
	count := len(w.links)
	links := slices.Grow(w.links, len(w.ys))[:count+len(w.ys)]
	for _, y := range w.ys {
		support := uint64(1<<64 - 1)
		if asks {
			support = w.table.support(supporters, becoming[y])
		}
		// The fields are set one by one, since to copy a struct that has just been written stalls the processor.
		k := &links[count]
		k.x, k.y, k.next = s.row, y, next
		k.source, k.target = s.choice, target
		k.bit, k.support = uint8(count-own), support
		count += int(isSet(support))
	}
	w.links = links[:count]
	w.trip.Work -= supportWork * len(w.ys) * min(len(supporters), mostSupporters)
}

// support returns the bits of the supporters whose y can become some row.
func (t *table) support(supporters []supporter, becomes question) (found uint64) {
	// The negated joints have all high bits set, unless they are 0. So there is no branch to mispredict.
	if t.hasTwoChunks() {
		for _, s := range supporters {
			found |= s.bit & uint64(-int64(t.endJoints(s.question|becomes))>>8)
		}
		return found
	}
	for _, s := range supporters {
		found |= s.bit & uint64(-int64(t.joints(s.question|becomes))>>8)
	}
	return found
}
