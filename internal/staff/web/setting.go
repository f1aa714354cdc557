package web

import (
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// setting is a key as a form shows it.
type setting struct {
	Name        string
	Label, Help phrase.Phrase
	// Text and Was are as a flag would give them. Was is the value when the form was first shown.
	Text, Was string
	// Source is empty unless the value comes from somewhere that staff do not write to.
	Source phrase.Phrase
	Locked bool
	Err    error
	// Clash is set in place of Err if someone else has changed it meanwhile.
	Clash *clash
	// Options are for a setting that is picked, and not typed.
	Options []option
}

type option struct {
	Value  string
	Label  phrase.Phrase
	Chosen bool
}

// settingForm makes the settings of one page: as they are in force, or as they were sent and refused.
type settingForm struct {
	current settings.Settings
	sent    url.Values
	err     error
	// refused has the errors that no field has taken yet.
	refused settings.KeyErrors
}

func (x *exchange) newSettingForm(sent url.Values, err error) settingForm {
	refused, _ := errors.AsType[settings.KeyErrors](err)
	return settingForm{x.service.Settings(), sent, err, maps.Clone(refused)}
}

// setting takes the value in force, spelt as the form's controls will send it back.
func (f settingForm) setting(name, inForce string, label, help phrase.Phrase) setting {
	key, _ := settings.FindKey(name)
	source := f.current.Value(key).Source
	s := setting{Name: name, Label: label, Help: help, Text: inForce, Was: inForce, Locked: source.Flag, Err: f.refused[name]}
	delete(f.refused, name)
	switch file := filepath.Base(source.File); {
	case source.Flag:
		s.Source = phrase.New("Fixed on the command line")
	case source.File != "" && file != settings.ExhibitFile:
		s.Source = phrase.New("From %s", file)
	}
	if text, changed := changesIn(f.sent)[name]; changed {
		s.Text = text
		s.Was = f.sent.Get(wasPrefix + name)
	}
	if _, ok := errors.AsType[*staff.Clash](s.Err); ok {
		s.Err = nil
		s.Clash = &clash{Value: inForce, Label: phrase.New("%s", inForce)}
		s.Was = inForce
	}
	return s
}

// offer gives a setting its options. What is chosen comes first if that is not among them, so that it is not lost.
func (s setting) offer(values []string, label func(value string) phrase.Phrase) setting {
	chosen := strings.Split(s.Text, ", ")
	for _, value := range chosen {
		if value != "" && !slices.Contains(values, value) {
			values = append([]string{value}, values...)
		}
	}
	for _, value := range values {
		s.Options = append(s.Options, option{value, label(value), slices.Contains(chosen, value)})
	}
	if s.Clash != nil && s.Clash.Value != "" {
		var labels []phrase.Phrase
		for value := range strings.SplitSeq(s.Clash.Value, ", ") {
			labels = append(labels, label(value))
		}
		s.Clash.Label = phrase.Join(labels, ", ")
	}
	return s
}

// NeedsLook reports whether it kept the form from being saved.
func (s setting) NeedsLook() bool { return s.Err != nil || s.Clash != nil }

// First is the item of a list that visits start on.
func (s setting) First() string {
	first, _, _ := strings.Cut(s.Text, ", ")
	return first
}

// changesIn returns the settings that a form has changed, as flags would give them: those that have no was. field, or differ from it.
func changesIn(form url.Values) map[string]string {
	changes := map[string]string{}
	for field := range form {
		name := strings.TrimPrefix(field, wasPrefix) // a list with nothing ticked sends only that
		key, err := settings.FindKey(name)
		isDate := settings.IsExceptionKey(name) && strings.Count(name, ".") == 1 // saving refuses a wrong one
		if !isDate && (err != nil || key.Name != name) {
			continue
		}
		was := form.Get(wasPrefix + name)
		if text := entered(name, was, form); !form.Has(wasPrefix+name) || key.Literal(text) != key.Literal(was) {
			changes[name] = text
		}
	}
	if date := form.Get(newExceptionDate); date != "" {
		changes[settings.ExceptionKey(settings.Date(date))] = entered(newException, "", form)
	}
	return changes
}

// saveSettingsIn refuses the machine's settings but for the dates' hours, as a mistake on a phone could make it unusable.
func (x *exchange) saveSettingsIn(changes map[string]string) error {
	was, refused := map[string]string{}, settings.KeyErrors{}
	for name := range changes {
		if key, _ := settings.FindKey(name); key.Fixed || key.Scope != settings.Exhibit && !settings.IsExceptionKey(name) {
			refused[name] = phrase.Errorf("it is the machine’s setting, and cannot be changed on this page")
		}
		if x.PostForm.Has(wasPrefix + name) {
			was[name] = x.PostForm.Get(wasPrefix + name)
		}
	}
	if len(refused) > 0 {
		return refused
	}
	return x.service.ChangeSettings(x.Context(), changes, was)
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

// unmarked returns why the form was refused, where no field says so. It is for when the page has been made.
func (f settingForm) unmarked() []phrase.Phrase {
	switch {
	case f.err != nil && f.refused == nil:
		return []phrase.Phrase{phrase.Of(f.err)}
	case len(f.refused) > 0:
		return []phrase.Phrase{f.refused.Phrase()}
	}
	return nil
}

// savedNotice says whether the settings that were saved are in use.
func (x *exchange) savedNotice(changes map[string]string) notice {
	done := notice{Text: phrase.New("Saved, and in use on the kiosk."), Saved: []string{x.URL.Path}}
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
