package staff

import (
	"cmp"
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// A picture's form has these besides the fields of its label, and a detail's has the last two.
const (
	FieldPlace  exhibit.FieldName = "place"  // from 1; any beyond an end stands for that end
	FieldHidden exhibit.FieldName = "hidden" // "true" or "false"
	FieldX      exhibit.FieldName = "x"
	FieldY      exhibit.FieldName = "y"
)

// FieldChange is a Field as a form sends it.
type FieldChange struct {
	exhibit.Field
	// Was is what the form first showed. nil stands for whatever is stored.
	Was *string
	Now string
	// HandBack drops staff's edit in place of making one, so that the sheets decide the field again.
	HandBack bool
}

// FieldErrors is the error for a form that was refused. Each error reads well beside its field.
type FieldErrors map[exhibit.Field]error //nolint:errname // there are several

func (e FieldErrors) Error() string { return e.Phrase().String() }

// Phrase implements phrase.Phraser.
func (e FieldErrors) Phrase() phrase.Phrase {
	var lines []phrase.Phrase
	for _, field := range slices.SortedFunc(maps.Keys(e), func(a, b exhibit.Field) int { return cmp.Compare(a.String(), b.String()) }) {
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
