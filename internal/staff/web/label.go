package web

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// Kind is the name of a label's field, without its language.
func (f field) Kind() exhibit.FieldName { return exhibit.ParseField(f.Name).Name }

// Language is that of a label's field.
func (f field) Language() string { return exhibit.ParseField(f.Name).Language }

// Limit is the most characters of a label's field.
func (f field) Limit() int {
	if f.Kind() == exhibit.FieldLink {
		return exhibit.MaxLink
	}
	return exhibit.MaxCaption
}

var captionLabels = map[exhibit.FieldName]phrase.Phrase{
	exhibit.FieldTitle: phrase.New("Title"), exhibit.FieldCredit: phrase.New("Credit"), exhibit.FieldDescription: phrase.New("Description"),
	exhibit.FieldWhere: phrase.New("Where to find it"), exhibit.FieldLink: phrase.New("Web address, shown as a QR code"),
	exhibit.FieldAlt: phrase.New("What it looks like, for visitors who cannot see it"),
}

// readLabel returns the reading of a form with some kinds of field, in any language.
func readLabel(kinds ...exhibit.FieldName) reading {
	return func(sent url.Values, name string, _ *string) (string, bool) {
		values := sent[name]
		switch kind := exhibit.ParseField(name).Name; {
		case len(values) == 0 || !slices.Contains(kinds, kind):
			return "", false
		case kind == exhibit.FieldCrop:
			return cropIn(sent), true
		}
		return values[len(values)-1], true // a ticked box follows its unticked value
	}
}

func (f *form) labelChanges() (changes []staff.FieldChange) {
	for _, name := range slices.Sorted(maps.Keys(f.changes)) {
		changes = append(changes, staff.FieldChange{Field: exhibit.ParseField(name), Was: f.was(name), Now: f.changes[name]})
	}
	return changes
}

// captionForm is a picture's or a detail's words in one language.
type captionForm struct {
	Tag      string
	Language phrase.Phrase
	// Fields start with the title.
	Fields  []field
	Lacking bool
}

// NeedsLook reports whether any field was refused, or is not saved.
func (c captionForm) NeedsLook() bool {
	return slices.ContainsFunc(c.Fields, func(f field) bool { return f.NeedsLook() || f.IsChanged() })
}

// captionForms are those in every language.
type captionForms struct {
	Own          captionForm
	Translations []captionForm
}

// newCaptionForms has some kinds of field. origins is nil for a detail.
func (x *exchange) newCaptionForms(f *form, captions exhibit.Captions, origins origins, kinds ...exhibit.FieldName) captionForms {
	values, current := captions.Values(), x.service.Settings()
	in := func(tag string) captionForm {
		c := captionForm{Tag: tag, Language: x.service.NameOf(cmp.Or(tag, current.OwnLanguage())), Lacking: staff.LacksTranslation(captions, tag)}
		for _, kind := range kinds {
			key := exhibit.Field{Name: kind, Language: tag}
			c.Fields = append(c.Fields, origins.field(f, key, values[key], captionLabels[kind]))
		}
		return c
	}
	// A language that was taken off offer while the form was open keeps its text.
	tags := slices.Concat(current.Translations(), slices.Sorted(maps.Keys(captions)))
	for _, name := range slices.Sorted(maps.Keys(f.changes)) {
		tags = append(tags, exhibit.ParseField(name).Language)
	}
	const mostLanguages = 100
	forms := captionForms{Own: in("")}
	for i, tag := range tags {
		if tag != "" && slices.Index(tags, tag) == i && len(forms.Translations) < mostLanguages {
			forms.Translations = append(forms.Translations, in(tag))
		}
	}
	return forms
}
