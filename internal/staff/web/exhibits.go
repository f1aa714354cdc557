package web

import (
	"errors"
	"net/http"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

type exhibitsPage struct {
	// Automatic are the copies that were kept before imports.
	Own, Automatic []staff.ExhibitSummary
}

// exhibitJSON is an exhibit for a script.
type exhibitJSON struct {
	Name      string        `json:"name"`
	OnShow    bool          `json:"on_show"`
	Automatic bool          `json:"automatic"`
	Pictures  int           `json:"pictures"`
	Bytes     int64         `json:"bytes"`
	From      settings.Date `json:"from,omitempty"`
	Until     settings.Date `json:"until,omitempty"`
	Link      string        `json:"link"`
}

func showExhibits(x *exchange) error {
	var p exhibitsPage
	var list []exhibitJSON
	for _, e := range x.service.Exhibits.Summaries() {
		list = append(list, exhibitJSON{e.Name, e.OnShow, e.Automatic, e.Pictures, e.Bytes, e.Dates.From, e.Dates.Until, linkIn(e.ID, "/")})
		if e.Automatic {
			p.Automatic = append(p.Automatic, e)
		} else {
			p.Own = append(p.Own, e)
		}
	}
	if x.scripted() {
		return x.sendJSON(http.StatusOK, list)
	}
	return x.show("exhibits", p)
}

// chosenExhibit is the one that a page gives by its ID, or a script by its name.
func (x *exchange) chosenExhibit() (staff.ExhibitEntry, error) {
	all := x.service.Exhibits.List()
	if x.Form.Has("id") {
		e, err := all.Find(staff.ExhibitID(x.FormValue("id")))
		if err != nil {
			return e, x.unchanged(http.StatusNotFound, err)
		}
		return e, nil
	}
	e, err := all.Named(x.FormValue("name"))
	if err != nil {
		return e, x.unchanged(http.StatusNotFound, phrase.Errorf("no exhibit is called “%s”", suggest.Clip(x.FormValue("name"))))
	}
	return e, nil
}

// finishExhibits leads back to the list. A script gets a failure as one.
func (x *exchange) finishExhibits(done notice, err error) error {
	switch {
	case err == nil:
		return x.succeed("/exhibits", done)
	case x.Form.Has(tokenField):
		return x.finish("/exhibits", notice{}, err)
	}
	return x.unchanged(http.StatusUnprocessableEntity, err)
}

func putOnShow(x *exchange) error {
	e, err := x.chosenExhibit()
	if err != nil {
		return err
	}
	answer, err := x.service.Exhibits.Show(x.Context(), e.ID)
	if err != nil {
		return x.finishExhibits(notice{}, err)
	}
	x.exhibit = ""
	return x.finishExhibits(noticeOf(answer), nil)
}

func addExhibit(x *exchange) error {
	id, err := x.service.Exhibits.AddFresh(x.Context(), x.FormValue("name"))
	if err != nil {
		return x.finishExhibits(notice{}, err)
	}
	x.exhibit = id
	x.session.uploads.clear()
	return x.succeed("/", notice{Text: phrase.New("This is the new exhibit. Add its pictures.")})
}

func copyExhibit(x *exchange) error {
	e, err := x.chosenExhibit()
	if err != nil {
		return err
	}
	id, err := x.service.Exhibits.Copy(x.Context(), e.ID, x.FormValue("to"))
	made, _ := x.service.Exhibits.List().Find(id)
	return x.finishExhibits(notice{Text: phrase.New("The copy is called “%s”.", made.Name)}, err)
}

func renameExhibit(x *exchange) error {
	e, err := x.chosenExhibit()
	if err != nil {
		return err
	}
	return x.finishExhibits(notice{Text: phrase.New("Saved.")}, x.service.Exhibits.Rename(x.Context(), e.ID, x.FormValue("to")))
}

func saveDates(x *exchange) error {
	e, err := x.chosenExhibit()
	if err != nil {
		return err
	}
	dates := e.Dates
	for field, date := range map[string]*settings.Date{"from": &dates.From, "until": &dates.Until} {
		if !x.Form.Has(field) || x.Form.Has(wasPrefix+field) && x.FormValue(field) == x.FormValue(wasPrefix+field) {
			continue
		}
		entered, err := settings.ParseDate(x.FormValue(field))
		if err == nil && x.Form.Has(wasPrefix+field) && string(*date) != x.FormValue(wasPrefix+field) && *date != entered {
			err = &staff.Clash{Stored: string(*date)}
		}
		if err != nil {
			return x.finishExhibits(notice{}, err)
		}
		*date = entered
	}
	done := notice{Text: phrase.New("Saved.")}
	if err := x.service.Exhibits.SetDates(x.Context(), e.ID, dates); err != nil {
		return x.finishExhibits(notice{}, err)
	}
	if err := x.service.Exhibits.CheckClock(); err != nil {
		done = notice{Text: phrase.New("Saved, but not all of it is in use."), Details: []phrase.Phrase{phrase.Of(err)}, Failed: true}
	}
	return x.finishExhibits(done, nil)
}

type deletePage struct {
	staff.ExhibitEntry
	Lost staff.Unique
}

func askToDelete(x *exchange) error {
	e, err := x.chosenExhibit()
	if err != nil {
		return err
	}
	lost, err := x.service.Exhibits.OnlyIn(x.Context(), e.ID)
	if err != nil {
		return err
	}
	return x.show("delete", deletePage{e, lost})
}

func deleteExhibit(x *exchange) error {
	e, err := x.chosenExhibit()
	if err != nil {
		return err
	}
	err = x.service.Exhibits.Delete(x.Context(), e.ID, x.FormValue("agreed"))
	switch {
	case errors.Is(err, staff.ErrLosesMore):
		return x.finish("/exhibits/delete?id="+string(e.ID), notice{}, err)
	case err == nil && x.exhibit == e.ID:
		x.exhibit = ""
	}
	return x.finishExhibits(notice{Text: phrase.New("“%s” is deleted.", e.Name)}, err)
}
