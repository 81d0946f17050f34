package tree

import "slices"

// pending holds the branches that are still to be walked, by the length of their stems.
type pending struct {
	levels [][]Branch // the last is not empty
	least  int        // no level before it has a branch
	count  int
	bytes  float64
}

func (p *pending) add(b Branch) {
	level := len(b.Stem)
	for len(p.levels) <= level {
		p.levels = append(p.levels, nil)
	}
	p.levels[level] = append(p.levels[level], b)
	p.least = min(p.least, level)
	p.count++
	p.bytes += b.Bytes()
}

// take removes a branch with the shortest stem, or else with the longest. There must be one.
func (p *pending) take(shortest bool) Branch {
	level := len(p.levels) - 1
	if shortest {
		for len(p.levels[p.least]) == 0 {
			p.levels[p.least] = nil
			p.least++
		}
		level = p.least
	}
	last := len(p.levels[level]) - 1
	b := p.levels[level][last]
	p.levels[level] = slices.Delete(p.levels[level], last, last+1)
	for len(p.levels) > 0 && len(p.levels[len(p.levels)-1]) == 0 {
		p.levels = p.levels[:len(p.levels)-1]
	}
	p.count--
	p.bytes -= b.Bytes()
	return b
}

// all yields each branch, to be read or changed.
func (p *pending) all(yield func(*Branch) bool) {
	for _, level := range p.levels {
		for i := range level {
			if !yield(&level[i]) {
				return
			}
		}
	}
}
