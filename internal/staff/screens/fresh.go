package screens

import (
	"context"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// startFresh has the exhibit saved to a stick, unless it has a backup, before it offers to clear it.
func (s *Staff) startFresh() *screen {
	title := phrase.New("Start fresh")
	type state struct{ backedUp, canRedo bool }
	read := func(context.Context) (state, error) {
		return state{s.service.Exhibit.IsBackedUp(), s.service.Exhibit.CanRedoImport()}, nil
	}
	sc := readingForm(s, title, read, func(now state) form {
		clears := phrase.New("This clears the pictures, the captions and the title, ready for the next exhibit. The other settings stay.")
		stick, present := s.stick()
		if now.backedUp {
			words := paragraphs(clears, phrase.New("The exhibit has a backup, and this can be undone."))
			if now.canRedo {
				words = paragraphs(words, phrase.New("The exhibit that the last undo put aside goes for good."))
			}
			if present {
				words = paragraphs(words, safeToRemove)
			}
			return form{title: phrase.New("Start fresh?"), text: s.language.Text(words), next: s.primary(title, art.Erase, s.clearExhibit), cautious: true}
		}
		if !present {
			return form{title: title, text: s.language.Text(paragraphs(clears, phrase.New("First plug in a USB stick, to save the exhibit to.")))}
		}
		save := s.primary(phrase.New("Save to stick"), art.Stick, func() {
			backup := s.saveTo(stick)
			backup.isStep = true
			s.push(s.copying(backup))
		})
		return form{title: title, text: s.language.Text(paragraphs(clears, phrase.New("First save the exhibit to the stick."))), next: save}
	})
	sc.forStick = true
	return sc
}

func (s *Staff) clearExhibit() {
	s.submit(settings.Exhibit, s.service.Exhibit.StartFresh, func() {
		s.replace(s.message(phrase.New("The exhibit is cleared"), phrase.New("The kiosk is showing the pictures that it came with. Add your own from a USB stick or a phone.")))
	})
}
