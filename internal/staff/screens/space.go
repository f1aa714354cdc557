package screens

import (
	"context"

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
	saved []staff.ExhibitSummary
}

func (s *Staff) readSpace(context.Context) (space, error) {
	return space{s.service.Overview().Machine.Free, s.service.Exhibit.Trash(), s.service.Exhibits.Summaries()[1:]}, nil
}

func (s *Staff) savedRow(saved []staff.ExhibitSummary) row {
	var bytes int64
	for _, e := range saved {
		bytes += e.Bytes
	}
	value := s.tr("%v (%v)", len(saved), phrase.Bytes(bytes))
	return row{label: s.tr("Saved exhibits"), value: value, controls: []ui.Control{s.link(phrase.New("See all"), art.Exhibits, s.exhibits)}}
}

func (s *Staff) makeRoom() *screen {
	title := phrase.New("Make room")
	return readingForm(s, title, s.readSpace, func(found space) form {
		f := form{title: title, text: s.tr("Free on the card: %v.", phrase.Bytes(found.free))}
		if len(found.trash.Pictures) > 0 {
			f.rows = append(f.rows, s.trashRow(found.trash))
		}
		if len(found.saved) > 0 {
			f.rows = append(f.rows, s.savedRow(found.saved))
		}
		if len(f.rows) == 0 {
			f.text += "\n" + s.tr("Recently deleted is empty, and no other exhibit is saved.")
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
	value := s.tr("%v (%v)", phrase.Count(len(trash.Pictures), "%d file", "%d files"), phrase.Bytes(trash.Bytes))
	return row{label: s.tr("Recently deleted"), value: value, controls: []ui.Control{empty}}
}
