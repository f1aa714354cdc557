package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type reviewPage struct {
	staff.Review
	Offer    staff.OfferID
	Revision int
	Outlook  []phrase.Phrase
	Findings []staff.Finding
	Repeats  []option
	Sheets   []sheetForm
	// CodePages is empty if every sheet is Unicode.
	CodePages []option
	Letters   []string
}

// sheetForm has the roles that are in use or usual, and the rest.
type sheetForm struct {
	File         string
	Roles, Other []roleField
}

type roleField struct {
	Input   string
	Label   phrase.Phrase
	Column  staff.Column
	Columns []staff.Column
}

// columnPrefix starts a roleField's Input, which goes on with the place of its sheet and its Role.
const columnPrefix = "column."

func reviewLink(id staff.OfferID) string { return "/review?offer=" + string(id) }

// asksForReview is true of the pages' own forms. A script's import acts in one step.
func (x *exchange) asksForReview() bool { return x.PostForm.Get("review") == "true" }

func (x *exchange) goToReview(id staff.OfferID, err error) error {
	switch {
	case err != nil:
		return x.unchanged(http.StatusUnprocessableEntity, err)
	case x.scripted():
		return x.sendJSON(http.StatusOK, []resultJSON{{Link: linkIn(x.exhibit, reviewLink(id))}})
	}
	return x.redirect(reviewLink(id))
}

// finishUnseen answers an import that had no review with what that would have shown.
func (x *exchange) finishUnseen(result staff.ImportResult, err error) error {
	const mostNamed = 3
	if err != nil {
		return x.unchanged(http.StatusUnprocessableEntity, err)
	}
	done := x.imported(result)
	for _, f := range staff.Findings(result.Review) {
		done.Details = append(done.Details, phrase.New("%v: %d (%v).", f.Label, f.Count, phrase.List(f.Items, mostNamed)))
	}
	return x.succeed("/", done)
}

// imported leaves the exchange in the exhibit that has the result.
func (x *exchange) imported(result staff.ImportResult) notice {
	if x.exhibit != "" || result.Mode == exhibit.New {
		x.exhibit = result.Exhibit
	}
	x.session.uploads.clear()
	done := noticeOf(append([]phrase.Phrase{result.Outcome()}, result.Remarks...))
	if result.CanUndo {
		done.Undo = linkIn(result.Exhibit, undoPath)
	}
	return done
}

func showReview(x *exchange) error {
	p := reviewPage{Offer: staff.OfferID(x.FormValue("offer"))}
	var err error
	if p.Review, p.Revision, err = x.service.Exhibits.Review(x.Context(), p.Offer); err != nil {
		return x.finish("/", notice{}, err)
	}
	p.Outlook = staff.Outlook(p.Review)
	p.Findings = staff.Findings(p.Review)
	for _, repeat := range p.Review.Repeats[:min(len(p.Review.Repeats), maxRepeats)] {
		p.Repeats = append(p.Repeats, option{Value: repeat.Field.String() + " " + repeat.Picture, Label: staff.DescribeChange(repeat)})
	}
	for i, s := range p.Review.Sheets {
		if !s.IsDownload {
			p.Sheets = append(p.Sheets, x.newSheetForm(i, s))
		}
		p.Letters = append(p.Letters, s.Letters...)
	}
	if names := codePageNames(); len(p.Letters) > 0 {
		if !slices.Contains(names, p.CodePage.String()) {
			names = append(names, p.CodePage.String())
		}
		for _, name := range names {
			p.CodePages = append(p.CodePages, option{Value: name, Label: staff.CodePageName(name), Chosen: name == p.CodePage.String()})
		}
	}
	return x.show("review", p)
}

// maxRepeats keeps a form with them all ticked within maxForm.
const maxRepeats = 2000

func (x *exchange) newSheetForm(at int, s *staff.Sheet) sheetForm {
	form := sheetForm{File: s.File}
	columns := slices.DeleteFunc(slices.Clone(s.Columns), func(c staff.Column) bool { return c.Heading == "" })
	for _, a := range staff.Assignments(s, x.service.Settings().Translations()) {
		field := roleField{Input: fmt.Sprint(columnPrefix, at, ".", a.Role), Label: staff.RoleName(a.Role), Column: a.Column, Columns: columns}
		if a.IsProminent() {
			form.Roles = append(form.Roles, field)
		} else {
			form.Other = append(form.Other, field)
		}
	}
	return form
}

func answerReview(x *exchange) error {
	all, id := x.service.Exhibits, staff.OfferID(x.FormValue("offer"))
	action := x.FormValue("action")
	if action == "cancel" {
		all.Discard(id)
		return x.finish("/", notice{Text: phrase.New("Nothing was changed.")}, nil)
	}
	if err := x.takeChoices(id); err != nil {
		return x.finish("/", notice{}, err)
	}
	if action != "accept" {
		return x.redirect(reviewLink(id))
	}
	var taken []staff.CellID
	for _, value := range x.PostForm["take"] {
		field, picture, _ := strings.Cut(value, " ")
		taken = append(taken, staff.CellID{Picture: picture, Field: exhibit.ParseField(field)})
	}
	revision, _ := strconv.Atoi(x.FormValue("revision"))
	switch result, err := all.Accept(x.Context(), id, revision, taken...); {
	case errors.Is(err, staff.ErrNoOffer):
		return x.finish("/", notice{}, err)
	case err != nil:
		return x.finish(reviewLink(id), notice{}, err)
	default:
		return x.finish("/", x.imported(result), nil)
	}
}

// takeChoices passes on those that differ from what the form showed.
func (x *exchange) takeChoices(id staff.OfferID) (err error) {
	for _, input := range slices.Sorted(maps.Keys(x.PostForm)) {
		value := x.PostForm.Get(input)
		if !x.PostForm.Has(wasPrefix+input) || value == x.PostForm.Get(wasPrefix+input) {
			continue
		}
		if column, isColumn := strings.CutPrefix(input, columnPrefix); isColumn {
			place, role, _ := strings.Cut(column, ".")
			at, _ := strconv.Atoi(place)
			err = cmp.Or(err, x.service.Exhibits.Choose(id, at, staff.Role(role), value))
		} else {
			err = cmp.Or(err, x.service.Exhibits.ChooseCodePage(id, value))
		}
	}
	return err
}
