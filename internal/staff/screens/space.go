package screens

import (
	"context"
	"errors"
	"io/fs"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// space is the card's free room, and what could be removed to make more.
type space struct {
	free  uint64
	trash exhibit.Trash
	// undo is nil if no other exhibit is kept.
	undo *staff.UndoPlan
}

func (s *Staff) readSpace(ctx context.Context) (space, error) {
	found := space{free: s.service.Status().Machine.Free, trash: s.service.Exhibit.Trash()}
	plan, err := s.service.Exhibit.PlanUndo(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	found.undo = &plan
	return found, err
}

func (s *Staff) makeRoom() *screen {
	title := phrase.New("Make room")
	return readingForm(s, title, s.readSpace, func(found space) form {
		f := form{title: title, text: s.tr("Free on the card: %v.", phrase.Bytes(found.free))}
		if len(found.trash.Pictures) > 0 {
			f.rows = append(f.rows, s.trashRow(found.trash))
		}
		if found.undo != nil {
			f.rows = append(f.rows, s.undoCopyRow(*found.undo))
		}
		if len(f.rows) == 0 {
			f.text += "\n" + s.tr("Recently deleted is empty, and no exhibit is kept for Undo.")
		}
		return f
	})
}

func (s *Staff) trashRow(trash exhibit.Trash) row {
	empty := s.link(phrase.New("Empty it"), art.Erase, func() *screen {
		var tickets, names []string
		for _, deleted := range trash.Pictures {
			tickets = append(tickets, deleted.Ticket)
			names = append(names, deleted.Name)
		}
		words := paragraphs(phrase.New("These pictures and their captions can then never be brought back:"), phrase.List(names, mostNames))
		return s.confirmation(phrase.New("Empty Recently deleted?"), words, phrase.New("Delete for good"), art.Erase, func() {
			s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.Exhibit.EmptyTrash(ctx, tickets...) }, s.pop)
		})
	})
	value := s.tr("%v (%v)", countPictures(len(trash.Pictures)), phrase.Bytes(trash.Bytes))
	return row{label: s.tr("Recently deleted"), value: value, controls: []ui.Control{empty}}
}

func (s *Staff) undoCopyRow(plan staff.UndoPlan) row {
	discard := s.link(phrase.New("Discard"), art.Erase, func() *screen {
		words := phrase.New("The last import, fresh start or undo can then never be taken back.")
		if len(plan.Returned) > 0 {
			words = paragraphs(words, phrase.New("These pictures are only in the copy: %v", phrase.List(plan.Returned, mostNames)))
		}
		return s.confirmation(phrase.New("Discard the copy?"), words, phrase.New("Delete for good"), art.Erase, func() {
			s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.Exhibit.DiscardUndo(ctx, plan.ID) }, s.pop)
		})
	})
	return row{label: s.tr("Copy kept for Undo"), value: s.language.Text(phrase.Bytes(plan.Bytes)), controls: []ui.Control{discard}}
}
