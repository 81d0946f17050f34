package budget

// A Room is the part of a memory limit that is left for some work, once what its callers hold is counted and
// the rest is shared with the work beside it. Its errors speak of the whole limit, which is what the user gave.
//
// It is a value: a caller hands down a smaller Room, and there is nothing to give back.
// The zero Room is all of the default limit.
type Room struct {
	limit  Memory
	held   float64 // the bytes that callers hold
	others float64 // how many equal shares there are besides this one
}

// Room returns all of the limit.
func (m Memory) Room() Room { return Room{limit: m} }

// After returns the room that is left once the given bytes are held.
func (r Room) After(bytes float64) Room {
	r.held = r.total(bytes)
	return r
}

// Share returns one of n equal parts of the room.
func (r Room) Share(n int) Room {
	r.others = (1+r.others)*float64(n) - 1
	return r
}

// total returns what counts against the whole limit if this work takes the given bytes, and each other share too.
func (r Room) total(bytes float64) float64 { return r.held + (1+r.others)*bytes }

// Bytes returns the size of the room.
func (r Room) Bytes() float64 { return max(0, float64(r.limit.Bytes())-r.held) / (1 + r.others) }

// Fits reports whether the given bytes fit in the room.
func (r Room) Fits(bytes float64) bool { return r.limit.Fits(r.total(bytes)) }

// Check is Memory.Check for the room.
func (r Room) Check(bytes float64, format string, args ...any) error {
	return r.limit.Check(r.total(bytes), format, args...)
}

// Exceeded is Memory.Exceeded for the room.
func (r Room) Exceeded(what string) error { return r.limit.Exceeded(what) }

// Claim is Check for bytes that are about to be allocated. If they fit, it also makes way for them.
func (r Room) Claim(bytes float64, format string, args ...any) error {
	if err := r.Check(bytes, format, args...); err != nil {
		return err
	}
	MakeWay(bytes)
	return nil
}
