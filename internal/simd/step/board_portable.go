package step

// boardGo is the twin of the assembly for one step of Stepper.Board, from the given layer.
func (s *Stepper) boardGo(b *Board, from int) {
	var window [32]uint32
	backward := from == 1
	links := boardLinks[from]
	for _, entry := range b.Awake(from) {
		id := int(entry)
		b.places[id].awake[from] = 0
		side, vertical, corner := b.Tile(from, id+links[0]), b.Tile(from, id+links[1]), b.Tile(from, id+links[2])
		gather(&window, b.Tile(from, id), side, vertical, corner, backward)
		s.windowGo(&window, &s.programs[0], &s.programs[1], 2)
		b.wakeAround(1-from, id, b.Tile(1-from, id).replace(&window, backward))
	}
	b.counts[from] = 0
}
