package folder

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/settings"
)

// differenceTo says what would change if the exhibit in dir took this one's place.
func (f *Folder) differenceTo(dir string) (d exhibit.Difference) {
	toml, _ := os.ReadFile(filepath.Join(dir, settingsFile))
	otherSettings := f.settings().ForExhibit(dir, toml)
	other := New(dir, f.cacheDir, func() settings.Settings { return otherSettings })
	now, recordingsNow := f.labels()
	then, recordingsThen := other.labels()
	sameInBoth := func(a, b string) bool { return sameFile(filepath.Join(f.dir, a), filepath.Join(dir, b)) }
	nowByName, thenByName := byName(now), byName(then)

	var orderNow, orderThen []string // of the pictures that both have
	for _, label := range now {
		counterpart, stays := thenByName[label.Name]
		if !stays {
			d.Removed = append(d.Removed, label.Name)
			continue
		}
		orderNow = append(orderNow, label.Name)
		if !sameLabel(label, counterpart) || !sameInBoth(label.Name, label.Name) || !maps.EqualFunc(recordingsNow[label.Name], recordingsThen[label.Name], sameInBoth) {
			d.Changed = append(d.Changed, label.Name)
		}
	}
	for _, label := range then {
		if _, here := nowByName[label.Name]; here {
			orderThen = append(orderThen, label.Name)
		} else {
			d.Returned = append(d.Returned, label.Name)
		}
	}
	d.Order = !slices.Equal(orderNow, orderThen)
	d.Settings = !f.hasSettingsOf(other)
	return d
}

// labels is what List says of the pictures, but saves nothing.
func (f *Folder) labels() ([]captions.Label, map[string]exhibit.Recordings) {
	t := f.tree()
	labels, _, _ := captions.Read(t.dir, t.names, t.options)
	recordings, _ := matchRecordings(t.names, t.recordings)
	return labels, recordings
}

func byName(labels []captions.Label) map[string]captions.Label {
	named := make(map[string]captions.Label, len(labels))
	for _, label := range labels {
		named[label.Name] = label
	}
	return named
}

func sameLabel(a, b captions.Label) bool {
	return a.Crop == b.Crop && a.Hidden == b.Hidden && maps.Equal(a.Captions, b.Captions) && reflect.DeepEqual(a.Details, b.Details)
}

// sameFile is sameBytes, but two files that are both missing are the same too.
func sameFile(a, b string) bool { return sameBytes(a, b) || !exists(a) && !exists(b) }

// hasSettingsOf compares the settings, and the files that go with them.
func (f *Folder) hasSettingsOf(other *Folder) bool {
	ours, theirs := f.settings(), other.settings()
	for _, house := range houseFiles {
		if !sameFile(house.path(ours), house.path(theirs)) {
			return false
		}
	}
	for _, name := range slices.Concat(f.languageFiles(), other.languageFiles()) {
		if !sameFile(filepath.Join(f.dir, name), filepath.Join(other.dir, name)) {
			return false
		}
	}
	return bytes.Equal(ours.ExhibitTOML(), theirs.ExhibitTOML())
}
