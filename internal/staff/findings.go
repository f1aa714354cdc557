package staff

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/words/phrase"
)

// Finding is one kind of thing that an import does, or leaves undone.
type Finding struct {
	Label phrase.Phrase
	Count int
	// Items are the first of them.
	Items []phrase.Phrase
	// IsShortfall is set for what it leaves undone.
	IsShortfall bool
}

// maxItems is how many of a Finding's are listed.
const maxItems = 500

// Findings puts a Review into words. It leaves out the kinds of which there are none.
func Findings(r Review) (all []Finding) {
	var changes []phrase.Phrase
	for _, c := range r.Changes[:min(len(r.Changes), maxItems)] {
		changes = append(changes, DescribeChange(c))
	}
	var mistakes, unmatched []sheet.Problem
	for _, p := range r.Problems {
		if p.HasNoPicture {
			unmatched = append(unmatched, p)
		} else {
			mistakes = append(mistakes, p)
		}
	}
	rows := len(unmatched)
	for _, s := range r.Sheets {
		unmatched = append(unmatched, s.UnmatchedRows...)
		rows += s.Unmatched
	}
	all = []Finding{
		{phrase.New("New pictures"), len(r.Added), itemsOf(r.Added), false},
		{phrase.New("Changes to labels"), len(r.Changes), changes, false},
		{phrase.New("Hidden from visitors"), len(r.Hidden), itemsOf(r.Hidden), false},
		{phrase.New("Shown again"), len(r.Shown), itemsOf(r.Shown), false},
		{phrase.New("Taken off show"), len(r.Removed), itemsOf(r.Removed), false},
		{phrase.New("Mistakes in the sheet"), len(mistakes), itemsOf(mistakes), true},
		{phrase.New("Rows with no picture"), rows, itemsOf(unmatched), true},
		{phrase.New("Pictures with no row"), len(r.Unlabelled), itemsOf(r.Unlabelled), true},
		{phrase.New("Files left out"), r.Others, itemsOf(r.LeftOut), true},
	}
	return slices.DeleteFunc(all, func(f Finding) bool { return f.Count == 0 })
}

func itemsOf[T any](things []T) (items []phrase.Phrase) {
	for _, thing := range things[:min(len(things), maxItems)] {
		items = append(items, phrase.New("%v", thing))
	}
	return items
}

// Outlook says what an import does besides its Findings.
func Outlook(r Review) (all []phrase.Phrase) {
	say := func(applies bool, sentence phrase.Phrase) {
		if applies {
			all = append(all, sentence)
		}
	}
	say(r.Mode == exhibit.Replace, phrase.New("What the kiosk has now is saved under Exhibits."))
	say(r.Mode == exhibit.Replace && r.Pictures == 0, phrase.New("It has no pictures, so the kiosk goes back to those that it came with."))
	say(r.Mode.Adds() && !r.ChangesPictures(), phrase.New("No picture or label changes."))
	say(r.Mode.Adds() && r.IsReordered, phrase.New("The order changes."))
	say(r.Mode != exhibit.New && r.TakesSettings(), phrase.New("Its settings replace this exhibit's."))
	return all
}

// DescribeChange names its picture and field.
func DescribeChange(c transfer.Change) phrase.Phrase {
	name := RoleName(sheet.Role(c.Field.String()))
	const most = 120
	was, now, same := []rune(c.Was), []rune(c.Now), 0
	for same < min(len(was), len(now)) && was[same] == now[same] {
		same++
	}
	quoted := func(text string) phrase.Phrase {
		if text == "" {
			return phrase.New("(empty)")
		}
		if same > most*3/4 { // or the two would look alike
			text = "…" + string([]rune(text)[same-most/4:])
		}
		if utf8.RuneCountInString(text) > most {
			text = fmt.Sprintf("%.*s…", most, text)
		}
		return phrase.New("“%s”", plain.OneLine(text))
	}
	switch {
	case c.Field == transfer.Hiding:
		return phrase.New("%s: %v", c.Picture, phrase.New("Show"))
	case c.Field.Name == exhibit.FieldDetails:
		return phrase.New("%s: %v", c.Picture, phrase.New("Details"))
	}
	return phrase.New("%s, %v: %v in place of %v", c.Picture, name, quoted(c.Now), quoted(c.Was))
}

// Outcome says it in a sentence.
func (r ImportResult) Outcome() phrase.Phrase {
	switch {
	case r.Mode == exhibit.New:
		return phrase.New("It is saved under Exhibits, ready to be put on show.")
	case r.Mode.Adds() && !r.ChangesPictures() && !r.TakesSettings():
		return phrase.New("No picture or label has changed.")
	case len(r.Added) > 0:
		return phrase.New("The changes are in the exhibit. A new picture appears as soon as it has been prepared.")
	}
	return phrase.New("The changes are in the exhibit.")
}
