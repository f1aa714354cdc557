package folder

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// assembly makes the next exhibit from the present one and a copy of a source.
// What it keeps is hard-linked, so it replaces files and never writes into them.
type assembly struct {
	source
	mode    exhibit.ImportMode
	fetched string // the folder of the copy
	present tree
	current settings.Settings
}

// offered returns the pictures that were fetched.
func (a assembly) offered() tree {
	return tree{dir: a.fetched, names: a.names(pictureRole), options: captions.Options{CodePage: a.codePageOr(a.current.CaptionsEncoding)}}
}

// presentLogo returns a name in the present exhibit, or "".
func (a assembly) presentLogo() string { return within(a.present.dir, a.current.LogoPath()) }

func (a assembly) takesSettings() bool { return a.Settings && a.mode != exhibit.MergePictures }

// assemble returns a folder that holds the whole of the next exhibit.
func (a assembly) assemble(site site) (string, error) {
	if a.mode == exhibit.Replace {
		return a.fetched, errors.Join(a.keepSettings(), keepTrash(a.present.dir, a.fetched))
	}
	next, err := site.stage()
	if err != nil {
		return "", err
	}
	return next, a.merge(next)
}

// keepSettings completes a replacement that is only pictures and captions.
func (a assembly) keepSettings() error {
	if a.Settings {
		return nil
	}
	if err := a.renameLogoNamesake(a.presentLogo()); err != nil {
		return err
	}
	return keepHouse(a.present.dir, a.fetched, a.current)
}

// renameLogoNamesake renames a new picture that has the name of the logo which stays.
func (a assembly) renameLogoNamesake(name string) error {
	fetched := a.offered()
	i := slices.Index(fetched.names, name)
	logo, path := filepath.Join(a.present.dir, name), filepath.Join(a.fetched, name)
	if i < 0 || !exists(logo) || sameBytes(logo, path) {
		return nil
	}
	renamed := arrival{from: path, name: freeName(a.fetched, name)}
	err := fetched.edit(func(e *captions.Editor) (err error) {
		renamed.details = e.TakeDetails(name)
		renamed.row, err = e.Take(name)
		return err
	})
	if err != nil {
		return err
	}
	fetched.names = slices.Delete(fetched.names, i, i+1)
	return fetched.moveAllIn([]arrival{renamed})
}

// keep links the files at and below the name top from one exhibit into another, unless that has its own. One name may be excepted.
func keep(present, next, top, except string) error {
	return filepath.WalkDir(filepath.Join(present, top), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return phrase.Errorf("the present exhibit cannot be read: %w", err)
		}
		name, _ := filepath.Rel(present, path)
		to := filepath.Join(next, name)
		unwanted := name == except || slices.Contains(siteFiles, name) || strings.HasPrefix(entry.Name(), files.TempPrefix)
		if entry.Type()&^fs.ModeSymlink != 0 || unwanted || exists(to) {
			return nil
		}
		if err := link(path, to); err != nil {
			return phrase.Errorf("%s cannot be kept: %w", name, files.Cause(err))
		}
		return nil
	})
}

// moveOrMatch moves a file into dir under a name like the one given, unless one such has its bytes already.
func moveOrMatch(from, dir, like string) (name string, moved bool, err error) {
	name = numbered(like, func(name string) bool {
		path := filepath.Join(dir, name)
		return exists(path) && !sameBytes(from, path)
	})
	if exists(filepath.Join(dir, name)) {
		return name, false, nil
	}
	name = freeName(dir, name)
	return name, true, move(from, filepath.Join(dir, name))
}

// merge fills next with both exhibits.
func (a assembly) merge(next string) error {
	if err := a.mergeSettings(next); err != nil {
		return err
	}
	placed, added, err := a.mergePictures(next)
	if err != nil {
		return err
	}
	if held := len(a.present.names); held > 0 && len(added) > 0 && held+len(added) > MaxFiles {
		return errTooMany
	}
	if err := errors.Join(a.mergeSidecars(next, placed), a.mergeRecordings(next, placed)); err != nil {
		return err
	}
	for _, name := range a.names(originalRole) {
		if _, _, err := moveOrMatch(filepath.Join(a.fetched, name), next, name); err != nil {
			return phrase.Errorf("%s cannot be copied: %w", name, files.Cause(err))
		}
	}
	return a.mergeCaptions(next, placed, added)
}

// mergeSettings fills next with the present exhibit, under the settings that will be in force.
func (a assembly) mergeSettings(next string) error {
	if a.mode == exhibit.MergePictures {
		return keep(a.present.dir, next, ".", "")
	}
	for _, name := range slices.Concat(a.names(settingsRole), a.names(languageRole)) {
		if err := move(filepath.Join(a.fetched, name), filepath.Join(next, name)); err != nil {
			return err
		}
	}
	if err := keep(a.present.dir, next, ".", a.retiredLogo(next)); err != nil {
		return err
	}
	renamed := map[string]string{}
	for key, offered := range a.house {
		name, err := a.placeHouseFile(next, offered)
		if err != nil {
			return err
		}
		if name != offered {
			renamed[key] = name
		}
	}
	return changeSettings(next, renamed)
}

// placeHouseFile returns the name that the offered logo or font gets. A logo never takes a puzzle's place, even one with its bytes.
func (a assembly) placeHouseFile(next, offered string) (name string, err error) {
	from := filepath.Join(a.fetched, offered)
	if settings.IsFontFile(offered) {
		name, _, err = moveOrMatch(from, next, offered)
		return name, err
	}
	name = freeName(next, offered)
	return name, move(from, filepath.Join(next, name))
}

// mergeCaptions gives next the rows of both exhibits. placed and added are from mergePictures.
func (a assembly) mergeCaptions(next string, placed map[string]string, added []string) error {
	kept := a.present
	kept.dir = next
	order := kept.captions().Names()
	if a.takesSettings() && a.codePage != a.current.CaptionsEncoding {
		// The offered setting comes into force, and must not change how the present sheets read.
		if err := captions.ConvertToUTF8(next, kept.with(added...).names, a.current.CaptionsEncoding); err != nil {
			return err
		}
	}
	if err := kept.disambiguate(added...); err != nil {
		return err
	}
	merged := kept.with(added...)
	offered := a.offered().captions()
	takesOrder := a.offersAll(placed)
	err := merged.edit(func(e *captions.Editor) error { return e.Merge(offered, placed, takesOrder) })
	if err != nil || takesOrder {
		return err
	}
	isAdded := setOf(added)
	for _, name := range offered.Names() {
		if isAdded[placed[name]] {
			order = append(order, placed[name])
		}
	}
	return merged.edit(func(e *captions.Editor) error {
		e.Arrange(order)
		return nil
	})
}

// offersAll reports whether the source has every present picture. A file that no import would take does not count.
func (a assembly) offersAll(placed map[string]string) bool {
	isOffered := setOf(slices.Collect(maps.Values(placed)))
	return !slices.ContainsFunc(a.present.names, func(name string) bool {
		return !isOffered[name] && checkPicture(filepath.Join(a.present.dir, name)) == nil
	})
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// mergeSidecars puts each offered sidecar beside its picture, under the name that is looked for first.
func (a assembly) mergeSidecars(next string, placed map[string]string) error {
	sidecars := a.sidecars()
	for offered, name := range placed {
		for _, sidecar := range slices.Backward(sidecars.Of(offered)) { // so that the best is the one that stays
			to := filepath.Join(next, name+strings.ToLower(filepath.Ext(sidecar)))
			_ = os.Remove(to) // if it stays, linking fails
			if err := link(filepath.Join(a.fetched, sidecar), to); err != nil {
				return phrase.Errorf("%s cannot be copied: %w", sidecar, files.Cause(err))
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
	before, _ := os.ReadFile(filepath.Join(a.present.dir, settingsFile))
	after, _ := os.ReadFile(filepath.Join(next, settingsFile))
	was, is := logoFile.namedIn(before), logoFile.namedIn(after)
	if a.house[logoFile.key] != "" || is != a.presentLogo() && was+is != "" {
		return a.presentLogo()
	}
	return ""
}

// mergePictures returns the name that each offered picture has in next, and those that are new there.
// A picture is already there if one has its bytes and its name, or what an import or export made of that.
func (a assembly) mergePictures(next string) (placed map[string]string, added []string, err error) {
	same := func(offered, kept string) bool {
		return sameBytes(filepath.Join(a.fetched, offered), filepath.Join(next, kept))
	}
	placed, unclaimed := map[string]string{}, map[string][]string{}
	for _, name := range a.present.names {
		if same(name, name) {
			placed[name] = name
		} else if captions.CanName(name) { // or it could not take the offered row
			unclaimed[family(name)] = append(unclaimed[family(name)], name)
		}
	}
	logo := a.presentLogo()
	isNamesake := namesakeTest(a.present.names, a.present.recordings)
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
		placed[name] = numbered(freeName(next, name), func(name string) bool { return isNamesake(name) || exists(filepath.Join(next, name)) })
		added = append(added, placed[name])
		if err := move(filepath.Join(a.fetched, name), filepath.Join(next, placed[name])); err != nil {
			return nil, nil, err
		}
	}
	return placed, added, nil
}
