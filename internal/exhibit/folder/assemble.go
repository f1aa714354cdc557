package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/settings"
)

// assembly makes the next exhibit from the present one and a copy of a source.
// What it keeps is hard-linked, so it replaces files and never writes into them.
type assembly struct {
	source
	present, fetched string // folders
	presentLogo      string // a name in present, or ""
	presentOptions   captions.Options
}

// offered returns the pictures that were fetched.
func (a assembly) offered() tree {
	return tree{a.fetched, a.names(pictureRole), captions.Options{CodePage: a.codePageOr(a.presentOptions.CodePage)}}
}

// assemble returns a folder that holds the whole of the next exhibit. names are those of the present pictures.
func (a assembly) assemble(site site, mode exhibit.ImportMode, names []string) (string, error) {
	if mode == exhibit.Replace {
		return a.fetched, a.keepSettings()
	}
	next, err := site.stage()
	if err != nil {
		return "", err
	}
	return next, a.merge(next, names)
}

// keepSettings completes a replacement that is only pictures and captions.
func (a assembly) keepSettings() error {
	if a.Settings {
		return nil
	}
	if err := a.renameLogoNamesake(); err != nil {
		return err
	}
	return a.keep(a.fetched, func(name string) bool {
		top, _, _ := strings.Cut(name, "/")
		return name == settingsFile || top == languagesFolder || name == a.presentLogo
	})
}

// renameLogoNamesake renames a new picture that has the name of the logo which stays.
func (a assembly) renameLogoNamesake() error {
	fetched := a.offered()
	i := slices.Index(fetched.names, a.presentLogo)
	logo, path := filepath.Join(a.present, a.presentLogo), filepath.Join(a.fetched, a.presentLogo)
	if i < 0 || !exists(logo) || sameBytes(logo, path) {
		return nil
	}
	var row captions.Row

	err := fetched.edit(func(e *captions.Editor) (err error) {
		row, err = e.Take(a.presentLogo)
		return err
	})
	if err != nil {
		return err
	}
	fetched.names = slices.Delete(fetched.names, i, i+1)
	return fetched.moveIn(path, freeName(a.fetched, a.presentLogo), row)
}

// keep links the wanted files of the present exhibit into next, unless that has its own.
func (a assembly) keep(next string, wanted func(name string) bool) error {
	return filepath.WalkDir(a.present, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return phrase.Errorf("the present exhibit cannot be read: %w", err)
		}
		name, _ := filepath.Rel(a.present, path)
		to := filepath.Join(next, name)
		if entry.Type()&^fs.ModeSymlink != 0 || strings.HasPrefix(entry.Name(), files.TempPrefix) || !wanted(name) || exists(to) {
			return nil
		}
		if err := link(path, to); err != nil {
			return phrase.Errorf("%s cannot be kept: %w", name, err)
		}
		return nil
	})
}

// merge fills next with both exhibits. names are those of the present pictures.
func (a assembly) merge(next string, names []string) error {
	for _, name := range slices.Concat(a.names(settingsRole), a.names(languageRole)) {
		if err := move(filepath.Join(a.fetched, name), filepath.Join(next, name)); err != nil {
			return err
		}
	}
	retired := a.retiredLogo(next)
	if err := a.keep(next, func(name string) bool { return name != retired }); err != nil {
		return err
	}
	if err := a.mergeLogo(next); err != nil {
		return err
	}
	placed, added, err := a.mergePictures(next, names)
	if err != nil {
		return err
	}
	if len(names)+len(added) > MaxFiles {
		return errTooMany
	}
	if err := a.mergeSidecars(next, placed); err != nil {
		return err
	}
	offered := a.offered()
	if offered.options.CodePage != a.presentOptions.CodePage {
		// The offered setting comes into force, and must not change how the present sheets read.
		if err := captions.ConvertToUTF8(next, slices.Concat(names, added), a.presentOptions.CodePage); err != nil {
			return err
		}
	}
	kept := tree{next, names, a.presentOptions}
	if err := kept.disambiguate(added...); err != nil {
		return err
	}
	return kept.with(added...).edit(func(e *captions.Editor) error { return e.Merge(offered.captions(), placed) })
}

// mergeSidecars puts each offered sidecar beside its picture, under the name that is looked for first.
func (a assembly) mergeSidecars(next string, placed map[string]string) error {
	sidecars := a.sidecars()
	for offered, name := range placed {
		for _, sidecar := range slices.Backward(sidecars.Of(offered)) { // so that the best is the one that stays
			to := filepath.Join(next, name+strings.ToLower(filepath.Ext(sidecar)))
			_ = os.Remove(to) // if it stays, linking fails
			if err := link(filepath.Join(a.fetched, sidecar), to); err != nil {
				return phrase.Errorf("%s cannot be copied: %w", sidecar, err)
			}
		}
	}
	return nil
}

// retiredLogo returns the present logo if new settings end its use, as it would otherwise become a puzzle.
func (a assembly) retiredLogo(next string) string {
	if !a.Settings {
		return ""
	}
	before, _ := os.ReadFile(filepath.Join(a.present, settingsFile))
	after, _ := os.ReadFile(filepath.Join(next, settingsFile))
	if a.logo != "" || logoIn(after) != a.presentLogo && logoIn(before)+logoIn(after) != "" {
		return a.presentLogo
	}
	return ""
}

func (a assembly) mergeLogo(next string) error {
	if a.logo == "" {
		return nil
	}
	name, path := freeName(next, a.logo), filepath.Join(next, settingsFile)
	if err := move(filepath.Join(a.fetched, a.logo), filepath.Join(next, name)); err != nil {
		return err
	}
	if name == a.logo {
		return nil
	}
	toml, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if _, problems := settings.ParseExhibit(toml); len(problems) > 0 {
		if err := files.KeepDamaged(path); err != nil {
			return err
		}
	}
	return files.WriteBytes(path, 0o644, settings.WithLogo(toml, name))
}

// mergePictures returns the name that each offered picture has in next, and those that are new there.
// A picture is already there if one has its bytes and its name, or what an import or export made of that.
func (a assembly) mergePictures(next string, names []string) (placed map[string]string, added []string, err error) {
	same := func(offered, kept string) bool {
		return sameBytes(filepath.Join(a.fetched, offered), filepath.Join(next, kept))
	}
	placed, unclaimed := map[string]string{}, map[string][]string{}
	for _, name := range names {
		if same(name, name) {
			placed[name] = name
		} else if captions.CanName(name) { // or it could not take the offered row
			unclaimed[family(name)] = append(unclaimed[family(name)], name)
		}
	}
	for _, name := range a.names(pictureRole) {
		if placed[name] != "" || name == a.presentLogo && same(name, name) {
			continue
		}
		similar := unclaimed[family(name)]
		if i := slices.IndexFunc(similar, func(kept string) bool { return same(name, kept) }); i >= 0 {
			placed[name] = similar[i]
			unclaimed[family(name)] = slices.Delete(similar, i, i+1)
			continue
		}
		placed[name] = freeName(next, name)
		added = append(added, placed[name])
		if err := move(filepath.Join(a.fetched, name), filepath.Join(next, placed[name])); err != nil {
			return nil, nil, err
		}
	}
	return placed, added, nil
}
