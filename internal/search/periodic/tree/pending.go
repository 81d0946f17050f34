package tree

import "container/heap"

// pending holds the branches that are still to be walked. Those that wait their turn are in a queue.
// Those that are being searched depth first are on a stack, and go before the others.
type pending struct {
	queue queue
	stack []Branch
	bytes float64
}

// A queue is a heap, with the shortest stem first.
type queue []Branch

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return len(q[i].Stem) < len(q[j].Stem) }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(item any)     { *q = append(*q, item.(Branch)) }
func (q *queue) Pop() any          { return pop((*[]Branch)(q)) }

func pop(list *[]Branch) Branch {
	last := len(*list) - 1
	item := (*list)[last]
	clear((*list)[last:])
	*list = (*list)[:last]
	return item
}

func (p *pending) count() int { return len(p.queue) + len(p.stack) }

func (p *pending) enqueue(b Branch) {
	heap.Push(&p.queue, b)
	p.bytes += b.Bytes()
}

func (p *pending) push(b Branch) {
	p.stack = append(p.stack, b)
	p.bytes += b.Bytes()
}

// take removes the next branch. There must be one.
func (p *pending) take() (b Branch) {
	if len(p.stack) > 0 {
		b = pop(&p.stack)
	} else {
		b = heap.Pop(&p.queue).(Branch)
	}
	p.bytes -= b.Bytes()
	return b
}

// all yields each branch, to be read or changed.
func (p *pending) all(yield func(*Branch) bool) {
	for i := range p.queue {
		if !yield(&p.queue[i]) {
			return
		}
	}
	for i := range p.stack {
		if !yield(&p.stack[i]) {
			return
		}
	}
}
