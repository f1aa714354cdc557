package staff

import (
	"context"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// Subject is the picture that a form is about.
type Subject struct {
	Name string
	// File is the picture's when the form was shown, or "" for whichever has the name now.
	File exhibit.FileID
}

// ErrAnotherPicture is the error for a Subject whose name has gone to another file. It is an fs.ErrNotExist.
var ErrAnotherPicture = phrase.Errorf("another picture has taken its name: %w", fs.ErrNotExist)

func (e *Exhibit) editPicture(ctx context.Context, subject Subject, change func(*catalogue.Draft, *catalogue.Picture) error) error {
	return e.edit(ctx, func(d *catalogue.Draft) error {
		found, err := d.Find(subject.Name)
		if err != nil {
			return err
		}
		if subject.File != "" && subject.File != found[0].ID {
			return ErrAnotherPicture
		}
		return change(d, found[0])
	})
}

// SavePicture saves the fields that were changed in a form, in one write, and leaves the
// others as they are stored. If any is refused, none is saved, and the error is a FieldErrors.
func (e *Exhibit) SavePicture(ctx context.Context, subject Subject, changes ...FieldChange) error {
	return e.editPicture(ctx, subject, func(d *catalogue.Draft, p *catalogue.Picture) error {
		d.Confirm(p)
		return applyAll(changes, func(c FieldChange) error { return applyToPicture(d, p, c) })
	})
}

var errNoField = phrase.Errorf("there is no such field")

// applyAll returns a FieldErrors if any change is refused.
func applyAll(changes []FieldChange, apply func(FieldChange) error) error {
	refused := FieldErrors{}
	for _, change := range changes {
		if err := apply(change); err != nil {
			refused[change.Field] = err
		}
	}
	if len(refused) > 0 {
		return refused
	}
	return nil
}

func applyToPicture(d *catalogue.Draft, p *catalogue.Picture, c FieldChange) error {
	if c.HandBack {
		return handBack(d, p, c)
	}
	switch c.Name {
	case FieldHidden:
		wasHidden := p.HiddenBy != exhibit.Shown
		hidden := wasHidden
		err := merge(&hidden, c, parseHidden)
		if hidden != wasHidden {
			d.SetHidden(p, hidden)
		}
		return err
	case FieldPlace: // which finds no clash, since moving any picture changes the places of others
		place, changed, err := entered(c, parsePlace)
		if changed {
			d.Move(p, place-1)
		}
		return err
	}
	values := d.Values(p)
	field, err := applyToValues(values, c)
	if err == nil {
		d.Set(p, field, values[field])
	}
	return err
}

func handBack(d *catalogue.Draft, p *catalogue.Picture, c FieldChange) error {
	if stored := d.Values(p)[c.Field]; c.Was != nil && plain.Paragraphs(*c.Was) != stored {
		return &Clash{Stored: stored}
	}
	d.HandBack(p, c.Field)
	return nil
}

// applyToValues returns the field under the name that it is stored by.
func applyToValues(values exhibit.Values, c FieldChange) (field exhibit.Field, err error) {
	parse, known := parsers[c.Name]
	if !known {
		return field, errNoField
	}
	field.Name = c.Name
	if field.Language, err = sheet.LanguageKey(c.Language); err != nil {
		return field, err
	}
	value := values[field]
	err = merge(&value, c, parse)
	values.Set(field, value)
	return field, err
}

// parsers give a value as it is stored. A text is tidied even if it is refused.
var parsers = map[exhibit.FieldName]func(string) (string, error){
	exhibit.FieldTitle: parseLine, exhibit.FieldCredit: parseLine, exhibit.FieldWhere: parseLine, exhibit.FieldAlt: parseLine,
	exhibit.FieldDescription: parseParagraphs, exhibit.FieldLink: parseLink, exhibit.FieldCrop: parseCrop,
}

func parseParagraphs(text string) (string, error) {
	text = plain.Paragraphs(text)
	return text, sheet.CheckText(text)
}

func parseLine(text string) (string, error) {
	text = plain.OneLine(plain.Paragraphs(text))
	return text, sheet.CheckText(text)
}

func parseLink(text string) (string, error) {
	text = plain.OneLine(plain.Paragraphs(text))
	return exhibit.ParseLink(text)
}

func parseCrop(text string) (string, error) {
	crop, err := exhibit.ParseCrop(strings.TrimSpace(text))
	return crop.String(), err
}

// entered returns a field's value, and whether that is valid and differs from what the form showed.
func entered[T comparable](c FieldChange, parse func(string) (T, error)) (now T, changed bool, err error) {
	if c.Was != nil && *c.Was == c.Now {
		return now, false, nil // even if it could not be entered
	}
	now, err = parse(c.Now)
	if err != nil || c.Was == nil {
		return now, err == nil, err
	}
	was, wasErr := parse(*c.Was)
	same := wasErr == nil && was == now
	return now, !same, nil
}

// merge makes one change to a stored value, unless that is no longer what the form showed.
func merge[T comparable](stored *T, c FieldChange, parse func(string) (T, error)) error {
	now, changed, err := entered(c, parse)
	if !changed || now == *stored {
		return err
	}
	if c.Was != nil {
		text := fmt.Sprint(*stored)
		// Both are parsed, to be spelt alike. Either may be a text that could not be entered.
		was, _ := parse(*c.Was)
		is, _ := parse(text)
		if was != is {
			return &Clash{Stored: text}
		}
	}
	*stored = now
	return nil
}

func parseHidden(text string) (bool, error) {
	hidden, err := strconv.ParseBool(text)
	if err != nil {
		return false, phrase.Errorf("%q is not true or false", suggest.Clip(text))
	}
	return hidden, nil
}

// parsePlace takes the wide digits of a Japanese or Chinese keyboard too.
func parsePlace(text string) (int, error) {
	place, err := strconv.Atoi(strings.TrimSpace(norm.NFKC.String(text)))
	if err != nil {
		return 0, phrase.Errorf("%q is not a whole number", suggest.Clip(text))
	}
	return max(1, place), nil
}
