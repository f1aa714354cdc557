// Package exhibittest makes exhibits' folders and workbooks for tests.
package exhibittest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// JPEG begins as one does, which is all that folders, imports and exports look at.
const JPEG = "\xff\xd8\xff"

// Files are contents by name.
type Files = map[string]string

// Rig is a pictures folder whose settings are read afresh at each use.
type Rig struct {
	testing.TB
	*folder.Folder
	Shelf *shelf.Shelf
	Data  string
	// Config is the path of kiosk.toml, if there is one.
	Config string
}

// New returns one with some files in it.
func New(t testing.TB, content Files) *Rig {
	r := In(t, t.TempDir())
	for name, data := range content {
		r.Put(name, data)
	}
	return r
}

// In returns the one in a data folder, as a kiosk that has just started knows it.
func In(t testing.TB, data string) *Rig {
	r := &Rig{TB: t, Data: data, Config: os.DevNull}
	r.Folder = folder.NewMachine(data, filepath.Join(data, "pictures"), filepath.Join(data, "cache")).Open(filepath.Join(data, "pictures"), func() settings.Settings {
		store, err := settings.Open(r.Config, nil, data)
		r.Must(err)
		return store.Current()
	})
	r.Shelf = shelf.New(r.Folder)
	return r
}

// Restart does what a kiosk does when it starts.
func (r *Rig) Restart() {
	r.Helper()
	r.Must(r.Create())
	r.Must(r.Shelf.Adopt())
	r.Shelf.RemoveLeftovers()
}

// Undo takes back the last import.
func (r *Rig) Undo() error { return r.Shelf.Undo(r.Folder) }

// Trash returns the machine's.
func (r *Rig) Trash() exhibit.Trash { return r.Machine().Trash() }

// Keeps compares the exhibits' names, in the order of their List, with "*" after an automatic one.
func (r *Rig) Keeps(want string) {
	r.Helper()
	var names []string
	for _, e := range r.Shelf.List() {
		names = append(names, e.Name+map[bool]string{true: "*"}[e.Automatic])
	}
	if got := strings.Join(names, " | "); got != want {
		r.Errorf("the exhibits are %s\nwant %s", got, want)
	}
}

// Named returns an exhibit.
func (r *Rig) Named(name string) shelf.Entry {
	r.Helper()
	e, err := r.Shelf.List().Named(name)
	r.Must(err)
	return e
}

// Show puts an exhibit on show.
func (r *Rig) Show(name string) {
	r.Helper()
	r.Must(r.Shelf.Show(r.Named(name).ID))
}

// Must fails the test if err is not nil.
func (r *Rig) Must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// Refuses checks that an error has some text in it.
func (r *Rig) Refuses(err error, want string) {
	r.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		r.Errorf("got %v, want an error with %q", err, want)
	}
}

// Path returns that of a name in the folder.
func (r *Rig) Path(name string) string { return filepath.Join(r.Dir(), name) }

// Put replaces a file, as rsync does.
func (r *Rig) Put(name, data string) {
	r.Helper()
	r.Must(r.Create())
	r.Must(os.MkdirAll(filepath.Dir(r.Path(name)), 0o755))
	r.Must(os.WriteFile(r.Path(".arriving"), []byte(data), 0o644))
	// Each version gets a time of its own, however coarse the file system's clock is.
	r.Must(os.Chtimes(r.Path(".arriving"), time.Time{}, time.Unix(1e9+versions.Add(1), 0)))
	r.Must(os.Rename(r.Path(".arriving"), r.Path(name)))
}

var versions atomic.Int64

// Rename moves a file or a folder.
func (r *Rig) Rename(from, to string) {
	r.Helper()
	r.Must(files.Move(r.Path(from), r.Path(to)))
}

// Look refreshes the folder, as the kiosk does after a change to it.
func (r *Rig) Look() *folder.Listing {
	r.Helper()
	r.Must(r.Create())
	l, err := r.Refresh()
	r.Must(err)
	return l
}

// Change edits one picture.
func (r *Rig) Change(name string, change func(*catalogue.Draft, *catalogue.Picture)) {
	r.Helper()
	r.Look()
	r.Must(r.Edit(func(d *catalogue.Draft) error {
		found, err := d.Find(name)
		if err == nil {
			change(d, found[0])
		}
		return err
	}))
}

// Set edits a field, such as title_ja.
func (r *Rig) Set(name, field, value string) {
	r.Helper()
	r.Change(name, func(d *catalogue.Draft, p *catalogue.Picture) { d.Set(p, exhibit.ParseField(field), value) })
}

// Hide hides a picture, or shows it.
func (r *Rig) Hide(name string, hidden bool) {
	r.Helper()
	r.Change(name, func(d *catalogue.Draft, p *catalogue.Picture) { d.SetHidden(p, hidden) })
}

// Move takes a picture to an index.
func (r *Rig) Move(name string, to int) {
	r.Helper()
	r.Change(name, func(d *catalogue.Draft, p *catalogue.Picture) { d.Move(p, to) })
}

// Upload adds a picture, and returns the name that it got.
func (r *Rig) Upload(name, data string) string {
	r.Helper()
	upload, err := r.Receive(r.Context(), name, strings.NewReader(data))
	r.Must(err)
	r.Look()
	name, err = r.Add(upload, func(exhibit.FileID) {})
	r.Must(err)
	return name
}

// Describe gives each picture as "name=title", with "!" after a hidden one.
func Describe(l *folder.Listing) string {
	var all []string
	for _, p := range l.Pictures {
		text := p.Name + "=" + p.Captions[""].Title
		if p.HiddenBy != exhibit.Shown {
			text += "!"
		}
		all = append(all, text)
	}
	return strings.Join(all, " | ")
}

// Shows compares the exhibit with a description, both as it runs and as kiosk check or a restart would find it.
func (r *Rig) Shows(want string) {
	r.Helper()
	if got := Describe(r.Look()); got != want {
		r.Errorf("the exhibit is %s\nwant %s", got, want)
	}
	restarted := In(r.TB, r.Data)
	restarted.Config = r.Config
	if got := Describe(restarted.Read()); got != want {
		r.Errorf("after a restart the exhibit is %s\nwant %s", got, want)
	}
}

// Visible returns the files in a folder, without those at its top that start with a dot.
func Visible(t testing.TB, dir string) Files {
	t.Helper()
	found := Files{}
	for _, name := range folder.FilesBelow(dir) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		if name[0] != '.' {
			found[name] = string(data)
		}
	}
	return found
}

// Holds compares the folder's Visible files.
func (r *Rig) Holds(want Files) {
	r.Helper()
	if got := Visible(r, r.Dir()); !maps.Equal(got, want) {
		r.Errorf("the folder holds %q\nwant %q", got, want)
	}
}

// CutPower returns what the disk would hold if the program stopped dead at each step of do.
func (r *Rig) CutPower(do func()) (steps []string, wrecks []*Rig) {
	r.Machine().Reached = func(step string) {
		data := r.TempDir()
		r.Must(exec.Command("cp", "-a", r.Data+"/.", data).Run())
		steps = append(steps, step)
		wrecks = append(wrecks, In(r.TB, data))
	}
	do()
	r.Machine().Reached = func(string) {}
	return steps, wrecks
}

// Cells are a row of a workbook.
type Cells = []any

// Workbook returns one with a title page before the rows, as curators make them. The test binary must use Main.
func Workbook(t testing.TB, rows ...Cells) string {
	t.Helper()
	book := excelize.NewFile()
	_, err := book.NewSheet("Objects")
	err = errors.Join(err, book.SetCellStr("Sheet1", "A1", "Notes for the summer exhibit"))
	for i, row := range rows {
		err = errors.Join(err, book.SetSheetRow("Objects", fmt.Sprintf("B%d", i+3), &row))
	}
	var saved strings.Builder
	if err := errors.Join(err, book.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

// Remove deletes pictures, and returns their tickets.
func (r *Rig) Remove(names ...string) []string {
	r.Helper()
	tickets, err := r.Delete(nil, names...)
	r.Must(err)
	return tickets
}

// BringBack undeletes pictures.
func (r *Rig) BringBack(tickets ...string) {
	r.Helper()
	_, err := r.Undelete(tickets...)
	r.Must(err)
}

// HasNoProblems checks the listing's.
func (r *Rig) HasNoProblems() {
	r.Helper()
	if problems := r.Look().Problems; len(problems) > 0 {
		r.Errorf("there are problems: %v", problems)
	}
}
