package shelf

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Releases up to 0.2.0 kept one exhibit beside the pictures folder, for Undo or for Redo. One of these files in the pictures folder names it.
const (
	undoPointer = ".previous"
	redoPointer = ".next-v1"
	// redoEnding is that of a folder for Redo that release 0.1.0 left, which no file names.
	redoEnding = "undone"
)

// earlierPrefix starts the path of each such folder, and of what a power cut left of one.
func (s *Shelf) earlierPrefix() string {
	parent, name := filepath.Split(s.machine.PicturesDir())
	return filepath.Join(parent, "."+name+".import-v1-")
}

func (s *Shelf) earlierExhibit() (dir string, isForUndo bool) {
	pictures := s.machine.PicturesDir()
	for _, pointer := range []string{undoPointer, redoPointer} {
		name, _ := os.ReadFile(filepath.Join(pictures, pointer))
		dir := filepath.Join(filepath.Dir(pictures), filepath.Base(string(name)))
		if strings.HasPrefix(dir, s.earlierPrefix()) && files.Exists(dir) {
			return dir, pointer == undoPointer
		}
	}
	if dir := s.earlierPrefix() + redoEnding; files.Exists(dir) {
		return dir, false
	}
	return "", false
}

// Adopt gives the exhibit on show a Record, and takes in the trash and the exhibit that an earlier release kept.
// After a power cut or a failure the next start does the rest.
func (s *Shelf) Adopt() error {
	onShow := s.List()[0]
	if _, err := readRecord(onShow.Dir); err != nil {
		onShow.Record = Record{ID: newID(), OwnName: s.titleOf(onShow.Dir)}
		_ = s.save(onShow.Dir, onShow.Record) // a folder that cannot be written has a stand-in ID
	}
	if err := s.machine.GatherTrash(onShow.Dir); err != nil {
		return err
	}
	dir, isForUndo := s.earlierExhibit()
	if dir == "" {
		return nil
	}

	// The empty trash folder that stays shows that such a release wrote its sheets.
	if err := errors.Join(s.Create(), s.machine.GatherTrash(dir), os.MkdirAll(filepath.Join(dir, folder.TrashFolder), 0o755)); err != nil {
		return err
	}
	if err := s.writing(func() error { return unlinkSheets(dir) }); err != nil {
		return err
	}
	record := Record{ID: newID()}
	if title := s.titleOf(dir); title == "" || title == s.titleOf(onShow.Dir) {
		record.OwnName = s.Say(phrase.New("%s, before Undo", onShow.Name))
		if isForUndo {
			record.OwnName = s.Say(phrase.New("%s, before an import", onShow.Name))
		}
	}
	if isForUndo {
		onShow.Undo = Undo{To: record.ID}
		if err := s.save(onShow.Dir, onShow.Record); err != nil {
			return err
		}
	}
	_, err := s.Add(dir, record)
	return err
}

// unlinkSheets leaves an exhibit's files as Share would have, since those releases linked them all.
func unlinkSheets(dir string) error {
	names, err := Files(dir)
	for _, name := range names {
		path := filepath.Join(dir, name)
		if IsShared(name, stampOf(path).Size) {
			continue
		}
		if data, readErr := os.ReadFile(path); readErr == nil {
			err = errors.Join(err, files.WriteBytes(path, 0o644, data))
		}
	}
	return err
}

func (s *Shelf) removeEarlierLeftovers() {
	kept, _ := s.earlierExhibit()
	parent := filepath.Dir(s.machine.PicturesDir())
	names, _ := files.Names(parent)
	for _, name := range names {
		if dir := filepath.Join(parent, name); strings.HasPrefix(dir, s.earlierPrefix()) && dir != kept {
			_ = os.RemoveAll(dir) // one that stays does no harm
		}
	}
}
