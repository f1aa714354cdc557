// Package transfer moves whole exhibits: it imports them from sticks, folders and archives, undoes that, and exports them.
package transfer

import (
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/settings"
)

// Exhibit is the transfers to and from one exhibit's folder. The caller must make those that change it one at a time.
type Exhibit struct {
	folder  *folder.Folder
	machine *folder.Machine
}

// For touches nothing until it is used.
func For(f *folder.Folder) Exhibit { return Exhibit{f, f.Machine()} }

// stage returns an exhibit in another folder, under the settings that it would have on show.
func (x Exhibit) stage(machine *folder.Machine, dir string, start *catalogue.Catalogue) *folder.Folder {
	toml, _ := os.ReadFile(filepath.Join(dir, settings.ExhibitFile))
	return machine.Stage(dir, x.folder.Settings().ForExhibit(dir, toml), start)
}

// whole lists the exhibit with every picture and every waiting row.
func (x Exhibit) whole() *folder.Listing {
	present, _ := x.folder.Refresh() // the catalogue in memory is the one that counts
	return x.machine.Stage(x.folder.Dir(), x.folder.Settings(), &present.Catalogue).Read()
}
