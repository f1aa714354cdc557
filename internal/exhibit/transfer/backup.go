package transfer

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"syscall"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// A backup of a whole kiosk is an export of one exhibit, with a hidden folder that has the rest. So any release can import that exhibit from it.
const (
	kioskFolder  = ".kiosk-v1"
	manifestFile = kioskFolder + "/kiosk.json"
	playsFile    = kioskFolder + "/statistics.db"
)

// Machine is what a backup holds besides the exhibits and the trash. It has no secrets.
type Machine struct {
	Zone string `json:"zone"`
	// Settings are by key.
	Settings map[string]string `json:"settings"`
	// Plays is the database, or nil if there is none. PlaysErr is why it could not be read.
	Plays    []byte `json:"-"`
	PlaysErr error  `json:"-"`
}

// manifest is the content of manifestFile.
type manifest struct {
	Machine
	Hidden catalogue.Hidden `json:"hidden"`
	// Exhibits starts with the one on show.
	Exhibits []storedExhibit `json:"exhibits"`
	Trash    storedFiles     `json:"trash"`
}

type storedExhibit struct {
	shelf.Record
	Files storedFiles `json:"files"`
}

// storedFiles has each file's path in the backup, by its name. The names are escaped as in a URL, since they need not be Unicode.
type storedFiles map[string]string

// backup is an Export while the rest of the kiosk is added to it.
type backup struct {
	*Export
	// paths has those of the files that it has, by inode, so that a shared one is there once.
	paths map[uint64]string
}

// PlanBackup is PlanExport, with all the other exhibits, the trash and the machine.
func (x Exhibit) PlanBackup(m Machine) (*Export, error) {
	if x.machine.HoldsData() { // its secrets would go too
		return nil, x.machine.CheckShelf()
	}
	export, err := x.newExport()
	if err != nil {
		return nil, err
	}
	b := backup{export, map[uint64]string{}}
	for _, file := range export.files {
		if file.path != "" && shelf.IsShared(file.name, file.size) {
			b.paths[inodeOf(file.info)] = file.name
		}
	}
	content := manifest{Machine: m, Hidden: x.machine.Hidden()}
	for _, e := range x.shelf.List() {
		x.shelf.Settle(e)
		stored := b.addFolder(e.Dir)
		// This has the values from kiosk.toml too, which a new card lacks.
		stored[settings.ExhibitFile] = b.store(exportFile{data: x.shelf.Stage(e.Dir, nil).Settings().ExhibitTOML()})
		content.Exhibits = append(content.Exhibits, storedExhibit{e.Record, stored})
	}
	if trash := x.machine.TrashDir(); files.Exists(trash) {
		content.Trash = b.addFolder(trash)
	}
	data, _ := json.Marshal(content) // it has nothing that JSON cannot hold
	b.addData(manifestFile, data)
	if m.Plays != nil {
		b.addData(playsFile, m.Plays)
	} else if m.PlaysErr != nil {
		b.LeftOut = append(b.LeftOut, m.PlaysErr)
	}
	return export, export.finish()
}

func inodeOf(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

func (b backup) addFolder(dir string) storedFiles {
	stored := storedFiles{}
	names, err := shelf.Files(dir)
	if err != nil {
		b.LeftOut = append(b.LeftOut, err)
	}
	for _, name := range names {
		if name == settings.ExhibitFile {
			continue
		}
		file, ok := b.open(name, filepath.Join(dir, name), checkNothing)
		if !ok {
			continue
		}
		inode := inodeOf(file.info)
		if b.paths[inode] == "" {
			b.paths[inode] = b.store(held(file, name))
		}
		stored[url.PathEscape(name)] = b.paths[inode]
	}
	return stored
}

// held reads at once a file that an edit replaces, so that one made during the backup does not spoil it.
func held(file exportFile, name string) exportFile {
	if shelf.IsShared(name, file.size) {
		return file
	}
	if data, err := files.Read(file.path, maxHeldOriginal); err == nil {
		return exportFile{data: data}
	}
	return file
}

// store adds a file under a number, and returns its path. FAT is slow with more than a few thousand in a folder.
func (b backup) store(file exportFile) string {
	n := len(b.files)
	file.name = fmt.Sprintf("%s/%03d/%06d", kioskFolder, n/1000, n)
	if file.path == "" {
		file.size = int64(len(file.data))
	}
	b.files = append(b.files, file)
	return file.name
}
