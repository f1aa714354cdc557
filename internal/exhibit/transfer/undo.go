package transfer

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// absentError is an fs.ErrNotExist in words of its own.
type absentError struct{ text phrase.Phrase }

func (e absentError) Error() string         { return e.text.String() }
func (e absentError) Phrase() phrase.Phrase { return e.text }
func (absentError) Unwrap() error           { return fs.ErrNotExist }

var (
	errNoUndo = absentError{phrase.New("there is no import to undo")}
	errNoRedo = absentError{phrase.New("there is no undone import to bring back")}
)

// ErrPlanChanged is the error for an UndoPlan that is out of date.
var ErrPlanChanged = phrase.Errorf("the exhibit has been changed meanwhile; look again at what would go")

// UndoPlan says what exchanging the exhibit with the one that is kept beside it would do.
type UndoPlan struct {
	exhibit.Difference
	// Redo is set if it would take back an undo.
	Redo bool
	// Fresh is set if what it undoes, or redoes, is a StartFresh.
	Fresh bool
	// WorkSince is set if the exhibit has been changed since the import or undo, or if that is not known.
	WorkSince bool
	// Bytes is what discarding the other exhibit would free.
	Bytes int64
	// ID changes when either exhibit's files do.
	ID string
}

// CanUndo reports whether the exhibit before the last import is still there.
func (x Exhibit) CanUndo() bool {
	other, ok := x.area().other()
	return ok && !other.undone
}

// CanRedo reports whether the exhibit that Undo displaced is still there.
func (x Exhibit) CanRedo() bool {
	other, ok := x.area().other()
	return ok && other.undone
}

// PlanUndo describes Undo, or Redo if that is the one that can be done. No change may be under way.
func (x Exhibit) PlanUndo() (UndoPlan, error) {
	s := x.area()
	other, ok := s.other()
	if !ok {
		return UndoPlan{}, errNoUndo
	}
	later := s.dir
	if other.undone {
		later = other.dir
	}
	now, c := fingerprint(s.dir), x.folder.Read().Catalogue
	installed, _ := os.ReadFile(filepath.Join(s.dir, installedFile))
	return UndoPlan{
		ID:         planID(now, fingerprint(other.dir)),
		Difference: x.differenceTo(other.dir),
		Redo:       other.undone,
		Fresh:      files.Exists(filepath.Join(later, freshFile)),
		WorkSince:  string(installed) != now || c.Clock > c.OnShowSince,
		Bytes:      unsharedBytes(other.dir),
	}, nil
}

// planID is the same whichever of the two is on show, so that a plan that has been carried out is still recognised.
func planID(a, b string) string {
	sum := sha256.Sum256([]byte(min(a, b) + max(a, b)))
	return fmt.Sprintf("%x", sum[:12])
}

// outdates reports whether either exhibit has changed since the plan with an ID was made.
func (s stagingArea) outdates(id, other string) bool {
	return id != "" && id != planID(fingerprint(s.dir), fingerprint(other))
}

// unsharedBytes is the size of the files that have no name outside dir.
func unsharedBytes(dir string) (size int64) {
	names := map[uint64]uint64{} // by inode
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		var stat syscall.Stat_t
		_ = syscall.Lstat(path, &stat) // one that has gone has no mode
		if stat.Mode&syscall.S_IFMT != syscall.S_IFREG {
			return nil
		}
		names[stat.Ino]++
		if names[stat.Ino] == uint64(stat.Nlink) { //nolint:unconvert // it is narrower on ARM
			size += stat.Size
		}
		return nil
	})
	return size
}

// Undo brings back the exhibit as it was before the last import, with what staff have typed since for its pictures.
// The one that it displaces is kept for Redo.
// id is an UndoPlan's, or "" for whatever has changed. Asking twice with one ID does it once.
func (x Exhibit) Undo(id string) error { return x.swap(id, false, errNoUndo) }

// Redo reverses Undo.
func (x Exhibit) Redo(id string) error { return x.swap(id, true, errNoRedo) }

func (x Exhibit) swap(id string, redo bool, impossible error) error {
	s := x.area()
	other, ok := s.other()
	switch {
	case !ok:
		return impossible
	case s.outdates(id, other.dir):
		return ErrPlanChanged
	case other.undone != redo && id != "":
		return nil
	case other.undone != redo:
		return impossible
	}
	if err := s.writeUndoPointer(other); err != nil {
		return phrase.Errorf("the other exhibit cannot be brought back: %w", files.Cause(err))
	}
	x.machine.Reached("pointed")
	present := x.folder.Read()
	// On a card with no room at all, the edits stay with the exhibit that is kept.
	_ = x.stage(x.machine, other.dir, nil).Edit(func(d *catalogue.Draft) error {
		d.TakeEditsSince(present.Exhibit)
		d.PutOnShow()
		return nil
	})
	return x.show(other.dir)
}

// DiscardUndo removes the exhibit that Undo or Redo would bring back, if there is one. It needs no free space, and treats id as Undo does.
func (x Exhibit) DiscardUndo(id string) error {
	s := x.area()
	s.removeLeftovers()
	other, ok := s.other()
	if !ok {
		return nil
	}
	if s.outdates(id, other.dir) {
		return ErrPlanChanged
	}
	dir, err := s.dropUndo(other)
	if err == nil {
		x.machine.Reached("undo dropped")
		err = os.RemoveAll(dir)
	}
	if err != nil {
		return phrase.Errorf("the other exhibit cannot be removed: %w", files.Cause(err))
	}
	return nil
}
