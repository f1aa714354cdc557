package web

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// wasPrefix names the hidden twin of a field, which has the value that the form first showed.
// Only what differs from that is saved, so what others have changed meanwhile is left alone.
const wasPrefix = "was."

// pictureField is one input of the form.
type pictureField struct {
	exhibit.Field
	Label     phrase.Phrase
	Text, Was string
	Err       error
	// Clash is set in place of Err if someone else has changed the field meanwhile.
	Clash *clash
	// Origin is where the stored value comes from, and HandBack whether the form asks to drop staff's edit.
	Origin   origin
	HandBack bool
}

// clash is the value that someone else has saved. Saving again means to replace it.
type clash struct {
	Value string
	Label phrase.Phrase
	// Input is the field that it can be put in, if that is one of text.
	Input string
}

// NeedsLook reports whether it kept the form from being saved.
func (f *pictureField) NeedsLook() bool { return f.Err != nil || f.Clash != nil }

// Input names it as captions.csv names its column.
func (f *pictureField) Input() string { return f.String() }

// Limit is the most characters of a caption's field.
func (f *pictureField) Limit() int {
	if f.Name == exhibit.FieldLink {
		return exhibit.MaxLink
	}
	return exhibit.MaxCaption
}

func newPictureField(name exhibit.FieldName, language string, label phrase.Phrase, stored string) *pictureField {
	return &pictureField{Field: exhibit.Field{Name: name, Language: language}, Label: label, Text: stored, Was: stored}
}

// captionForm is the caption in one language.
type captionForm struct {
	Tag      string
	Language phrase.Phrase
	// Fields start with the title.
	Fields  pictureFields
	Lacking bool
}

// NeedsLook reports whether any field was refused, or has text that is not saved.
func (c captionForm) NeedsLook() bool {
	return slices.ContainsFunc(c.Fields, func(f *pictureField) bool { return f.NeedsLook() || f.Text != f.Was || f.HandBack })
}

func languagesIn(form url.Values) (tags []string) {
	const most = 100
	for _, name := range slices.Sorted(maps.Keys(form)) {
		if tag, ok := strings.CutPrefix(name, wasPrefix+"title_"); ok && len(tags) < most {
			tags = append(tags, tag)
		}
	}
	return tags
}

// fill takes what was sent in the form, and returns it as changes. A field that was not touched goes on showing what is stored.
func (fields pictureFields) fill(form url.Values) (changes []staff.FieldChange) {
	for _, f := range fields {
		values := form[f.Input()]
		if len(values) == 0 {
			continue
		}
		change := staff.FieldChange{Field: f.Field, Now: values[len(values)-1]} // a ticked box follows its unticked value
		if f.Name == exhibit.FieldCrop {
			change.Now = cropIn(form)
		}
		if form.Has(wasPrefix + f.Input()) {
			change.Was = new(form.Get(wasPrefix + f.Input()))
			if *change.Was == change.Now {
				continue
			}
			f.Was = *change.Was
		}
		f.Text = change.Now
		changes = append(changes, change)
	}
	return changes
}

// mark puts each refusal beside its field.
func (fields pictureFields) mark(refused staff.FieldErrors) {
	for _, f := range fields {
		f.Err = refused[f.Field]
		theirs, ok := errors.AsType[*staff.Clash](f.Err)
		if !ok {
			continue
		}
		f.Err = nil
		f.Was = theirs.Stored
		f.Clash = &clash{Value: theirs.Stored, Label: phrase.New("%s", theirs.Stored), Input: f.Input()}
		if f.Name == exhibit.FieldCrop {
			f.Clash = &clash{Value: theirs.Stored, Label: cropLabel(theirs.Stored)}
		}
	}
}

// pictureFields are all the inputs of a form.
type pictureFields []*pictureField

// captionForms are a picture's or a detail's words, in every language.
type captionForms struct {
	Own          captionForm
	Translations []captionForm
}

// newCaptionForms takes the fields of one language from fieldsOf, and form as it was sent, if it was.
func (x *exchange) newCaptionForms(captions exhibit.Captions, form url.Values, fieldsOf func(tag string, c exhibit.Caption) pictureFields) captionForms {
	in := func(tag string) captionForm {
		return captionForm{Tag: tag, Language: x.languageName(tag), Lacking: staff.LacksTranslation(captions, tag), Fields: fieldsOf(tag, captions[tag])}
	}
	forms := captionForms{Own: in("")}
	// The first language is the exhibit's own. One that was taken off offer while the form was open keeps its text.
	for _, tag := range slices.Concat(x.service.Settings().Languages[1:], slices.Sorted(maps.Keys(captions)), languagesIn(form)) {
		if tag != "" && !slices.ContainsFunc(forms.Translations, func(c captionForm) bool { return c.Tag == tag }) {
			forms.Translations = append(forms.Translations, in(tag))
		}
	}
	return forms
}

// fields returns some other fields, followed by those of every language.
func (c captionForms) fields(others ...*pictureField) pictureFields {
	fields := slices.Concat(others, c.Own.Fields)
	for _, translation := range c.Translations {
		fields = append(fields, translation.Fields...)
	}
	return fields
}

// keepSent shows a form as it was sent, when nothing is stored for it any more.
func (fields pictureFields) keepSent(form url.Values) {
	for _, f := range fields {
		f.Was = form.Get(wasPrefix + f.Input())
		f.Text = f.Was
	}
	fields.fill(form)
}
