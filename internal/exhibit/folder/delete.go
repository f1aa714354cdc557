package folder

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Delete moves pictures to the trash with their labels and recordings, all or none, and returns a ticket
// for each that was there. previews has the paths of small JPEGs to keep with them, by name.
func (f *Folder) Delete(previews map[string]string, names ...string) (tickets []string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	l, _ := f.refresh() // if the catalogue cannot be saved, committing says so
	draft := l.Draft()
	pictures, err := draft.Find(names...)
	if err != nil {
		return nil, err
	}
	trash := f.machine.trash()
	tickets = trash.newTickets(len(pictures))
	defer trash.removeEmptyBins(tickets)
	for i, removal := range draft.Delete(pictures) {
		p, bin := pictures[i], path.Join(TrashFolder, tickets[i])
		record := trashRecord{Version: trashVersion, Name: p.Name, Title: p.Captions[""].Title, Removal: removal}
		if err := f.WithRoom(func() error { return f.makeBin(trash, tickets[i], record) }); err != nil {
			return nil, phrase.Errorf("%s cannot be deleted: %w", p.Name, files.Cause(err))
		}
		trash.keepPreview(tickets[i], previews[p.Name])
		draft.Moves = append(draft.Moves, catalogue.Move{From: p.Name, To: path.Join(bin, binPicture)})
		for tag, name := range l.Recordings[p.Name] {
			draft.Moves = append(draft.Moves, catalogue.Move{From: name, To: path.Join(bin, RecordingName(binPicture, tag, name))})
		}
	}
	if err := f.commit(draft.Catalogue); err != nil {
		return nil, phrase.Errorf("nothing was deleted: %w", err)
	}
	return tickets, nil
}

func (f *Folder) makeBin(trash trashDir, ticket string, record trashRecord) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(trash.path(ticket, ""), 0o755); err != nil {
		return err
	}
	if err := files.WriteBytes(trash.path(ticket, binRecord), 0o644, data); err != nil {
		return err
	}
	f.machine.Reached("bin made")
	return files.SyncDir(string(trash))
}

// keepPreview does nothing if it cannot.
func (d trashDir) keepPreview(ticket, preview string) {
	if preview != "" {
		_ = files.Link(preview, d.path(ticket, binPreview))
	}
}

// Undelete brings back pictures with their labels, recordings and places, all or none, and
// returns their names. One whose own has been taken gets another. A recording comes back only alone.
func (f *Folder) Undelete(tickets ...string) ([]string, error) {
	wanted := f.machine.trash().read(tickets)
	if len(wanted) == 1 && wanted[0].Recording != nil {
		name, err := f.undeleteRecording(wanted[0])
		return []string{name}, err
	}
	return f.undeletePictures(tickets)
}

func (f *Folder) undeletePictures(tickets []string) (names []string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	l, _ := f.refresh() // if the catalogue cannot be saved, committing says so
	trash := f.machine.trash()
	wanted := slices.DeleteFunc(trash.read(tickets), func(t trashed) bool { return t.Recording != nil })
	switch {
	case len(wanted) == 0:
		return nil, errNotInTrash
	case len(l.Pictures)+len(wanted) > exhibit.MaxPictures:
		return nil, ErrTooMany
	}

	// They are resolved as if they were back already, to learn which rows they have.
	found := l.Contents
	found.Pictures = slices.Clone(found.Pictures)
	found.Files = maps.Clone(found.Files)
	vacantName := l.VacantNames(f.dir)
	var moves []catalogue.Move
	for _, t := range wanted {
		name, bin := vacantName(t.Name), path.Join(TrashFolder, t.ticket)
		names = append(names, name)
		found.Pictures = append(found.Pictures, name)
		found.Files[name] = newFile(trash.path(t.ticket, binPicture), identify(found.picturesDir, name, t.info), t.info)
		moves = append(moves, catalogue.Move{From: path.Join(bin, binPicture), To: name})
		for tag, recording := range trash.recordingsInBin(t.ticket) {
			if to := RecordingName(name, tag, recording); !files.Exists(filepath.Join(f.dir, to)) {
				moves = append(moves, catalogue.Move{From: path.Join(bin, recording), To: to})
			}
		}
	}
	back := f.resolve(found, l.Catalogue, false)
	removals := map[*catalogue.Picture]catalogue.Removal{}
	for i, t := range wanted {
		removals[back.Picture(names[i])] = t.Removal
	}
	draft := back.Draft()
	draft.Restore(removals)
	draft.Moves = moves
	if err := f.commit(draft.Catalogue); err != nil {
		return nil, phrase.Errorf("nothing was brought back: %w", err)
	}
	trash.removeEmptyBins(tickets)
	return names, nil
}
