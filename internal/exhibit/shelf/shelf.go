// Package shelf keeps a kiosk's exhibits: the one on show, and those that are saved. Each is one folder,
// and one rename exchanges two of them, so a power cut leaves either on show and both whole.
package shelf

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// Shelf may be read by any goroutine. The caller must make the changes one at a time.
type Shelf struct {
	// These may be replaced before any use. Today is "" while the time is not known, and Say words the names that the kiosk gives.
	Today func() settings.Date
	Say   func(any) string
	// BeforeMove hears that some exhibits' folders are about to hold others, or nothing.
	BeforeMove func(...ID)

	onShow  *folder.Folder
	machine *folder.Machine
	// ownWaiting tells this run's waiting folders from those that a power cut left.
	ownWaiting string
	// moving is held while folders change places.
	moving sync.RWMutex
}

// New touches nothing until it is used.
func New(onShow *folder.Folder) *Shelf {
	s := &Shelf{
		Today: func() settings.Date { return "" }, Say: phrase.Language{}.Text, BeforeMove: func(...ID) {},
		onShow: onShow, machine: onShow.Machine(), ownWaiting: waitingPrefix + rand.Text(),
	}
	s.machine.WhatCouldGo = s.largest
	return s
}

// Entry is an exhibit, and where it is now.
type Entry struct {
	Record
	// Name is no other exhibit's.
	Name   string
	Dir    string
	OnShow bool
}

// List is every exhibit: the one on show, then staff's by name, then the automatic copies.
type List []Entry

// ErrNoExhibit is the error for one that is not on the shelf.
var ErrNoExhibit = phrase.Errorf("that exhibit is no longer on the kiosk")

// Find looks for an ID.
func (l List) Find(id ID) (Entry, error) { return l.find(func(e Entry) bool { return e.ID == id }) }

// Named looks for a name, in any letter case.
func (l List) Named(name string) (Entry, error) {
	return l.find(func(e Entry) bool { return files.FoldName(e.Name) == files.FoldName(name) })
}

// In looks for the exhibit that is in a folder.
func (l List) In(f *folder.Folder) (Entry, error) {
	dir := files.Resolve(f.Dir())
	return l.find(func(e Entry) bool { return e.Dir == dir })
}

func (l List) find(fits func(Entry) bool) (Entry, error) {
	if i := slices.IndexFunc(l, fits); i >= 0 {
		return l[i], nil
	}
	return Entry{}, ErrNoExhibit
}

// List reads one small file for each exhibit.
func (s *Shelf) List() (all List) {
	s.Hold(func(l List) { all = l })
	return all
}

// Hold keeps every exhibit where the List says until use returns.
func (s *Shelf) Hold(use func(List)) {
	s.moving.RLock()
	defer s.moving.RUnlock()
	use(s.list())
}

func (s *Shelf) list() (all List) {
	dirs, shelf := []string{s.machine.PicturesDir()}, s.machine.ShelfDir()
	slots, _ := os.ReadDir(shelf)
	for _, slot := range slots {
		if slot.IsDir() && slot.Name()[0] != '.' {
			dirs = append(dirs, filepath.Join(shelf, slot.Name()))
		}
	}
	for i, dir := range dirs {
		record, err := readRecord(dir)
		isTwin := slices.ContainsFunc(all, func(e Entry) bool { return e.ID == record.ID }) // as after a copy by hand
		if err != nil || isTwin {
			record.Version = recordVersion
			record.ID = standInID(dir)
		}
		all = append(all, Entry{Record: record, Dir: dir, OnShow: i == 0})
	}
	for i, e := range all {
		if e.OwnName != "" {
			all[i].Name = all.freeName(e.OwnName)
		}
	}
	for i, e := range all {
		if e.OwnName == "" {
			all[i].Name = all.freeName(cmp.Or(s.titleOf(e.Dir), s.Say(phrase.New("Untitled"))))
		}
	}
	slices.SortStableFunc(all[1:], compareEntries)
	return all
}

func compareEntries(a, b Entry) int {
	switch {
	case a.Automatic == b.Automatic:
		return cmp.Compare(files.FoldName(a.Name), files.FoldName(b.Name))
	case a.Automatic:
		return 1
	}
	return -1
}

// maxName is in characters.
const maxName = 80

func tidyName(name string) string {
	return strings.TrimSpace(fmt.Sprintf("%.*s", maxName, plain.OneLine(plain.Paragraphs(name))))
}

func (s *Shelf) titleOf(dir string) string { return tidyName(s.settingsOf(dir).Look.Title) }

// freeName returns the first of "Birds", "Birds (2)", "Birds (3)"… that no exhibit has.
func (l List) freeName(like string) string {
	name := like
	for n := 2; ; n++ {
		if _, err := l.Named(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s (%d)", like, n)
	}
}

// settingsOf returns those that the exhibit in a folder would have on show.
func (s *Shelf) settingsOf(dir string) settings.Settings {
	toml, _ := os.ReadFile(filepath.Join(dir, settings.ExhibitFile))
	return s.onShow.Settings().ForExhibit(dir, toml)
}

// Stage returns the exhibit in a folder, to be read or made ready. With start, that catalogue takes the place of the stored one.
func (s *Shelf) Stage(dir string, start *catalogue.Catalogue) *folder.Folder {
	return s.machine.Stage(dir, s.settingsOf(dir), start)
}

// Settle stores an exhibit's catalogue as it now resolves, so that a copy of its files is whole.
func (s *Shelf) Settle(e Entry) {
	_ = s.machine.GatherTrash(e.Dir) // a folder from an earlier release may have been put here by hand
	f := s.onShow
	if !e.OnShow {
		f = s.Stage(e.Dir, nil)
	}
	_, _ = f.Refresh() // a copy can work out the same again
}

// Bytes returns the room that deleting an exhibit would free: that of the files which have no name outside it.
func (e Entry) Bytes() (size int64) {
	names := map[uint64]uint64{} // by inode
	_ = filepath.WalkDir(e.Dir, func(path string, _ fs.DirEntry, _ error) error {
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

// largest names the saved exhibits whose deletion would free the most room.
func (s *Shelf) largest() phrase.Phrase {
	const most = 3
	saved, sizes := s.List()[1:], map[ID]int64{}
	for _, e := range saved {
		sizes[e.ID] = e.Bytes()
	}
	slices.SortStableFunc(saved, func(a, b Entry) int { return cmp.Compare(sizes[b.ID], sizes[a.ID]) })
	var named []phrase.Phrase
	for _, e := range saved[:min(most, len(saved))] {
		named = append(named, phrase.New("“%s” (%v)", e.Name, phrase.Bytes(sizes[e.ID])))
	}
	if len(named) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Join(named, ", ")
}

// FileIDs returns those of the pictures of some exhibits.
func (s *Shelf) FileIDs(entries ...Entry) map[exhibit.FileID]bool {
	ids := map[exhibit.FileID]bool{}
	for _, e := range entries {
		for _, file := range s.Stage(e.Dir, nil).Walk().Files {
			ids[file.ID] = true
		}
	}
	return ids
}
