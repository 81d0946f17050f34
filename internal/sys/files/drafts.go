package files

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
)

// Drafts is the temporary files of one run, so that none is left behind however the work ends.
// The zero value is ready, and any goroutine may use it.
type Drafts struct {
	mutex    sync.Mutex
	open     map[*os.File]bool
	cleanUps []func() // see atClose
	closed   bool
}

// createDraft makes a hidden file in a folder.
func (d *Drafts) createDraft(folder string, mode fs.FileMode) (*os.File, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed {
		return nil, fs.ErrClosed
	}
	path := filepath.Join(folder, fmt.Sprintf(".vida-%x.tmp", rand.Uint64()))
	handle, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	if d.open == nil {
		d.open = map[*os.File]bool{}
	}
	d.open[handle] = true
	return handle, nil
}

// remove closes and deletes one draft.
func (d *Drafts) remove(handle *os.File) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	delete(d.open, handle)
	erase(handle)
}

// atClose has some other temporary file cleaned up with the drafts.
func (d *Drafts) atClose(cleanUp func()) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed {
		cleanUp()
		return
	}
	d.cleanUps = append(d.cleanUps, cleanUp)
}

// Close removes all drafts, and refuses any more.
func (d *Drafts) Close() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for handle := range d.open {
		erase(handle)
	}
	for _, cleanUp := range d.cleanUps {
		cleanUp()
	}
	d.open = nil
	d.cleanUps = nil
	d.closed = true
}

// erase ignores failures, since a draft that was committed is closed and gone already.
func erase(handle *os.File) {
	_ = handle.Close()
	_ = os.Remove(handle.Name())
}
