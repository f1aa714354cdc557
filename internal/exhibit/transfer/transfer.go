// Package transfer moves whole exhibits, and whole kiosks: it imports them from sticks, folders and archives, and exports them.
package transfer

import (
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
)

// Exhibit is the transfers to and from one exhibit's folder. The caller must make those that change the shelf one at a time.
type Exhibit struct {
	folder  *folder.Folder
	machine *folder.Machine
	shelf   *shelf.Shelf
}

// For touches nothing until it is used.
func For(f *folder.Folder, s *shelf.Shelf) Exhibit { return Exhibit{f, f.Machine(), s} }

// whole lists the exhibit with every picture and every waiting row.
func (x Exhibit) whole() *folder.Listing {
	present, _ := x.folder.Refresh() // the catalogue in memory is the one that counts
	return x.machine.Stage(x.folder.Dir(), x.folder.Settings(), &present.Catalogue).Read()
}

// dir is the true path of the exhibit's folder.
func (x Exhibit) dir() string { return files.Resolve(x.folder.Dir()) }

// id is the exhibit's, or "" if it has left its folder.
func (x Exhibit) id() string {
	e, _ := x.shelf.List().In(x.folder)
	return string(e.ID)
}
