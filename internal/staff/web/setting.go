package web

import (
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// setting is field for a key. It takes the value in force, spelt as the form's controls will send it back.
func (x *exchange) setting(f *form, name, inForce string, label phrase.Phrase) field {
	key, _ := settings.FindKey(name)
	s, source := f.field(name, inForce, label), x.service.Settings().Value(key).Source
	s.Locked = source.Flag
	switch {
	case source.Flag:
		s.Source = phrase.New("Fixed by whoever installed the kiosk")
	case source.File != "" && filepath.Base(source.File) != settings.ExhibitFile:
		s.Source = phrase.New("Set by whoever installed the kiosk")
	}
	return s
}

// readSetting gives a value as a flag would.
func readSetting(sent url.Values, name string, was *string) (string, bool) {
	key, err := settings.FindKey(name)
	isDate := settings.IsExceptionKey(name) && strings.Count(name, ".") == 1 // saving refuses a wrong one
	if !isDate && (err != nil || key.Name != name) {
		return sent.Get(name), name == zoneField && sent.Get(name) != ""
	}
	text := entered(name, sent.Get(wasPrefix+name), sent)
	if was != nil && key.Literal(text) == key.Literal(*was) {
		return *was, true
	}
	return text, true
}

// entered returns a key's value in a form.
func entered(name, was string, form url.Values) string {
	if hours, timed := hoursIn(name, form); timed && (name == newException || strings.HasPrefix(name, "hours.")) {
		return hours
	}
	values := slices.Clone(form[name])
	if first := form.Get("first." + name); first != "" {
		// Ticks have no order, so the items keep the one that they had, and new ones follow.
		order := slices.Concat([]string{first}, strings.Split(was, ", "), values)
		slices.SortStableFunc(values, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	}
	return strings.Join(values, ", ")
}

// zoneField is the one thing of the machine's that opening hours depend on.
const zoneField = "zone"

// saveSettings returns those that it was given. It refuses the machine's but for the dates' hours, as a mistake on a phone could make it unusable.
func (x *exchange) saveSettings(f *form) map[string]string {
	changes, was, refused := maps.Clone(f.changes), map[string]string{}, settings.KeyErrors{}
	delete(changes, zoneField)
	for name := range changes {
		if key, _ := settings.FindKey(name); key.Fixed || key.Scope != settings.Exhibit && !settings.IsExceptionKey(name) {
			refused[name] = phrase.Errorf("it is the machine’s setting, and cannot be changed on this page")
		}
		if seen := f.was(name); seen != nil {
			was[name] = *seen
		}
	}
	zone, storedZone := f.changes[zoneField], x.service.Machine.Zone()
	setsZone := zone != "" && zone != storedZone
	if clash := f.checkClash(zoneField, storedZone); setsZone && clash != nil {
		refused[zoneField] = clash
	}
	if len(refused) > 0 {
		f.refuse(refused)
		f.refuse(x.service.Clashes(changes, was))
		return nil
	}
	if err := x.service.ChangeSettings(x.Context(), changes, was); err != nil {
		f.refuse(err)
		return nil
	}
	f.isPartlySaved = f.isPartlySaved || len(changes) > 0
	if setsZone {
		f.refuse(x.service.Machine.SetZone(x.Context(), zone))
	}
	return changes
}

// savedNotice says whether the settings that were saved are in use.
func (x *exchange) savedNotice(changes map[string]string) notice {
	done := notice{Text: phrase.New("Saved, and in use on the kiosk.")}
	if !x.service.IsOnShow() {
		done.Text = phrase.New("Saved.")
	}
	for _, problem := range x.service.IneffectiveSettings(x.Context(), changes) {
		done.Text = phrase.New("Saved, but not all of it is in use.")
		done.Details = append(done.Details, phrase.Of(problem))
		done.Failed = true
	}
	return done
}
