package meter

import (
	"errors"
	"unsafe"

	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The memory limit is shared out among three uses:
//
//   - The lists that taking one generation apart makes, on Go's heap. They ask Need or Fits.
//   - Stores that outlast a generation, such as of shapes or checkpoints. They ask Keep or CanKeep.
//   - The tiles and HashLife, which count their own storage. Share gives each its limit.

// storeShare is what the limit is divided by, to give that of one store. There are up to four stores at a time, and
// Go's heap may grow to twice what is in use, so less could pass the limit. More would only empty the stores sooner.
const storeShare = 8

// Storage is memory that counts itself, and that must be given back.
type Storage interface {
	Bytes() int64
	Close()
}

// Own counts storage against the limit until Close, which closes it.
func (m *Meter) Own(s Storage) { m.owned = append(m.owned, s) }

// Reserve counts some bytes of the heap against the limit until Close. It ends the call unless they are within it.
func (m *Meter) Reserve(bytes int, what string) {
	must(m.limit.Check(float64(bytes+m.ownedBytes()), "%s", what))
	m.Own(reservation(bytes))
}

type reservation int64

func (r reservation) Bytes() int64 { return int64(r) }
func (reservation) Close()         {}

// Zeroes returns n zeroes, which last until the meter's Close and count against its limit. T must hold no pointer.
// Unlike make, it does not touch them all first, which for a vast array that is little used would take seconds.
func Zeroes[T any](m *Meter, n int, what string) []T {
	a := new(ownedArray[T])
	must(m.limit.Check(float64(n)*float64(unsafe.Sizeof(a.Items[0]))+float64(m.ownedBytes()), "%s", what))
	must(a.Grow(n))
	m.Own(a)
	return a.Items
}

type ownedArray[T any] struct{ arena.Array[T] }

func (a *ownedArray[T]) Close() { a.Free() }

// Close gives back all storage that the meter owns.
func (m *Meter) Close() {
	for _, s := range m.owned {
		s.Close()
	}
	m.owned = nil
}

func (m *Meter) ownedBytes() (bytes int) {
	for _, s := range m.owned {
		bytes += int(s.Bytes())
	}
	return bytes
}

// Need ends the call unless the given bytes of the heap are within the limit, beside the owned storage.
func (m *Meter) Need(bytes int, what string) {
	if !m.Fits(bytes) {
		must(m.limit.Check(float64(bytes+m.ownedBytes()), "%s", what))
	}
}

// Fits reports whether Need would return. If so, Share leaves those bytes to the heap from then on.
func (m *Meter) Fits(bytes int) bool {
	if bytes <= m.granted {
		return true
	}
	if !m.limit.Fits(float64(bytes + m.ownedBytes())) {
		return false
	}
	m.granted = bytes
	return true
}

// Keep ends the call unless a store of the given bytes is within its share of the limit.
func (m *Meter) Keep(bytes int, what string) {
	if !m.CanKeep(bytes) {
		must(m.limit.Exceeded(what))
	}
}

// CanKeep reports whether Keep would return.
func (m *Meter) CanKeep(bytes int) bool { return m.limit.Fits(float64(bytes * storeShare)) }

// Share returns the limit for storage that holds the given bytes: one part in oneIn of the whole limit, but no more
// than the heap and the other storage have left. The default limit is half of the system's memory, and is not shared.
func (m *Meter) Share(oneIn int, held int64) budget.Memory {
	if m.limit <= 0 {
		return m.limit
	}
	left := int64(m.limit) - int64(m.granted+m.ownedBytes()) + held
	return budget.Memory(max(1, min(int64(m.limit)/int64(oneIn), left)))
}

// Must ends the call if the tiles or HashLife have failed. They know only their share, so it names the whole limit.
func (m *Meter) Must(err error) {
	if errors.Is(err, budget.ErrMemory) {
		err = m.limit.Exceeded("the pattern's area")
	}
	must(err)
}
