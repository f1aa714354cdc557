package staff

import (
	"context"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/sound/voice"
	"puzzlekiosk/internal/words/phrase"
)

// Status is the state of the kiosk, for the staff screen, the staff page, kiosk check and the metrics.
type Status struct {
	Version string
	// Exhibit is the one on show.
	Exhibit ExhibitID
	// Pictures is every file of the exhibit, in its order. The caller must not change them.
	Pictures []exhibit.Entry
	// Playable counts those that visitors may see. With none, OnShow counts the bundled ones instead.
	Playable, OnShow int
	Backlog          exhibit.Backlog

	Machine   machine.Status
	Backlight bool
	Clock     Clock

	Problems []Problem
	// Warnings are about what visitors do see, but not at its best.
	Warnings []Problem
	// SheetNotes say how the sheets were read, and MachineNotes what may not work. Neither needs action if all seems right.
	SheetNotes, MachineNotes []phrase.Phrase
	// Undescribed are the pictures on show that have nothing for a visitor who cannot see them.
	Undescribed []string
}

// ProblemsWith returns the problems that have any of some topics.
func (s Status) ProblemsWith(topics ...Topic) (problems []Problem) {
	for _, p := range s.Problems {
		if slices.Contains(topics, p.Topic) {
			problems = append(problems, p)
		}
	}
	return problems
}

// Status returns the state of the kiosk. It reads a few small files, and no picture.
func (s *Service) Status() Status {
	status := s.Overview()
	for i := range status.Pictures {
		if entry := &status.Pictures[i]; Undescribed.passes(entry, nil) {
			status.Undescribed = append(status.Undescribed, entry.Name)
		}
	}
	status.Warnings = s.Exhibit.allWarnings(status.Pictures)
	return status
}

// Overview is Status without Warnings and Undescribed, which take reading every caption.
func (s *Service) Overview() Status {
	state := s.Exhibit.library.State()
	status := Status{
		Version: s.options.Version, Exhibit: s.Exhibits.List()[0].ID, Pictures: state.Entries, Playable: state.Playable, OnShow: len(state.OnShow),
		Backlog: state.Backlog, SheetNotes: state.Notes, MachineNotes: s.Machine.speechNotes(state.Entries),
		Machine: s.Machine.hardware.Read(s.Settings().Data), Backlight: s.Machine.hardware.HasBacklight(), Clock: s.Machine.Clock(),
	}
	ofMachine := s.machineProblems(status.Machine)
	s.machineLog.logNew(s.log, ofMachine)
	status.Problems = slices.Concat(ofMachine, s.Machine.speech.problems(state.Entries), s.exhibitProblems(state))
	return status
}

// Check is Status after trying the logo, the recordings, and every picture that is not known to work. It gives progress the name of each.
func (s *Service) Check(ctx context.Context, progress func(exhibit.Backlog, string)) (Status, error) {
	_, _ = s.Exhibit.library.Logo().Load(ctx) // Status has the error
	if err := s.Exhibit.library.Check(ctx, progress); err != nil {
		return Status{}, err
	}
	for _, path := range recordingsOf(s.Exhibit.library.State().Entries) {
		s.Machine.NoteRecording(path, voice.CheckRecording(ctx, path))
	}
	return s.Status(), nil
}
