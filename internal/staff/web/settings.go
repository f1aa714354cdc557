package web

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
)

type settingsPage struct {
	Sections []section
	Problems []staff.Problem
}

type section struct {
	Name   string
	Fields []field
}

// field is a key as the form shows it.
type field struct {
	settings.Key
	Label, Text, Source string
	// Was is the value when the form was first shown. Only what staff change from it is saved.
	Was    string
	Locked bool
	// Input is the type of its <input>, unless it has Choices.
	Input   string
	Choices []choice
}

type choice struct {
	Value  string
	Chosen bool
}

// exhibitKeys leaves out the machine's, which a mistake on a phone could make unusable.
func exhibitKeys() []settings.Key {
	return slices.DeleteFunc(slices.Clone(settings.Keys), func(k settings.Key) bool { return k.Scope != settings.Exhibit || k.Fixed })
}

// settingsPage shows the values in force, or those of a form that was refused.
func (s *Server) settingsPage(form url.Values) settingsPage {
	p := settingsPage{Problems: s.service.Status().ProblemsWith(staff.TopicSettings)}
	current := s.service.Settings()
	for _, key := range exhibitKeys() {
		value := current.Value(key)
		sectionName, name := key.Split()
		f := field{Key: key, Label: word(name), Text: value.Text, Was: value.Text, Source: describe(value.Source), Locked: value.Source.Flag}
		if text, sent := entered(key, form); sent {
			f.Text, f.Was = text, form.Get("was."+key.Name)
		}
		f.chooseControl()
		if len(p.Sections) == 0 || p.Sections[len(p.Sections)-1].Name != sectionName {
			p.Sections = append(p.Sections, section{Name: sectionName})
		}
		last := &p.Sections[len(p.Sections)-1]
		last.Fields = append(last.Fields, f)
	}
	return p
}

func (f *field) chooseControl() {
	switch {
	case f.Kind == settings.Switch:
		f.Choices = []choice{{"true", f.Text == "true"}, {"false", f.Text != "true"}}
	case len(f.Options) > 0:
		chosen := strings.FieldsFunc(strings.ToLower(f.Text), func(r rune) bool { return r == ',' || r == ' ' })
		for _, option := range slices.Concat(chosen, f.Options) { // in the order that they are offered
			if c := (choice{option, slices.Contains(chosen, option)}); !slices.Contains(f.Choices, c) {
				f.Choices = append(f.Choices, c)
			}
		}
	case f.Kind == settings.Number:
		f.Input = "number"
	case strings.HasPrefix(f.Default, "#") && strings.HasPrefix(f.Text, "#") && len(f.Text) == len("#rrggbb"):
		f.Input = "color" // which cannot hold a colour's name
	default:
		f.Input = "text"
	}
}

// Several reports whether it has Choices of which more than one may be chosen.
func (f field) Several() bool { return f.Kind == settings.List && len(f.Choices) > 0 }

func describe(source settings.Source) string {
	switch {
	case source.Flag:
		return "Fixed on the command line"
	case source.File == "":
		return "Default"
	}
	return "From " + filepath.Base(source.File)
}

// entered returns a key's value in a form, as a flag would give it.
func entered(key settings.Key, form url.Values) (text string, sent bool) {
	values := slices.Clone(form[key.Name])
	if i := slices.Index(values, form.Get("first."+key.Name)); i > 0 {
		values = slices.Concat(values[i:i+1], values[:i], values[i+1:])
	}
	return strings.Join(values, ", "), form.Has("was." + key.Name)
}

func (s *Server) showSettings(x *exchange) error { return x.show("settings", s.settingsPage(nil)) }

func (s *Server) saveSettings(x *exchange) error {
	changes := map[string]string{}
	for _, key := range exhibitKeys() {
		if text, sent := entered(key, x.PostForm); sent && key.Literal(text) != key.Literal(x.PostFormValue("was."+key.Name)) {
			changes[key.Name] = text
		}
	}
	if err := s.service.SetSettings(x.Context(), changes); err != nil {
		return x.showAgain("settings", s.settingsPage(x.PostForm), err)
	}
	return x.finish("/settings", notice{Text: "Saved, and in use on the kiosk."}, nil)
}
