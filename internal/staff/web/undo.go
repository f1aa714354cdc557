package web

import (
	"context"
	"errors"
	"io/fs"
	"net/http"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// undoPath says what an undo or a redo would change, whichever there is, and asks.
const undoPath = "/restore/undo"

type undoPage struct {
	staff.UndoPlan
	Lists []nameList
}

// nameList is the pictures to which one thing would happen.
type nameList struct {
	Heading, Names phrase.Phrase
}

func (s *Server) showUndo(x *exchange) error {
	plan, err := s.service.Exhibit.PlanUndo(x.Context())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return refusal{http.StatusNotFound, phrase.New("There is nothing to undo.")}
	case err != nil:
		return err
	}
	p := undoPage{UndoPlan: plan}
	list := func(names []string, heading phrase.Phrase) {
		const most = 12
		if len(names) > 0 {
			p.Lists = append(p.Lists, nameList{heading, phrase.List(names, most)})
		}
	}
	list(plan.Removed, phrase.Count(len(plan.Removed), "%d picture leaves the exhibit", "%d pictures leave the exhibit"))
	list(plan.Changed, phrase.Count(len(plan.Changed), "%d picture loses its latest changes", "%d pictures lose their latest changes"))
	list(plan.Returned, phrase.Count(len(plan.Returned), "%d picture comes back", "%d pictures come back"))
	return x.show("undo", p)
}

func (s *Server) undoImport(x *exchange) error {
	return swapExhibit(x, s.service.Exhibit.UndoImport, phrase.New("The exhibit is as it was before."))
}

func (s *Server) redoImport(x *exchange) error {
	return swapExhibit(x, s.service.Exhibit.RedoImport, phrase.New("The exhibit is as it was before the undo."))
}

// swapExhibit asks again if the exhibit has changed since staff were told what would go.
func swapExhibit(x *exchange, swap func(ctx context.Context, planID string) error, done phrase.Phrase) error {
	err := swap(x.Context(), x.PostFormValue("plan"))
	if errors.Is(err, staff.ErrPlanChanged) {
		return x.finish(undoPath, notice{}, err)
	}
	x.session.uploads.clear()
	return x.finish("/", notice{Text: done, Review: undoPath}, err)
}

func (s *Server) discardUndo(x *exchange) error {
	return x.finish("/backup", notice{Text: phrase.New("The other exhibit is removed for good.")}, s.service.Exhibit.DiscardUndo(x.Context(), x.PostFormValue("plan")))
}
