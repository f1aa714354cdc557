package folder

import (
	"errors"
	"time"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
)

// A spreadsheet gets about a second and a half in all to finish saving.
const (
	maxPauses  = 8
	firstPause = 6 * time.Millisecond
)

// retry makes a change, starting again while a spreadsheet overtakes it, or the card
// is full and some of the reserve is left. A change that fails must be safe to repeat. The caller holds mu.
func (f *Folder) retry(change func(tree) error) error {
	_, err := f.retryWithWalk(change)
	return err
}

// retryWithWalk is retry, and returns the walk that its last attempt began with.
func (f *Folder) retryWithWalk(change func(tree) error) (walkResult, error) {
	f.reserving.Lock()
	defer f.reserving.Unlock()
	spare := f.reserveFile()
	defer spare.fill()
	pauses := 0
	share := int64(firstShare)
	for {
		found := f.walk()
		t := f.treeOf(found)
		t.options.OnDrafted = func() { f.reached("drafted") }
		err := change(t)
		switch {
		case errors.Is(err, captions.ErrChanged) && pauses < maxPauses:
			time.Sleep(firstPause << pauses)
			pauses++
		case files.IsFull(err) && spare.release(share):
			share *= 2
		default:
			return found, err
		}
	}
}
