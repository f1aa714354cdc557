package transfer

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// add fills a new folder with both exhibits.
func (a *assembly) add() (*folder.Folder, error) {
	next, err := a.shelf.NewFolder()
	if err != nil {
		return nil, err
	}
	if err := a.addSettings(next); err != nil {
		return nil, err
	}
	placed, added, err := a.addPictures(next)
	if err != nil {
		return nil, err
	}
	if held := len(a.present.Pictures); held > 0 && added > 0 && held+added > exhibit.MaxPictures {
		return nil, folder.ErrTooMany
	}
	if err := errors.Join(a.addSidecars(next, placed), a.addRecordings(next, placed), a.addOriginals(next)); err != nil {
		return nil, err
	}
	start, err := a.addSheets(next, placed)
	if err != nil {
		return nil, err
	}

	a.placed = placed
	staged := a.shelf.Stage(next, &start)
	l := staged.Listing()
	var covered []int
	var numbered []string
	switch imported := l.Imported[a.importAt()]; {
	case imported != nil:
		a.labels = []*sheet.Labels{imported}
		numbered = numberedBy(imported)
	case a.isOfOwnSheets:
		a.useOwnSheets(l)
	}
	err = staged.Edit(func(d *catalogue.Draft) error {
		a.hideNamesakes(d, placed)
		order := a.order(d, placed, numbered)
		if imported := l.Imported[a.importAt()]; imported != nil {
			order = a.takeReturned(d, l, imported.Returned, order)
			a.takeRepeats(d, l)
			covered = d.DropCoveredImports()
		}
		d.Arrange(order)
		return nil
	})
	for _, at := range covered {
		err = errors.Join(err, os.RemoveAll(folder.ImportDir(next, at)))
	}
	return staged, err
}

func (a *assembly) takesSettings() bool {
	return a.Settings && a.Request.Mode == exhibit.AddWithSettings
}

// addSettings fills next with the present exhibit, under the settings that will be in force.
func (a *assembly) addSettings(next string) error {
	if a.Request.Mode == exhibit.Add {
		return shelf.ShareAll(a.dir(), next, func(string) bool { return true })
	}
	for _, name := range slices.Concat(a.names(settingsRole), a.names(languageRole)) {
		if err := files.Move(filepath.Join(a.fetched, name), filepath.Join(next, name)); err != nil {
			return err
		}
	}
	retired := a.retiredLogo(next)
	if err := shelf.ShareAll(a.dir(), next, func(name string) bool { return name != retired }); err != nil {
		return err
	}
	renamed := map[string]string{}
	for key, offered := range a.branding {
		name, err := a.placeBrandingFile(next, offered)
		if err != nil {
			return err
		}
		if name != offered {
			renamed[key] = name
		}
	}
	return changeSettings(next, renamed)
}

// presentLogo returns a name in the present exhibit, or "".
func (a *assembly) presentLogo() string { return files.Within(a.dir(), a.current.LogoPath()) }

// retiredLogo returns the present logo if new settings end its use, as it would otherwise become a puzzle.
func (a *assembly) retiredLogo(next string) string {
	if !a.Settings {
		return ""
	}
	before, _ := os.ReadFile(filepath.Join(a.dir(), settings.ExhibitFile))
	after, _ := os.ReadFile(filepath.Join(next, settings.ExhibitFile))
	was, is := logoFile.namedIn(before), logoFile.namedIn(after)
	eitherNamesOne := was != "" || is != ""
	logoChanged := eitherNamesOne && is != a.presentLogo()
	if logoChanged || a.branding[logoFile.key] != "" {
		return a.presentLogo()
	}
	return ""
}

// placeBrandingFile returns the name that the offered logo or font gets. A logo never takes a puzzle's place, even one with its bytes.
func (a *assembly) placeBrandingFile(next, offered string) (name string, err error) {
	from := filepath.Join(a.fetched, offered)
	if settings.IsFontFile(offered) {
		name, _, err = folder.MoveOrMatch(from, next, offered)
		return name, err
	}
	name = folder.FreeName(next, offered)
	return name, files.Move(from, filepath.Join(next, name))
}

// addPictures returns the name that each offered picture has in next, and how many are new there. One is already there if any has its bytes.
func (a *assembly) addPictures(next string) (placed map[string]string, added int, err error) {
	isThere := func(name string) bool {
		return files.SameBytes(filepath.Join(a.fetched, name), filepath.Join(next, name))
	}
	placed, unclaimed := map[string]string{}, map[int64][]*catalogue.Picture{}
	for _, p := range a.present.Pictures {
		if isThere(p.Name) {
			placed[p.Name] = p.Name
		} else if files.Exists(filepath.Join(next, p.Name)) {
			unclaimed[p.Size] = append(unclaimed[p.Size], p)
		}
	}
	logo := a.presentLogo()
	vacantName := a.present.VacantNames(next)
	for _, name := range a.names(pictureRole) {
		if placed[name] != "" || name == logo && isThere(name) {
			continue
		}
		if offered := a.offered.Picture(name); offered != nil {
			similar := unclaimed[offered.Size]
			if i := slices.IndexFunc(similar, func(p *catalogue.Picture) bool { return p.Sum() != "" && p.Sum() == offered.Sum() }); i >= 0 {
				placed[name] = similar[i].Name
				unclaimed[offered.Size] = slices.Delete(similar, i, i+1)
				continue
			}
		}
		placed[name] = vacantName(name)
		added++
		if err := files.Move(filepath.Join(a.fetched, name), filepath.Join(next, placed[name])); err != nil {
			return nil, 0, err
		}
	}
	return placed, added, nil
}

// addSidecars puts each offered sidecar beside its picture, under the name that is looked for first.
func (a *assembly) addSidecars(next string, placed map[string]string) error {
	sidecars := a.sidecars()
	for offered, name := range placed {
		for _, sidecar := range slices.Backward(sidecars.Of(offered)) { // so that the best is the one that stays
			to := filepath.Join(next, name+strings.ToLower(filepath.Ext(sidecar)))
			_ = os.Remove(to) // if it stays, linking fails
			if err := files.Link(filepath.Join(a.fetched, sidecar), to); err != nil {
				return phrase.Errorf("%s cannot be copied: %w", sidecar, files.Cause(err))
			}
		}
	}
	return nil
}

// addRecordings puts each offered recording beside its picture, in place of any in the same language.
func (a *assembly) addRecordings(next string, placed map[string]string) error {
	own := a.current.OwnLanguage()
	kept := folder.GroupRecordings(a.present.Contents.Pictures, a.present.Contents.Recordings, own)
	var errs []error
	for picture, recordings := range a.offered.Recordings {
		if placed[picture] == "" { // it is the logo
			continue
		}
		for tag := range recordings {
			slot := folder.RecordingSlot{Picture: placed[picture], Tag: cmp.Or(tag, own)}
			for _, old := range kept[slot] {
				errs = append(errs, os.Remove(filepath.Join(next, old)))
			}
			delete(kept, slot)
		}
		for tag, name := range recordings {
			to := filepath.Join(next, folder.RecordingName(placed[picture], tag, name))
			if err := os.Rename(filepath.Join(a.fetched, name), to); err != nil {
				errs = append(errs, phrase.Errorf("%s cannot be copied: %w", name, files.Cause(err)))
			}
		}
	}
	return errors.Join(errs...)
}

func (a *assembly) addOriginals(next string) error {
	for _, name := range folder.FilesBelow(filepath.Join(a.fetched, folder.OriginalsFolder)) {
		name = path.Join(folder.OriginalsFolder, name)
		if _, _, err := folder.MoveOrMatch(filepath.Join(a.fetched, name), next, name); err != nil {
			return phrase.Errorf("%s cannot be copied: %w", name, files.Cause(err))
		}
	}
	return nil
}

// addSheets stores the offered sheets as they are, and returns a catalogue that has them as its newest input.
func (a *assembly) addSheets(next string, placed map[string]string) (catalogue.Catalogue, error) {
	c := a.present.Catalogue
	c.Choices = a.choices
	if a.isOfOwnSheets && a.decisions.CodePage != nil {
		return c.WithCodePage(a.codePage()), a.setCodePage(next)
	}
	if a.takesSettings() && a.own.CodePage() != a.current.CodePage() {
		c = c.WithCodePageKept(a.current.CodePage())
	}
	sheets := map[string]string{} // their paths, by their names
	for _, name := range a.offered.Contents.Sheets {
		sheets[name] = filepath.Join(a.fetched, name)
	}
	for _, name := range a.names(looseRole) {
		sheets[name] = filepath.Join(a.importDir(a.fetched), name)
	}
	if len(sheets) == 0 {
		return c, nil
	}
	_ = os.RemoveAll(a.importDir(next)) // a catalogue that was lost may have used the number
	for name, path := range sheets {
		if err := files.Move(path, filepath.Join(a.importDir(next), name)); err != nil {
			return c, phrase.Errorf("%s cannot be copied: %w", name, files.Cause(err))
		}
	}
	sizes := map[string]int64{}
	for offered, name := range placed {
		sizes[name] = a.offered.Contents.Files[offered].Size
	}
	return c.WithImport(catalogue.Import{CodePage: a.codePage(), Exhibit: a.id(), Pictures: placed, Sizes: sizes}), nil
}

// hideNamesakes hides each new picture that came under the name of a hidden one, as an earlier scan in a backup does.
func (a *assembly) hideNamesakes(d *catalogue.Draft, placed map[string]string) {
	for _, offered := range slices.Sorted(maps.Keys(placed)) {
		namesake := a.present.Picture(offered)
		isNew := a.present.Picture(placed[offered]) == nil
		if !isNew || namesake == nil || namesake.HiddenBy == exhibit.Shown || namesake.HiddenBy == exhibit.AsLogo {
			continue
		}
		if found, err := d.Find(placed[offered]); err == nil {
			d.HideAsNamesake(found[0], namesake)
		}
	}
}

// numberedBy returns the pictures that some sheets number, in that order.
func numberedBy(labels *sheet.Labels) []string {
	numbers := map[string]float64{}
	for name, rows := range labels.Rows {
		for _, row := range rows {
			if row.Order != sheet.Unordered {
				numbers[name] = row.Order
			}
		}
	}
	return slices.SortedFunc(maps.Keys(numbers), func(a, b string) int { return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(a, b)) })
}

// order puts the new pictures after the present ones. A source that numbers them all gives the whole order, unless that is an old one.
func (a *assembly) order(d *catalogue.Draft, placed map[string]string, numbered []string) []string {
	var present, offered []string
	for _, p := range a.present.Pictures {
		present = append(present, p.Name)
	}
	for _, p := range a.offered.Pictures {
		if name := placed[p.Name]; name != "" {
			offered = append(offered, name)
		}
	}
	if len(offered) == 0 { // it is a sheet alone
		offered = numbered
	}
	isOffered := map[string]bool{}
	for _, name := range offered {
		isOffered[name] = true
	}
	isLeftOut := func(name string) bool { // a file that no import would take does not count
		return !isOffered[name] && checkPicture(filepath.Join(a.dir(), name)) == nil
	}
	ofPresent := slices.DeleteFunc(slices.Clone(offered), func(name string) bool { return a.present.Picture(name) == nil })
	if len(numbered) > 0 && !slices.ContainsFunc(present, isLeftOut) && !d.IsOldOrder(ofPresent) {
		return slices.Concat(offered, present)
	}
	return slices.Concat(present, offered)
}
