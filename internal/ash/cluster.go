package ash

import (
	"image"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Clusters splits the cells where they are more than 2 apart, and so have no neighbour in common.
func Clusters(m *meter.Meter, c Cells) []Cells { return components(m, c, 2) }

// Islands splits the cells where they do not touch.
func Islands(m *meter.Meter, c Cells) []Cells { return components(m, c, 1) }

// maxScanned is the most earlier cells that components compares each cell with. The scan is quickest on sparse rows,
// and quadratic on crowded ones.
const maxScanned = 64

// components splits the cells where they are more than reach apart. The parts are in the order of their first cells.
func components(m *meter.Meter, c Cells, reach int) []Cells {
	if invariant.Checked {
		invariant.Assert(c.inOrder(), "cells to be split are not in reading order")
	}
	sets := newUnionFind(len(c))
	top := 0 // the first cell that is not too far up
	for i, p := range c {
		m.Spend(30)
		for c[top].Y < p.Y-reach {
			top++
		}
		if i-top > maxScanned { // the rows are crowded, so do all cells the other way
			pairsWithin(m, c, c, reach, func(i, j int) { sets.join(i, j) })
			break
		}
		// The cells from top to i are in reach along y. One unsigned comparison tests both sides along x.
		for j, q := range c[top:i] {
			if uint(q.X-p.X+reach) <= uint(2*reach) {
				sets.join(i, top+j)
			}
		}
	}
	labels, count := sets.labels()
	m.Spend(8 * len(c))
	return splitByLabel(m, c, labels, count)
}

// pairsWithin calls visit with each pair of a cell of c and a cell of o that are at most reach apart. Reach is 1 or 2.
func pairsWithin(m *meter.Meter, c, o Cells, reach int, visit func(i, j int)) {
	var cursors [5]int // into o, for each row within reach; they only ever go forward
	for i, p := range c {
		m.Spend(40)
		for row := range 2*reach + 1 {
			// Bring the row's cursor up to the first cell that may be in reach.
			from := image.Pt(p.X-reach, p.Y+row-reach)
			j := cursors[row]
			for j < len(o) && geom.Precedes(o[j], from) {
				j++
			}
			cursors[row] = j

			for ; j < len(o) && o[j].Y == from.Y && o[j].X <= p.X+reach; j++ {
				visit(i, j)
			}
		}
	}
}

// splitByLabel sorts the cells into count parts, which share one allocation.
func splitByLabel(m *meter.Meter, c Cells, labels []int32, count int) []Cells {
	sizes := make([]int, count)
	for _, label := range labels[:len(c)] {
		sizes[label]++
	}
	storage := make(Cells, len(c))
	parts := make([]Cells, count)
	for i, size := range sizes {
		parts[i] = storage[:0:size]
		storage = storage[size:]
	}
	for i, p := range c {
		m.Spend(8)
		parts[labels[i]] = append(parts[labels[i]], p)
	}
	return parts
}

// Groups splits items into the groups that link makes by joining pairs of their numbers. It keeps their order.
func Groups[T any](m *meter.Meter, items []T, link func(join func(i, j int))) [][]T {
	sets := newUnionFind(len(items))
	link(func(i, j int) { sets.join(i, j) })
	labels, count := sets.labels()
	groups := make([][]T, count)
	for i, item := range items {
		m.Spend(40)
		groups[labels[i]] = append(groups[labels[i]], item)
	}
	return groups
}

// A unionFind is disjoint sets of the numbers from 0 up. It holds each number's parent. A set's root is its least.
type unionFind []int32

func newUnionFind(n int) unionFind {
	u := make(unionFind, n)
	for i := range u {
		u[i] = int32(i)
	}
	return u
}

func (u unionFind) root(i int) int {
	for int(u[i]) != i {
		u[i] = u[u[i]] // halve the path
		i = int(u[i])
	}
	return i
}

// join reports whether the two were apart.
func (u unionFind) join(i, j int) bool {
	i, j = u.root(i), u.root(j)
	u[max(i, j)] = int32(min(i, j))
	return i != j
}

// labels numbers the sets from 0, and returns each member's number and how many sets there are.
func (u unionFind) labels() (labels []int32, count int) {
	labels = make([]int32, len(u))
	for i := range u {
		if root := u.root(i); root == i {
			labels[i] = int32(count)
			count++
		} else {
			labels[i] = labels[root]
		}
	}
	return labels, count
}
