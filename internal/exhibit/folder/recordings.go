package folder

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/internal/words/visitor"
)

// RecordingExtensions are how a recording is known.
var RecordingExtensions = []string{".mp3", ".m4a", ".ogg", ".wav", ".opus", ".oga", ".aac", ".flac"}

// IsRecording reports whether a name is that of one.
func IsRecording(name string) bool {
	return slices.Contains(RecordingExtensions, strings.ToLower(path.Ext(name)))
}

// RecordingName is the one that the kiosk gives. It has the picture's extension too, so it is never ambiguous.
func RecordingName(picture, tag, like string) string {
	return strings.TrimSuffix(picture+"."+tag, ".") + strings.ToLower(path.Ext(like))
}

// recordingOwners finds the picture that a recording is named after, with or without its extension.
type recordingOwners map[string][]string

func newRecordingOwners(pictures []string) recordingOwners {
	owners := recordingOwners{}
	for _, name := range pictures {
		owners[files.FoldName(name)] = append(owners[files.FoldName(name)], name)
		if stem, ext := splitExt(files.FoldName(name)); ext != "" {
			owners[stem] = append(owners[stem], name)
		}
	}
	return owners
}

// of returns a recording's picture and language. The error reads well after its name.
func (o recordingOwners) of(recording string) (picture, tag string, err error) {
	stem, _ := splitExt(files.FoldName(recording))
	pictures := o[stem]
	if len(pictures) == 0 {
		stem, code := splitExt(stem)
		if tag, err = visitor.CanonicalTag(strings.TrimPrefix(code, ".")); err == nil {
			pictures = o[stem]
		}
	}
	switch len(pictures) {
	case 0:
		return "", "", phrase.Errorf("it is not named after a picture; a recording for vase.jpg in English is vase.en.mp3")
	case 1:
		return pictures[0], tag, nil
	}
	return "", "", phrase.Errorf("it could be for %s or for %s; give it a name like %s", pictures[0], pictures[1], RecordingName(pictures[0], tag, recording))
}

// MatchRecordings returns the names of each picture's recordings, and why each of the rest is not used.
func MatchRecordings(pictures, recordings []string) (matched map[string]exhibit.Recordings, strays []error) {
	if len(recordings) == 0 {
		return nil, nil
	}
	matched = map[string]exhibit.Recordings{}
	owners := newRecordingOwners(pictures)
	for _, name := range recordings {
		picture, tag, err := owners.of(name)
		if other := matched[picture][tag]; other != "" {
			if name == RecordingName(picture, tag, name) { // the kiosk's own is the later choice
				matched[picture][tag], name = name, other
			}
			err = phrase.Errorf("%s is played instead", matched[picture][tag])
		}
		if err != nil {
			strays = append(strays, Stray{name, phrase.Errorf("%s: %w", name, err)})
			continue
		}
		if matched[picture] == nil {
			matched[picture] = exhibit.Recordings{}
		}
		matched[picture][tag] = name
	}
	return matched, strays
}

// RecordingFor returns the picture and the language that a file of some name would be a recording for, at the top of the folder.
func (f *Folder) RecordingFor(u Upload) (picture, tag string, err error) {
	return newRecordingOwners(f.Listing().Contents.Pictures).of(u.name)
}

// SetRecording makes an upload a picture's recording in a language, and returns the name that it got. Any other goes to the trash.
func (f *Folder) SetRecording(picture, tag string, u Upload) (string, error) {
	if err := u.Check(); err != nil {
		return "", err
	}
	return f.replaceRecording(RecordingSlot{picture, tag}, u.path, u.name)
}

// replaceRecording moves a file into a slot. like is a name with its extension.
func (f *Folder) replaceRecording(slot RecordingSlot, file, like string) (string, error) {
	replaced, err := f.trashRecordings(slot)
	if err != nil {
		return "", err
	}
	name := RecordingName(slot.Picture, slot.Tag, like)
	if err := os.Rename(file, filepath.Join(f.dir, name)); err != nil {
		return "", files.Cause(err)
	}
	return name, f.removeBeside(slot.Picture, slices.DeleteFunc(replaced, func(old string) bool { return old == name }))
}

// trashRecordings gives each file of a slot a second name in the trash, so that a power cut loses none, and returns their own.
func (f *Folder) trashRecordings(slot RecordingSlot) ([]string, error) {
	names, err := f.recordingsIn(slot.Picture, slot.Tag)
	trash := f.machine.trash()
	for i, ticket := range trash.newTickets(len(names)) {
		record := trashRecord{Version: trashVersion, Name: names[i], Title: f.Listing().Picture(slot.Picture).Captions[""].Title, Recording: &slot}
		err := f.WithRoom(func() error { return f.makeBin(trash, ticket, record) })
		if err == nil {
			err = files.Link(filepath.Join(f.dir, names[i]), trash.path(ticket, binPicture))
		}
		if err = cmp.Or(err, files.SyncDir(trash.path(ticket, ""))); err != nil {
			return nil, phrase.Errorf("%s cannot be deleted: %w", names[i], files.Cause(err))
		}
	}
	return names, err
}

// undeleteRecording swaps it for any that its picture has now.
func (f *Folder) undeleteRecording(t trashed) (string, error) {
	trash := f.machine.trash()
	defer trash.removeEmptyBins([]string{t.ticket})
	if f.Listing().Picture(t.Recording.Picture) == nil {
		return "", phrase.Errorf("its picture, %s, is not in this exhibit", t.Recording.Picture)
	}
	return f.replaceRecording(*t.Recording, trash.path(t.ticket, binPicture), t.Name)
}

// RemoveRecording removes a picture's recording in a language, to the trash.
func (f *Folder) RemoveRecording(picture, tag string) error {
	names, err := f.trashRecordings(RecordingSlot{picture, tag})
	if err != nil {
		return err
	}
	return f.removeBeside(picture, names)
}

// recordingsIn lists every file that is, or would next be, a picture's recording in a language.
func (f *Folder) recordingsIn(picture, tag string) (names []string, err error) {
	found := f.Listing().Contents
	if !slices.Contains(found.Pictures, picture) {
		return nil, phrase.Errorf("%s: %w", picture, fs.ErrNotExist)
	}
	own := f.settings().OwnLanguage()
	return GroupRecordings(found.Pictures, found.Recordings, own)[RecordingSlot{picture, cmp.Or(tag, own)}], nil
}

// RecordingSlot is a picture in one language, of which only one recording is played.
type RecordingSlot struct {
	Picture string `json:"picture"`
	Tag     string `json:"language"`
}

// GroupRecordings counts a name with no language as one in the exhibit's own.
func GroupRecordings(pictures, recordings []string, own string) map[RecordingSlot][]string {
	if len(recordings) == 0 {
		return nil
	}
	groups, owners := map[RecordingSlot][]string{}, newRecordingOwners(pictures)
	for _, name := range recordings {
		if picture, tag, err := owners.of(name); err == nil {
			slot := RecordingSlot{picture, cmp.Or(tag, own)}
			groups[slot] = append(groups[slot], name)
		}
	}
	return groups
}

func (f *Folder) removeBeside(picture string, names []string) (err error) {
	for _, name := range names {
		err = errors.Join(err, os.Remove(filepath.Join(f.dir, name)))
	}
	return errors.Join(err, files.SyncDir(filepath.Join(f.dir, path.Dir(picture))))
}

// namesakeTest returns a test of whether a new picture's name would also fit some other picture's recording.
func namesakeTest(pictures, recordings []string) func(name string) bool {
	claimed := map[string]bool{}
	for slot, names := range GroupRecordings(pictures, recordings, "") {
		for _, name := range names {
			stem, _ := splitExt(files.FoldName(name))
			claimed[stem] = true
			if slot.Tag != "" {
				stem, _ = splitExt(stem)
				claimed[stem] = true
			}
		}
	}
	return func(name string) bool {
		stem, _ := splitExt(files.FoldName(name))
		return claimed[stem]
	}
}

// RecordingPaths returns a picture's recordings by their true paths, or nil.
func (l *Listing) RecordingPaths(picture string) exhibit.Recordings {
	paths := maps.Clone(l.Recordings[picture])
	for tag, name := range paths {
		paths[tag] = l.Contents.Files[name].Path
	}
	return paths
}
