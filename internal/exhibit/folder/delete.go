package folder

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Delete moves pictures and their rows to the trash, all or none, and returns a ticket for each that
// was there. previews has the paths of small JPEGs to keep with them, by name.
func (f *Folder) Delete(previews map[string]string, names ...string) (tickets []string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var deletions []deletion
	found, err := f.retryWithWalk(func(t tree) (err error) {
		editor := t.captions()
		deletions, err = takeRows(editor, names)
		if err != nil {
			return err
		}
		tickets = f.newTickets(len(deletions))
		err = f.discardAll(tickets, deletions)
		if err == nil {
			f.reached("discarded")
			err = editor.Save() // last, or a power cut could leave a hidden picture on show
		}
		if err != nil {
			return errors.Join(err, f.undoDiscards(tickets, deletions))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	recordings, _ := matchRecordings(found.names, found.recordings)
	for i, d := range deletions {
		f.discardRecordings(tickets[i], recordings[d.Name])
		f.keepPreview(tickets[i], previews[d.Name])
	}
	f.trimTrash(len(tickets))
	return tickets, nil
}

func takeRows(editor *captions.Editor, names []string) (deletions []deletion, err error) {
	names, err = editor.Present(names)
	if err != nil {
		return nil, err
	}
	places := editor.Places(names)
	for _, name := range names {
		label, err := editor.Label(name)
		if err != nil {
			return nil, err
		}
		row, err := editor.Take(name)
		if err != nil {
			return nil, err
		}
		deletions = append(deletions, deletion{
			Name: name, Row: row, Title: new(label.Captions[""].Title), Place: places[name], Details: editor.TakeDetails(name),
		})
	}
	return deletions, nil
}

func (f *Folder) discardAll(tickets []string, deletions []deletion) error {
	for i, d := range deletions {
		if err := f.discard(tickets[i], d); err != nil {
			return phrase.Errorf("%s cannot be moved to the trash: %w", d.Name, files.Cause(err))
		}
	}
	return nil
}

func (f *Folder) discard(ticket string, d deletion) error {
	record, err := json.Marshal(d)
	if err != nil {
		return err
	}
	bin, path := f.trashPath(ticket, ""), filepath.Join(f.dir, d.Name)
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return err
	}
	if err := files.WriteBytes(f.trashPath(ticket, trashRecord), 0o644, record); err != nil {
		return err
	}
	if err := move(path, f.trashPath(ticket, trashPicture)); err != nil {
		return err
	}
	return errors.Join(files.SyncDir(bin), files.SyncDir(filepath.Dir(path)))
}

// undoDiscards reverses as much of discardAll as was done. A picture that cannot be moved stays in the trash.
func (f *Folder) undoDiscards(tickets []string, deletions []deletion) (failed error) {
	for i, ticket := range tickets {
		picture, name := f.trashPath(ticket, trashPicture), deletions[i].Name
		if exists(picture) {
			if err := move(picture, filepath.Join(f.dir, name)); err != nil {
				failed = phrase.Errorf("%s cannot be brought back from the trash: %w", name, files.Cause(err))
				continue
			}
		}
		_ = os.RemoveAll(f.trashPath(ticket, "")) // or else trimTrash does
	}
	return failed
}

// keepPreview does nothing if it cannot. A link takes no space, but the cache may be on another file system.
func (f *Folder) keepPreview(ticket, preview string) {
	kept := f.trashPath(ticket, trashPreview)
	if preview != "" && os.Link(preview, kept) != nil {
		_ = files.Copy(preview, kept)
	}
}

// Undelete brings back pictures with their rows and places, and returns their names. One whose own has been taken gets another.
func (f *Folder) Undelete(tickets ...string) (names []string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	wanted := f.readTrash(tickets)
	if len(wanted) == 0 {
		return nil, errNotInTrash
	}
	arrivals := f.arrivalsOf(wanted)
	err = f.retry(func(t tree) error {
		// An earlier attempt may have moved some.
		waiting := slices.DeleteFunc(slices.Clone(arrivals), func(a arrival) bool { return !exists(a.from) })
		if len(t.names)+len(waiting) > MaxFiles {
			return errTooMany
		}
		return t.moveAllIn(waiting)
	})
	if err != nil {
		return nil, err
	}
	for i, t := range wanted {
		names = append(names, arrivals[i].name)
		if err := f.restoreRecordings(t.ticket, arrivals[i].name); err != nil {
			return names, err
		}
		_ = os.RemoveAll(f.trashPath(t.ticket, "")) // or else trimTrash does
	}
	return names, nil
}

func (f *Folder) arrivalsOf(wanted []trashed) (arrivals []arrival) {
	given := map[string]bool{}
	found := f.walk()
	isNamesake := namesakeTest(found.names, found.recordings)
	isTaken := func(name string) bool { return given[name] || isNamesake(name) || exists(filepath.Join(f.dir, name)) }
	for _, t := range wanted {
		name := numbered(freeName(f.dir, t.Name), isTaken)
		given[name] = true
		arrivals = append(arrivals, arrival{from: f.trashPath(t.ticket, trashPicture), name: name, row: t.Row, details: t.Details, place: t.Place})
	}
	return arrivals
}
