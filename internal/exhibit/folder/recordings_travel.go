package folder

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Recordings go wherever their pictures do: into an import, an export and the trash.

// mergeRecordings puts each offered recording beside its picture, in place of any in the same language.
func (a assembly) mergeRecordings(next string, placed map[string]string) error {
	own := a.current.Languages[0]
	kept := groupRecordings(a.present.names, a.present.recordings, own)
	offered, _ := matchRecordings(a.names(pictureRole), a.names(recordingRole))
	var errs []error
	for picture, recordings := range offered {
		if placed[picture] == "" { // it is the logo
			continue
		}
		for tag := range recordings {
			slot := recordingSlot{placed[picture], cmp.Or(tag, own)}
			for _, old := range kept[slot] {
				errs = append(errs, os.Remove(filepath.Join(next, old)))
			}
			delete(kept, slot)
		}
		for tag, name := range recordings {
			errs = append(errs, moveRecording(filepath.Join(a.fetched, name), next, placed[picture], tag))
		}
	}
	return errors.Join(errs...)
}

// moveRecording puts a file beside a picture in dir.
func moveRecording(from, dir, picture, tag string) error {
	if err := os.Rename(from, filepath.Join(dir, recordingName(picture, tag, from))); err != nil {
		return phrase.Errorf("%s cannot be copied: %w", filepath.Base(from), files.Cause(err))
	}
	return nil
}

// addRecordings adds those of the pictures that have been added, by their names on the kiosk.
func (e *Export) addRecordings(found walkResult, pictures map[string]exportFile) {
	matched, strays := matchRecordings(found.names, found.recordings)
	e.LeftOut = append(e.LeftOut, strays...)
	for _, picture := range found.names {
		for tag, name := range matched[picture] {
			if pictures[picture].name == "" {
				e.LeftOut = append(e.LeftOut, phrase.Errorf("%s: its picture is left out", name))
			} else if file, ok := e.open(name, found.byName[name].Path, checkNothing); ok {
				file.name = recordingName(pictures[picture].name, tag, name)
				e.files = append(e.files, file)
			}
		}
	}
}

// discardRecordings leaves one where it is if it cannot be moved, to be reported as a stray.
func (f *Folder) discardRecordings(ticket string, recordings exhibit.Recordings) {
	for tag, name := range recordings {
		_ = moveRecording(filepath.Join(f.dir, name), f.trashPath(ticket, ""), trashPicture, tag)
	}
}

func (f *Folder) trashedRecordings(ticket string) exhibit.Recordings {
	var names []string
	entries, _ := os.ReadDir(f.trashPath(ticket, ""))
	for _, entry := range entries {
		if IsRecording(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	matched, _ := matchRecordings([]string{trashPicture}, names)
	return matched[trashPicture]
}

func (f *Folder) restoreRecordings(ticket, picture string) (err error) {
	for tag, name := range f.trashedRecordings(ticket) {
		err = errors.Join(err, moveRecording(f.trashPath(ticket, name), f.dir, picture, tag))
	}
	return err
}

func (f *Folder) trashedRecordingBytes(ticket string) (size int64) {
	for _, name := range f.trashedRecordings(ticket) {
		if info, err := os.Lstat(f.trashPath(ticket, name)); err == nil {
			size += info.Size()
		}
	}
	return size
}
