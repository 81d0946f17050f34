package files

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrLocked says that another process has the lock.
var ErrLocked = errors.New("another process has the lock")

// Lock keeps other processes from locking a file that this one reads and later replaces, until d is closed.
// An error other than ErrLocked means that locks do not work there, as on some network file systems.
//
// The lock is on a hidden file beside it, since the file itself is replaced at each save. The system
// releases the lock however the process ends, so a hidden file that a crash has left does no harm.
func (d *Drafts) Lock(file string) error {
	target, _ := followLinks(file)
	path := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock")
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for {
		isOurs, err := lock.TryLock()
		switch {
		case err != nil:
			return err
		case !isOurs:
			return ErrLocked
		}
		// The run before may have removed the hidden file just after this one opened it.
		if held, _ := lock.Stat(); os.SameFile(held, Stat(path)) {
			break
		}
		if err := lock.Unlock(); err != nil {
			return err
		}
	}
	d.atClose(func() {
		// It must go while it is locked. Windows refuses that, and also refuses to remove it once another run has it.
		removed := os.Remove(path) == nil
		_ = lock.Unlock() // the end of the process does the same
		if !removed {
			_ = os.Remove(path)
		}
	})
	return nil
}
