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

	staged := a.shelf.Stage(next, &start)
	var covered []int
	var numbered []string
	if len(start.Imports) > len(a.present.Catalogue.Imports) {
		numbered = numberedBy(staged.Listing().Imported[start.Imports[len(start.Imports)-1].At])
	}
	err = staged.Edit(func(d *catalogue.Draft) error {
		a.hideNamesakes(d, placed)
		d.Arrange(a.order(d, placed, numbered))
		covered = d.DropCoveredImports()
		return nil
	})
	for _, at := range covered {
		err = errors.Join(err, os.RemoveAll(folder.ImportDir(next, at)))
	}
	return staged, err
}

func (a *assembly) takesSettings() bool {
	return a.Settings && a.mode == exhibit.AddWithSettings
}

// addSettings fills next with the present exhibit, under the settings that will be in force.
func (a *assembly) addSettings(next string) error {
	if a.mode == exhibit.Add {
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

// addPictures returns the name that each offered picture has in next, and how many are new there.
// A picture is already there if one has its bytes and its name, or what an import or export made of that.
func (a *assembly) addPictures(next string) (placed map[string]string, added int, err error) {
	same := func(offered, kept string) bool {
		return files.SameBytes(filepath.Join(a.fetched, offered), filepath.Join(next, kept))
	}
	placed, unclaimed := map[string]string{}, map[string][]string{}
	for _, name := range a.present.Contents.Pictures {
		if same(name, name) {
			placed[name] = name
		} else {
			unclaimed[family(name)] = append(unclaimed[family(name)], name)
		}
	}
	logo := a.presentLogo()
	vacantName := a.present.VacantNames(next)
	for _, name := range a.names(pictureRole) {
		if placed[name] != "" || name == logo && same(name, name) {
			continue
		}
		similar := unclaimed[family(name)]
		if i := slices.IndexFunc(similar, func(kept string) bool { return same(name, kept) }); i >= 0 {
			placed[name] = similar[i]
			unclaimed[family(name)] = slices.Delete(similar, i, i+1)
			continue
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
	own := a.current.Languages[0]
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
	if a.takesSettings() && a.codePage() != a.current.CaptionsEncoding {
		c = c.WithCodePageKept(a.current.CaptionsEncoding)
	}
	if len(a.offered.Contents.Sheets) == 0 {
		return c, nil
	}
	sizes := map[string]int64{}
	for offered, name := range placed {
		sizes[name] = a.offered.Contents.Files[offered].Size
	}
	c, at := c.WithImport(catalogue.Import{CodePage: a.codePage(), Pictures: placed, Sizes: sizes})
	_ = os.RemoveAll(folder.ImportDir(next, at)) // a catalogue that was lost may have used the number
	for _, name := range a.offered.Contents.Sheets {
		if err := files.Move(filepath.Join(a.fetched, name), filepath.Join(folder.ImportDir(next, at), name)); err != nil {
			return c, phrase.Errorf("%s cannot be copied: %w", name, files.Cause(err))
		}
	}
	return c, nil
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
