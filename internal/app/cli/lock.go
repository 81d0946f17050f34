package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lockOutput keeps other runs off the file of -o, which this one reads and later replaces.
//
// The lock is on a hidden file beside it, since the file itself is replaced at each save. The system
// releases the lock however the process ends, so a hidden file that a crash has left does no harm.
func (a *app) lockOutput() error {
	if a.file == "" || a.opened[a.file] != nil { // a device or a pipe is only added to
		return nil
	}
	target, _ := followLinks(a.file)
	path := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock")
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for {
		isOurs, err := lock.TryLock()
		switch {
		case err != nil: // some network file systems have no locks
			a.note("warning: cannot lock %s, so let no other run use it: %v", a.file, err)
			return nil
		case !isOurs:
			return fmt.Errorf("another run is using %s; give each its own file, and --merge them", a.file)
		}
		// The run before may have removed the hidden file just after this one opened it.
		if held, _ := lock.Stat(); os.SameFile(held, statAt(path)) {
			break
		}
		if err := lock.Unlock(); err != nil {
			return err
		}
	}
	a.drafts.atClose(func() {
		// It must go while it is locked. Windows refuses that, and also refuses to remove it once another run has it.
		removed := os.Remove(path) == nil
		_ = lock.Unlock() // the end of the process does the same
		if !removed {
			_ = os.Remove(path)
		}
	})
	return nil
}
