package staff

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// SavePicture saves the fields that were changed in a form, in one write, and leaves the
// others as they are stored. If any is refused, none is saved, and the error is a FieldErrors.
func (s *Service) SavePicture(ctx context.Context, name string, changes []FieldChange) error {
	return s.changeCaptions(ctx, func(editor *captions.Editor) error {
		label, err := editor.Label(name)
		if err != nil {
			return err
		}
		form := pictureForm{label: label}
		if err := applyAll(changes, form.apply); err != nil {
			return err
		}
		if err := editor.Edit(name, func(l *captions.Label) { *l = form.label }); err != nil {
			return err
		}
		if form.place == 0 {
			return nil
		}
		return editor.Move(name, form.place-1)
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

// pictureForm is a picture as it is stored, with the changes so far.
type pictureForm struct {
	label captions.Label
	place int // 0 to stay where it is
}

func (f *pictureForm) apply(c FieldChange) error {
	switch c.Name {
	case FieldTitle, FieldCredit, FieldDescription, FieldWhere, FieldLink, FieldAlt:
		return applyCaption(f.label.Captions, c)
	case FieldCrop:
		return merge(&f.label.Crop, c, parseCrop)
	case FieldHidden:
		return merge(&f.label.Hidden, c, parseHidden)
	case FieldPlace:
		return f.applyPlace(c)
	}
	return errNoField
}

func applyCaption(all exhibit.Captions, c FieldChange) error {
	language, err := captions.LanguageKey(c.Language)
	if err != nil {
		return err
	}
	stored := all[language]
	caption := stored
	switch c.Name {
	case FieldTitle:
		err = merge(&caption.Title, c, parseCaption(captions.Line))
	case FieldCredit:
		err = merge(&caption.Credit, c, parseCaption(captions.Line))
	case FieldWhere:
		err = merge(&caption.Where, c, parseCaption(captions.Line))
	case FieldAlt:
		err = merge(&caption.Alt, c, parseCaption(captions.Line))
	case FieldLink:
		err = merge(&caption.Link, c, parseLink)
	default:
		err = merge(&caption.Description, c, parseCaption(captions.Paragraphs))
	}
	if caption != stored {
		all[language] = caption
	}
	return err
}

// applyPlace finds no clash, since moving any picture changes the places of others.
func (f *pictureForm) applyPlace(c FieldChange) error {
	now, changed, err := entered(c, parsePlace)
	if changed {
		f.place = now
	}
	return err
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

// parseCaption returns a parser whose text is tidied even if it is refused.
func parseCaption(tidy func(string) string) func(string) (string, error) {
	return func(text string) (string, error) {
		text = tidy(text)
		return text, captions.CheckCaption(text)
	}
}

func parseLink(text string) (string, error) {
	text = captions.Line(text)
	return text, captions.CheckLink(text)
}

func parseCrop(text string) (exhibit.Crop, error) {
	return exhibit.ParseCrop(cmp.Or(strings.TrimSpace(text), exhibit.Centre.String()))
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
