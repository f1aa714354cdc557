package web

import (
	"net/url"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// handBackField names a field whose edit is to be dropped, or is "all". It may be repeated.
const handBackField = "hand_back"

// origin says where a field's value comes from.
type origin struct {
	exhibit.Origin
	field exhibit.FieldName
}

// Text is zero for a field of which nothing is said.
func (o origin) Text() phrase.Phrase {
	switch {
	case o.Kind == exhibit.FromName:
		return phrase.New("From the file’s name.")
	case o.Kind == exhibit.FromMetadata:
		return phrase.New("From the caption that came with the picture.")
	case o.Kind == exhibit.FromSheet && o.Imported:
		return phrase.New("From an imported sheet, %s.", o.Sheet)
	case o.Kind == exhibit.FromSheet:
		return phrase.New("From the sheet %s.", o.Sheet)
	case o.Kind == exhibit.FromStaff:
		return phrase.New("Edited on the kiosk.")
	case o.Kind == exhibit.LeftOver:
		return phrase.New("The sheet still describes a deleted picture of this name.")
	}
	return phrase.Phrase{}
}

// Offer says what handing the field back would do.
func (o origin) Offer() phrase.Phrase {
	switch {
	case o.Unedited == "":
		return phrase.New("Hand back to the sheet, which leaves it empty")
	case o.field == exhibit.FieldDetails:
		return phrase.New("Hand back to the sheet")
	case o.field == exhibit.FieldCrop:
		return phrase.New("Hand back to the sheet: “%v”", cropLabel(o.Unedited))
	}
	return phrase.New("Hand back to the sheet: “%v”", suggest.Clip(o.Unedited))
}

func (fields pictureFields) setOrigins(origins map[exhibit.Field]exhibit.Origin) {
	for _, f := range fields {
		f.Origin = origin{origins[f.Field], f.Name}
	}
}

// handBacks returns the changes for the fields that a form has ticked. A field that was also typed in keeps what was typed.
func (fields pictureFields) handBacks(form url.Values, typed []staff.FieldChange) (changes []staff.FieldChange) {
	ticked := form[handBackField]
	for _, f := range fields {
		isTyped := slices.ContainsFunc(typed, func(c staff.FieldChange) bool { return c.Field == f.Field })
		isTicked := slices.Contains(ticked, f.Input()) || slices.Contains(ticked, "all")
		f.HandBack = isTicked && !isTyped && f.Origin.CanHandBack()
		if !f.HandBack {
			continue
		}
		change := staff.FieldChange{Field: f.Field, HandBack: true}
		if form.Has(wasPrefix + f.Input()) {
			change.Was = new(form.Get(wasPrefix + f.Input()))
		}
		changes = append(changes, change)
	}
	return changes
}
