package rows

// A trail has a layer for each place, and can take back the changes since each mark.
type trail[Layer any] struct {
	at      []Layer
	changes []change[Layer]
	marks   []int // in changes
}

type change[Layer any] struct {
	place int
	was   Layer
}

// reset makes room for some places, and forgets the changes.
func (t *trail[Layer]) reset(places int) {
	t.at = append(t.at, make([]Layer, max(0, places-len(t.at)))...)
	t.changes = t.changes[:0]
}

func (t *trail[Layer]) set(place int, l Layer) {
	t.changes = append(t.changes, change[Layer]{place, t.at[place]})
	t.at[place] = l
}

func (t *trail[Layer]) mark() { t.marks = append(t.marks, len(t.changes)) }

// undo takes back the changes since the last mark, and that mark.
func (t *trail[Layer]) undo() {
	kept := pop(&t.marks)
	for i := len(t.changes) - 1; i >= kept; i-- {
		t.at[t.changes[i].place] = t.changes[i].was
	}
	t.changes = t.changes[:kept]
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}
