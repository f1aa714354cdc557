package transfer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// Review is what an import does, for staff to see before visitors do. Pictures are by their names afterwards.
type Review struct {
	exhibit.Contents
	Mode exhibit.ImportMode
	// Obstacle, if it is set, is why it cannot be accepted as it is.
	Obstacle error

	// Sheets are those with captions. CodePage is the one that any which is not Unicode has been read in.
	Sheets   []*sheet.Sheet
	CodePage files.CodePage
	// Labels are those of the first few pictures that it brings or changes.
	Labels []Label

	Added, Removed, Hidden, Shown []string
	Changes                       []Change
	IsReordered                   bool
	// Repeats are the cells that are not used unless they are Taken, since they have a value that has been replaced on the kiosk.
	Repeats []Change

	// Problems are with the sheets. Unlabelled are the pictures that have no row in them.
	Problems   []sheet.Problem
	Unlabelled []string
	// LeftOut says why, for the first of the Others.
	LeftOut []error
}

// Label is a picture's, in the exhibit's own language.
type Label struct {
	Picture string
	exhibit.Caption
}

// CellID is one field of one picture.
type CellID struct {
	Picture string
	Field   exhibit.Field
}

// Hiding is the Field of a Repeat that would show a hidden picture.
var Hiding = exhibit.Field{Name: "hidden"}

// Change is of a value.
type Change struct {
	CellID
	Was, Now string
}

// ChangesPictures is false if visitors would see the same ones, with the same labels.
func (r Review) ChangesPictures() bool {
	return len(r.Added)+len(r.Removed)+len(r.Hidden)+len(r.Shown)+len(r.Changes) > 0 || r.IsReordered
}

// TakesSettings reports whether the source's replace the exhibit's.
func (r Review) TakesSettings() bool { return r.Settings && r.Mode != exhibit.Add }

const labelsShown = 3

func (a *assembly) review(next *folder.Listing) Review {
	r := Review{Contents: a.Contents, Mode: a.Request.Mode, CodePage: a.codePage(), Repeats: a.repeats, LeftOut: slices.Clone(a.leftOut)}
	if a.Settings && !r.TakesSettings() {
		r.Others++
		r.LeftOut = append(r.LeftOut, phrase.Errorf("%s: %w", settings.ExhibitFile, phrase.Errorf("its settings were not asked for")))
	}
	r.addSheets(a.labels)
	before := a.present
	if r.Mode == exhibit.New {
		before = &folder.Listing{Exhibit: &catalogue.Exhibit{}}
	}
	affected := r.compare(before, next)

	came := map[string]bool{}
	for _, name := range a.placed {
		came[name] = true
	}
	var labelled []*catalogue.Picture
	for _, p := range next.Pictures {
		if len(a.rowsOf(p.Name)) > 0 {
			labelled = append(labelled, p)
		} else if len(r.Sheets) > 0 && (came[p.Name] || len(came) == 0) {
			r.Unlabelled = append(r.Unlabelled, p.Name)
		}
	}
	languages := a.current.CaptionLanguages()
	if r.TakesSettings() {
		languages = a.own.CaptionLanguages()
	}
	if slices.ContainsFunc(r.Sheets, func(s *sheet.Sheet) bool { return s.IsDownload }) {
		labelled = nil // staff know those
	}
	for _, p := range slices.Concat(affected, labelled) {
		label := Label{p.Name, p.Captions.In(languages[0], languages...)}
		if len(r.Labels) < labelsShown && p.HiddenBy == exhibit.Shown && label.Caption != (exhibit.Caption{}) && !slices.Contains(r.Labels, label) {
			r.Labels = append(r.Labels, label)
		}
	}
	return r
}

func (r *Review) addSheets(all []*sheet.Labels) {
	isAnyRead := false
	for _, labels := range all {
		r.Problems = append(r.Problems, labels.Problems...)
		for _, s := range labels.Sheets {
			if len(s.Columns) > 0 {
				r.Sheets = append(r.Sheets, s)
			}
			if s.Refusal != nil { // nobody can tell which pictures it hides
				r.Obstacle = sheet.Problem{File: s.File, Err: s.Refusal}
			}
			isAnyRead = isAnyRead || !s.Unreadable
		}
	}
	if r.Obstacle == nil && !isAnyRead && r.Pictures == 0 && !r.TakesSettings() && len(r.Problems) > 0 {
		r.Obstacle = r.Problems[len(r.Problems)-1]
	}
}

// compare returns the pictures that are added or changed.
func (r *Review) compare(before, next *folder.Listing) (affected []*catalogue.Picture) {
	var kept, wereKept []string
	for _, p := range next.Pictures {
		old := before.Picture(p.Name)
		isHidden := p.HiddenBy != exhibit.Shown
		if old == nil || old.Size != p.Size {
			r.Added = append(r.Added, p.Name)
			affected = append(affected, p)
			if isHidden {
				r.Hidden = append(r.Hidden, p.Name)
			}
			continue
		}
		kept = append(kept, p.Name)
		switch wasHidden := old.HiddenBy != exhibit.Shown; {
		case isHidden && !wasHidden:
			r.Hidden = append(r.Hidden, p.Name)
		case wasHidden && !isHidden:
			r.Shown = append(r.Shown, p.Name)
		}
		if changes := changesOf(p.Name, before.Values(old), next.Values(p)); len(changes) > 0 {
			r.Changes = append(r.Changes, changes...)
			affected = append(affected, p)
		}
	}
	for _, old := range before.Pictures {
		if p := next.Picture(old.Name); p == nil || p.Size != old.Size {
			r.Removed = append(r.Removed, old.Name)
		} else {
			wereKept = append(wereKept, old.Name)
		}
	}
	r.IsReordered = !slices.Equal(kept, wereKept)
	return affected
}

func changesOf(picture string, was, now exhibit.Values) (changes []Change) {
	both := maps.Clone(was)
	maps.Copy(both, now)
	for field := range both {
		if was[field] != now[field] {
			changes = append(changes, Change{CellID{picture, field}, was[field], now[field]})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int {
		rank := func(c Change) uint { return uint(slices.Index(exhibit.CaptionFields, c.Field.Name)) } // any other comes last
		return cmp.Or(cmp.Compare(a.Field.Language, b.Field.Language), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Field.Name, b.Field.Name))
	})
	return changes
}

// Effect is the same for two Reviews that would do the same to the pictures.
func (r Review) Effect() exhibit.Sum {
	sum, _ := exhibit.SumOf(strings.NewReader(fmt.Sprint(r.Added, r.Removed, r.Hidden, r.Shown, r.Changes, r.Repeats)))
	return sum
}
