package screens

import (
	"context"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// restoring keeps the touch correction that is in force, if that is known to be true of this panel and the backup's is not.
func (s *Staff) restoring(stick staff.Stick, save staff.StickChoice, next func()) *screen {
	present, isTrue := s.service.Settings(), !s.host.Hands.UsingKeys()
	return s.copying(stickCopy{
		stick: stick, title: phrase.New("Copying from the stick"), ifFailed: phrase.New("Nothing on the kiosk has been lost."), next: next,
		run: func(ctx context.Context, progress exhibit.Progress) (phrase.Phrase, error) {
			restored, err := s.service.Exhibits.RestoreStick(ctx, stick, staff.ImportRequest{Folder: save.Folder, Progress: progress})
			if err == nil && isTrue && !agree(present.Calibration, s.service.Settings().Calibration) {
				err = s.service.SetSettings(context.WithoutCancel(ctx), calibrationSetting(present.Calibration))
			}
			return paragraphs(restored.Sentences()...), err
		},
	})
}

func (s *Staff) restoreKiosk(state stickState) *screen {
	words := phrase.New("This brings back its exhibits, deleted pictures, plays and the machine’s settings. What the kiosk has now is kept, and so is its PIN.")
	return s.confirmation(phrase.New("Restore the whole kiosk?"), words, phrase.New("Restore"), art.Again, func() {
		s.replace(s.restoring(state.stick, state.chosen, nil))
	})
}

// restoreInSetUp lists the saves of whole kiosks on a stick. It calls next once one has been restored.
func (s *Staff) restoreInSetUp(next func()) *screen {
	title := phrase.New("Restore a kiosk")
	return s.readingStick(title, "", func(state stickState) form {
		saves := slices.DeleteFunc(slices.Clone(state.choices), func(c staff.StickChoice) bool { return !c.WholeKiosk })
		f := form{title: title, list: s.choiceList(saves, phrase.New("Restore"), func(save staff.StickChoice) { s.replace(s.restoring(state.stick, save, next)) })}
		switch {
		case state.err != nil:
			f.text = s.language.Sentence(state.err)
		case len(saves) == 0:
			f.text = s.tr("On the old kiosk choose USB stick, then Save to stick. Then plug that stick in here.")
		}
		return f
	})
}
