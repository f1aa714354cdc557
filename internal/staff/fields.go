package staff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/words/phrase"
)

// MaxCaption is the most characters in a title, a credit or a description.
const MaxCaption = captions.MaxCaption

// MaxLink is the most characters in a link.
const MaxLink = captions.MaxLink

// FieldName is one thing that can be said of a picture.
type FieldName string

// The fields of a picture's form. The first six have a value in each language.
const (
	FieldTitle       FieldName = "title"
	FieldCredit      FieldName = "credit"
	FieldDescription FieldName = "description"
	FieldWhere       FieldName = "where"
	FieldLink        FieldName = "link"
	FieldAlt         FieldName = "alt"
	FieldCrop        FieldName = "crop"   // as exhibit.ParseCrop reads it
	FieldPlace       FieldName = "place"  // from 1; any beyond an end stands for that end
	FieldHidden      FieldName = "hidden" // "true" or "false"

	// A detail's form has these, a title and a description.
	FieldX FieldName = "x"
	FieldY FieldName = "y"
)

// Field is one input of a picture's form.
type Field struct {
	Name FieldName
	// Language is "" for the exhibit's own.
	Language string
}

// String names it as a sheet names its column, such as title_ja.
func (f Field) String() string { return strings.TrimSuffix(string(f.Name)+"_"+f.Language, "_") }

// FieldChange is a Field as a form sends it.
type FieldChange struct {
	Field
	// Was is what the form first showed. nil stands for whatever is stored.
	Was *string
	Now string
}

// FieldErrors is the error for a form that was refused. Each error reads well beside its field.
type FieldErrors map[Field]error //nolint:errname // there are several

func (e FieldErrors) Error() string { return e.Phrase().String() }

// Phrase implements phrase.Phraser.
func (e FieldErrors) Phrase() phrase.Phrase {
	var lines []phrase.Phrase
	for _, field := range slices.SortedFunc(maps.Keys(e), func(a, b Field) int { return cmp.Compare(a.String(), b.String()) }) {
		lines = append(lines, phrase.New("%s: %v", field.String(), e[field]))
	}
	return phrase.Join(lines, "\n")
}

// Clash is the error for a field that somebody else has changed to something else since the form was shown.
type Clash struct { //nolint:errname // it is an outcome that staff are shown, more than a failure
	// Stored is the field's value now. As the change's Was, it lets the change through.
	Stored string
}

func (c *Clash) Error() string { return c.Phrase().String() }

// Phrase implements phrase.Phraser.
func (c *Clash) Phrase() phrase.Phrase {
	if c.Stored == "" {
		return phrase.New("somebody else has cleared it meanwhile")
	}
	return phrase.New("somebody else has changed it meanwhile, to “%s”", c.Stored)
}
