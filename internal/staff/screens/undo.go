package screens

import (
	"context"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// mostNames is how many pictures a question names before it counts the rest.
const mostNames = 4

// undo says what undoing or redoing would change, and does only that.
func (s *Staff) undo(title phrase.Phrase) *screen {
	return readingForm(s, title, s.service.Exhibit.PlanUndo, func(plan staff.UndoPlan) form {
		swap := s.service.Exhibit.UndoImport
		yes, icon := phrase.New("Undo"), art.Undo
		outcome := s.message(phrase.New("Undone"), phrase.New("The earlier exhibit is back."))
		if plan.Redo {
			swap = s.service.Exhibit.RedoImport
			yes, icon = phrase.New("Redo"), art.Again
			outcome = s.message(phrase.New("Redone"), phrase.New("The later exhibit is back."))
		}
		do := func() {
			s.submit(settings.Exhibit, func(ctx context.Context) error { return swap(ctx, plan.ID) }, func() { s.replace(outcome) })
		}
		words := s.tr("You can take this back afterwards.")
		if plan.WorkSince {
			words = s.tr("Work done since then would go too. You can take this back afterwards.")
		}
		return form{title: undoQuestion(plan), text: words, rows: s.differenceRows(plan), next: s.primary(yes, icon, do), cautious: true}
	})
}

func undoQuestion(plan staff.UndoPlan) phrase.Phrase {
	switch {
	case plan.Redo:
		return phrase.New("Redo what was undone?")
	case plan.Fresh:
		return phrase.New("Undo the fresh start?")
	}
	return phrase.New("Undo the last import?")
}

func (s *Staff) differenceRows(plan staff.UndoPlan) (rows []row) {
	pictures := func(label string, names []string) {
		if len(names) > 0 {
			rows = append(rows, row{label: label, value: s.language.Text(phrase.List(names, mostNames))})
		}
	}
	pictures(s.tr("Would go"), plan.Removed)
	pictures(s.tr("Would come back"), plan.Returned)
	pictures(s.tr("Would change"), plan.Changed)
	if plan.Order {
		rows = append(rows, row{label: s.tr("Would change"), value: s.tr("The order of the pictures")})
	}
	if plan.Settings {
		rows = append(rows, row{label: s.tr("Would change"), value: s.tr("The exhibit's settings")})
	}
	return rows
}
