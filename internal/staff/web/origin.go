package web

import (
	"maps"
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

// origins are those of a picture's fields.
type origins map[exhibit.Field]exhibit.Origin

func (all origins) field(f *form, key exhibit.Field, stored string, label phrase.Phrase) field {
	made := f.field(key.String(), stored, label)
	made.Origin = origin{all[key], key.Name}
	made.HandBack = all.handsBack(f, key)
	return made
}

// handsBack reports whether a form has ticked a field. One that was also typed in keeps what was typed.
func (all origins) handsBack(f *form, key exhibit.Field) bool {
	_, isTyped := f.changes[key.String()]
	isTicked := slices.Contains(f.sent[handBackField], key.String()) || slices.Contains(f.sent[handBackField], "all")
	return isTicked && !isTyped && !f.keepsTheirs(key.String()) && all[key].CanHandBack()
}

func (all origins) handBacks(f *form) (changes []staff.FieldChange) {
	for key := range all {
		if all.handsBack(f, key) {
			changes = append(changes, staff.FieldChange{Field: key, Was: f.was(key.String()), HandBack: true})
		}
	}
	return changes
}

func (all origins) canHandBackSeveral() bool {
	return len(slices.DeleteFunc(slices.Collect(maps.Values(all)), func(o exhibit.Origin) bool { return !o.CanHandBack() })) > 1
}
